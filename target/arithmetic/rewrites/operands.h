// Reading the operands of floating-point instructions, scalar or vector alike.
#pragma once

#include "target/ir/splats.h"

#include <llvm-c/Core.h>
#include <stdbool.h>

// Reads a floating-point constant, or a vector of equal ones.
bool constant_real(LLVMValueRef value, double *number);
LLVMValueRef real_constant(LLVMTypeRef type, double number); // in every lane of a vector type
LLVMTypeRef type_with_element(LLVMTypeRef type, LLVMTypeRef element);

// Erases an unused instruction without side effects, and then such operands as it leaves unused.
// `forget`, if not NULL, is told of each before it goes.
typedef void Forget(void *context, LLVMValueRef instruction);
void erase_unused(LLVMValueRef value, Forget *forget, void *context);
