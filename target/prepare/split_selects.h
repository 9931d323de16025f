// Turns selects back into branches where that executes fewer operations.
#pragma once

#include "isa/machine/machine.h"
#include "target/ir/ir.h"

void split_selects(LLVMValueRef function, const Machine *machine);
