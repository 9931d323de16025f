// LLVM's utilities for joining blocks, handed to C unchanged.
#pragma once

#include "support/linkage.h"

#include <llvm-c/Types.h>

C_LINKAGE_BEGIN

// Does nothing unless the block and its only predecessor follow each other unconditionally.
void shim_merge_into_predecessor(LLVMBasicBlockRef block);

C_LINKAGE_END
