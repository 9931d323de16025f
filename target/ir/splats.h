// Vectors with one value in every lane.
#pragma once

#include <llvm-c/Types.h>

LLVMValueRef splatted_scalar(LLVMValueRef vector); // the one in every lane, or NULL
LLVMValueRef without_splat(LLVMValueRef value);    // that scalar, or else the value
