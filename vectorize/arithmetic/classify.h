// Tells what kind of software arithmetic an instruction is.
#pragma once

#include "vectorize/arithmetic/arithmetic.h"

// The intrinsics that have inline forms.
typedef enum Intrinsic {
#define INTRINSIC(identifier, name, operation) INTRINSIC_##identifier,
#include "vectorize/arithmetic/intrinsics.def"
#undef INTRINSIC
    INTRINSIC_OTHER
} Intrinsic;

typedef struct Classification {
    ArithmeticOperation operation;
    int bits;     // of the widest element among its result and first operand
    int elements; // 1 for a scalar
} Classification;

Classification classify_instruction(LLVMValueRef instruction);
Intrinsic classify_intrinsic(LLVMValueRef instruction);

LLVMTypeRef type_element(LLVMTypeRef type);
int type_element_count(LLVMTypeRef type);
int type_element_bits(LLVMTypeRef type); // 0 unless it is an integer, half, float or double
bool type_is_floating(LLVMTypeRef type);
