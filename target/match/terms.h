// Puts single instructions of IR into the terms of isa/operations/meaning.h. An integer is a term
// of its width and of either signedness; an i1 is an int32_t of 0 or 1.
#pragma once

#include "isa/operations/meaning.h"
#include "target/ir/ir.h"

enum { NO_TERM = -1 };

typedef struct TermList {
    int count;
    bool is_full; // some term did not fit, and term 0 has stood in for it
    MeaningTerm items[MAX_TERMS];
} TermList;

// A value, and a term that is not zero where LLVM takes the value to be poison.
typedef struct TermValue {
    int term;
    int poison; // or NO_TERM
} TermValue;

TermType term_type_of_bits(int bits, bool is_signed);

int terms_source(TermList *list, int source);
int terms_constant(TermList *list, TermType type, uint64_t value);
int terms_convert(TermList *list, int x, TermType type);
int terms_apply(TermList *list, TermKind kind, int x, int y); // in the type of x
int terms_either_poison(TermList *list, int left, int right);

// For an instruction that is_cone_instruction accepts.
TermValue terms_of_instruction(TermList *list, LLVMValueRef instruction, const TermValue *operands);
