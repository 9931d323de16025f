// Reading integer instructions, on scalars and vectors alike.
#pragma once

#include "target/ir/ir.h"
#include "target/ir/splats.h"

enum { BYTE_BITS = 8, WORD_BYTES = 4, WORD_BITS = 32 };

// Of one element; 0 unless that is an integer of 1, 8, 16 or 32 bits.
int element_bits(LLVMValueRef value);

static inline int element_bytes(LLVMValueRef value)
{
    return (element_bits(value) + BYTE_BITS - 1) / BYTE_BITS;
}

static inline int element_count(LLVMValueRef value)
{
    return ir_element_count(LLVMTypeOf(value));
}

// What an instruction computes, be it by an opcode or an intrinsic.
typedef enum Computation {
    COMPUTES_OTHER,
    COMPUTES_ADD, // also an `or` of disjoint bits
    COMPUTES_SUB,
    COMPUTES_MUL,
    COMPUTES_AND,
    COMPUTES_OR,
    COMPUTES_XOR,
    COMPUTES_SHL,
    COMPUTES_LSHR,
    COMPUTES_ASHR,
    COMPUTES_UDIV,
    COMPUTES_SDIV,
    COMPUTES_UREM,
    COMPUTES_SREM,
    COMPUTES_UMIN,
    COMPUTES_UMAX,
    COMPUTES_SMIN,
    COMPUTES_SMAX,
    COMPUTES_UADD_SAT,
    COMPUTES_USUB_SAT,
    COMPUTES_SADD_SAT,
    COMPUTES_SSUB_SAT,
    COMPUTES_ABS,
    COMPUTES_ZEXT,
    COMPUTES_SEXT,
    COMPUTES_TRUNC,
    COMPUTES_FREEZE,
    COMPUTES_COMPARISON,
    COMPUTES_SELECT,
    COMPUTES_PHI,
    COMPUTES_SHUFFLE,
} Computation;

Computation computation_of(LLVMValueRef value);

static inline bool is_minimum_or_maximum(Computation computation)
{
    return computation >= COMPUTES_UMIN && computation <= COMPUTES_SMAX;
}

// Builds one of those with two operands.
LLVMValueRef build_computation(LLVMBuilderRef builder, Computation computation, LLVMValueRef left,
                               LLVMValueRef right);

// Whether the value computes that with a constant second operand, which is sign-extended.
bool computes_with_constant(LLVMValueRef value, Computation computation, int64_t *constant);

// The number nearest to zero with the same low bits. The optimizer clears the bits of a constant
// that do not matter, which turns a weight of -18 into 65518.
static inline int64_t least_equivalent(int64_t number, int bits)
{
    return (int64_t)((uint64_t)number << (64 - bits)) >> (64 - bits);
}

bool is_simple_access(LLVMValueRef value); // a load or store, neither volatile nor atomic
