// Where the elements of a web's vectors lie.
//
// A column is one element for each lane, all in the same field of one register. Each lane owns
// `run` consecutive elements, so column j of a vector of 16 bytes in 4 lanes, with a run of 4, has
// the elements j, 4 + j, 8 + j and 12 + j. Those four columns may share a register, which is then
// just as the bytes lie in memory, or take two registers of halves, or four of words. Widening and
// narrowing thus never move an element to another lane.
#pragma once

#include "target/packed/fields.h"
#include "target/packed/ranges.h"
#include "target/packed/web.h"

// The low bits of each field that the value's users demand are right. If the field is narrower
// than that, so is its extension. A mask's fields are 0 or -1.
typedef struct Columns {
    int run;
    int count;
    Field fields[];
} Columns;

// The rewriting of one web.
typedef struct Packer {
    WordBuilder words;
    const Web *web;
    Ranges *ranges;
    int lanes;
    int run;            // 1, 2 or 4
    GHashTable *values; // from each member that has been rewritten to its Columns
} Packer;

// The longest run, up to `most`, that the vector has room for.
int run_within(const Packer *packer, LLVMValueRef vector, int most);

static inline int column_count(const Packer *packer, LLVMValueRef vector)
{
    return element_count(vector) / packer->lanes;
}

// The packer keeps them, for the caller to fill in.
Columns *columns_define(const Packer *packer, LLVMValueRef member, int run, int count);
const Columns *columns_find(const Packer *packer, LLVMValueRef value); // NULL if it has none

// A column of any vector, with any run. Shuffles are looked through, so they cost only the moves
// between lanes that are left in the end.
Field column_of(Packer *packer, LLVMValueRef vector, int run, int index);

// The same, with a field whose extension is the element read as a signed or an unsigned number.
Field column_as_number(Packer *packer, LLVMValueRef vector, int run, int index, bool is_signed);

// A register with `count` columns from `first` on, in parts of `bytes` of which the low `needed`
// are right. Any further parts repeat them.
LLVMValueRef columns_to_register(Packer *packer, LLVMValueRef vector, int run, int first, int count,
                                 int bytes, int needed);

// The vector itself, for a user outside the web.
LLVMValueRef columns_to_vector(Packer *packer, LLVMValueRef member);
