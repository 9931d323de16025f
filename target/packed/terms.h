// Takes a sum apart into the terms that dot products can compute, and the rest.
#pragma once

#include "target/packed/fields.h"
#include "target/packed/ranges.h"

// A number of at most 16 bits. For a constant, the field's word is that constant.
typedef struct Factor {
    Field field;
    Interval range;
    bool is_extracted; // it takes an operation to have it as a word
} Factor;

typedef enum SummandKind {
    SUMMAND_OTHER,
    SUMMAND_WEIGHTED, // x times the constant y, which includes the sign
    SUMMAND_PRODUCT,
    SUMMAND_DISTANCE, // abs(x - y), of unsigned bytes
} SummandKind;

// It adds `scale * value`. Only for a weighted one is the scale other than 1 or -1.
typedef struct Summand {
    SummandKind kind;
    LLVMValueRef value;
    int64_t scale;
    Factor x, y;
} Summand;

typedef ARRAY(Summand) SummandArray;

// Whether the instruction ends a sum, which may be of one product.
bool ends_sum(LLVMValueRef instruction);

// A constant factor is carried into the sums under it, which undoes the optimizer's factoring:
// (a + b) * 3 needs 17 bits where a and b have 16, and a * 3 + b * 3 is a dot product. The
// summands may add up to a sum whose unused bits differ, for which its users are made fit.
SummandArray summands_of(const WordBuilder *words, Ranges *ranges, LLVMValueRef sum);
