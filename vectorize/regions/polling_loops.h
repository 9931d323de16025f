// Finds the loops in which a work-item may wait for another: those with a branch on what an atomic
// or volatile access reads. OpenCL promises that a sub-group which waits so does not hold up the
// others. A counter that hands out work is no such access, and a loop that retries a
// compare-and-exchange with the value that it saw ends by itself.
#pragma once

#include "target/ir/pointer_map.h"
#include "vectorize/kernel/compilation.h"

// Their headers.
PointerSet polling_loops_find(const Compilation *compilation, LLVMValueRef function);
