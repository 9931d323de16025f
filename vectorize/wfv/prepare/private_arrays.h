// Private arrays are laid out by lane where that is possible: element i of every lane side by side,
// so that an access at a uniform index is one vector access. Otherwise each lane has its own copy.
#pragma once

#include "target/ir/ir.h"

// Scales every offset into an alloca by the width, if all its uses can be seen; else returns false.
bool private_array_interleave(LLVMTargetDataRef layout, LLVMValueRef alloca, int width);

// The bytes from one lane's array to the next lane's.
int private_array_stride(LLVMTargetDataRef layout, LLVMValueRef alloca);
int64_t private_array_bytes(LLVMTargetDataRef layout, LLVMValueRef alloca); // for one lane
// Allocates the arrays of all lanes, and returns that of lane 0.
LLVMValueRef private_array_widen(LLVMBuilderRef builder, LLVMValueRef alloca, int width);
