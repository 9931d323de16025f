// Builds code on words: values of i32, or vectors of it. A scalar beside a vector stands for its
// splat. Constants are folded, and within a block nothing is built twice, so what is built can be
// priced without a clean-up. Each block's code must be built in order.
#pragma once

#include "isa/machine/machine.h"
#include "target/ir/pointer_map.h"
#include "target/packed/values.h"

typedef struct WordBuilder {
    const Machine *machine;
    LLVMBuilderRef builder;
    GHashTable *built;
} WordBuilder;

WordBuilder word_builder_create(const Machine *machine, LLVMValueRef function);
void word_builder_free(WordBuilder *words);
void words_move_before(const WordBuilder *words, LLVMValueRef instruction);

static inline LLVMValueRef words_constant(const WordBuilder *words, int64_t value)
{
    return ir_i32(words->builder, (int32_t)value);
}

// Any integer of up to 32 bits as a word.
LLVMValueRef words_extend(WordBuilder *words, LLVMValueRef value, bool is_signed);
LLVMValueRef word_builder_freeze(WordBuilder *words, LLVMValueRef word);
LLVMValueRef words_element(WordBuilder *words, LLVMValueRef vector, int index);
// `count` lanes of it, if it is a scalar and that is more than one.
LLVMValueRef words_spread(WordBuilder *words, LLVMValueRef word, int count);
LLVMValueRef words_plain(WordBuilder *words, Computation computation, LLVMValueRef left,
                         LLVMValueRef right);

// One of isa/machine/packed_operations.def. The sources that it does not have are NULL.
LLVMValueRef words_packed(WordBuilder *words, const char *name, LLVMValueRef a, LLVMValueRef b,
                          LLVMValueRef c);
// The one of two sources for parts of that many bytes: "add" and 2 give add16.
LLVMValueRef words_by_part(WordBuilder *words, const char *stem, int bytes, LLVMValueRef a,
                           LLVMValueRef b);
// Whether the value is a call of that operation.
bool words_is(const WordBuilder *words, LLVMValueRef value, const char *name);

// A lane of a register, or any value if `word` is NULL.
typedef struct LanePick {
    LLVMValueRef word;
    int lane;
} LanePick;

// A register of those lanes, one for each of the machine's.
LLVMValueRef words_gather(WordBuilder *words, const LanePick *wanted);

// Elements of two vectors, end to end; -1 stands for any. `right` may be NULL.
LLVMValueRef words_shuffle(WordBuilder *words, LLVMValueRef left, LLVMValueRef right,
                           const int *picks, int count);
