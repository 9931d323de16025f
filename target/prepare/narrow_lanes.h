// Elements of 8 and 16 bits have a 32-bit lane each, and LLVM's selection clears or extends their
// upper bits again before every use that needs them. Loads have done that already, so this computes
// in 32 bits from the loads on, through shuffles, selects and phis.
#pragma once

#include <llvm-c/Types.h>
#include <stdbool.h>

bool extend_narrow_lanes(LLVMValueRef function); // whether it did, which leaves dead code

// The same shuffle of other operands, whose elements may have another type.
LLVMValueRef build_shuffle_like(LLVMBuilderRef builder, LLVMValueRef shuffle, LLVMValueRef left,
                                LLVMValueRef right);
