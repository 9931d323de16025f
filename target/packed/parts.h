// How one member of a web is computed: in parts of 1, 2 or 4 bytes, a register at a time.
#pragma once

#include "target/packed/columns.h"

typedef struct Step {
    Packer *packer;
    LLVMValueRef member;
    int run;
    int bytes;      // of a part
    bool is_signed; // how the result is extended
} Step;

// With the narrowest parts that the layout has room for.
Step step_begin(Packer *packer, LLVMValueRef member);

static inline int step_registers(const Step *step)
{
    return column_count(step->packer, step->member) * step->bytes / WORD_BYTES;
}

static inline int step_demanded_bits(const Step *step)
{
    return web_facts(step->packer->web, step->member)->demanded_bits;
}

static inline Interval step_range(const Step *step, LLVMValueRef value, bool is_signed)
{
    return range_of(step->packer->ranges, value, is_signed);
}

int bytes_for_bits(int bits); // 1, 2 or 4

// The bytes of the fields that hold an operand now; 0 if it is the same for all elements, or
// constant, and so as cheap in any parts.
int step_operand_bytes(const Step *step, LLVMValueRef operand);

// Widens the parts to those of the narrowest of `count` operands. Packing them all would only pay
// for itself if the result were used so.
void step_follow_operands(Step *step, const LLVMValueRef *operands, int count);

// A register of an operand. Only the bits that the member's type has are right.
LLVMValueRef step_low_bits(const Step *step, LLVMValueRef operand, int index);
// The same, extended as a signed or an unsigned number, which must fit.
LLVMValueRef step_number(const Step *step, LLVMValueRef operand, int index, bool is_signed);
// A number in every part.
LLVMValueRef step_constant(const Step *step, int64_t value);

// The computation in each part. It must have a packed form, unless the parts are words.
LLVMValueRef step_apply(const Step *step, Computation computation, LLVMValueRef left,
                        LLVMValueRef right);
// The operation `stem` for these parts, with a "u" unless it is signed.
LLVMValueRef step_apply_named(const Step *step, const char *stem, bool is_signed, LLVMValueRef left,
                              LLVMValueRef right);

// Makes a word one of the member's registers.
void step_define(const Step *step, int index, LLVMValueRef word);
