// The facts about aliasing and independence that a load or store carries.
#pragma once

#include <llvm-c/Types.h>
#include <stdbool.h>

// Gives an access those that hold for the one it stands for.
void copy_access_metadata(LLVMValueRef from, LLVMValueRef to);
bool same_access_metadata(LLVMValueRef left, LLVMValueRef right);
