// Tells what kind of software arithmetic an instruction is.
#pragma once

#include "vectorize/arithmetic/arithmetic.h"

// The intrinsics that have inline forms.
typedef enum Intrinsic {
#define INTRINSIC(identifier, name, operation) INTRINSIC_##identifier,
#include "vectorize/arithmetic/pass/intrinsics.def"
#undef INTRINSIC
    INTRINSIC_OTHER
} Intrinsic;

typedef struct Classification {
    ArithmeticOperation operation;
    int bits;     // of the widest element among its result and first operand
    int elements; // 1 for a scalar
    bool is_intrinsic;
} Classification;

Classification classify_instruction(LLVMValueRef instruction);
Intrinsic classify_intrinsic(LLVMValueRef instruction);

int type_element_bits(LLVMTypeRef type); // 0 unless it is an integer, float or double
bool type_is_floating(LLVMTypeRef type);

enum { MAX_OPERANDS = 3 };

int instruction_operand_count(LLVMValueRef instruction); // a call's callee is not counted
bool is_in_hardware(const Machine *machine, Classification kind);
// In cost.c: the operations executed if each element is left to the library.
int cost_as_calls(LLVMValueRef instruction);
