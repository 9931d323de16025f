// LLVM's count of a value's sign bits, handed to C unchanged.
#pragma once

#include "support/linkage.h"

#include <llvm-c/Types.h>

C_LINKAGE_BEGIN

// How many of an integer's highest bits are known to be equal; at least 1.
int shim_sign_bits(LLVMModuleRef module, LLVMValueRef value);

C_LINKAGE_END
