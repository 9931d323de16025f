// A field is a narrow number inside a word: the same bytes of every lane. Widening, narrowing and
// regrouping are all one task, to assemble a word from fields, and this finds the cheapest way.
#pragma once

#include "target/packed/words.h"

typedef struct Field {
    LLVMValueRef word; // NULL stands for zero. It may be of a narrower type, which holds the field
    int offset;        // in bytes
    int bytes;
    bool is_signed; // how it is extended
} Field;

static inline Field field_of_word(LLVMValueRef word)
{
    return (Field){word, 0, WORD_BYTES, false};
}

// A word of WORD_BYTES / bytes parts, each a field that is cut or extended. Only the low `needed`
// bytes of each part are sure to be right.
LLVMValueRef fields_assemble(WordBuilder *words, const Field *fields, int bytes, int needed);

static inline LLVMValueRef field_extract(WordBuilder *words, Field field)
{
    return fields_assemble(words, &field, WORD_BYTES, WORD_BYTES);
}

// The reverse: the field that a value's masks, shifts and casts take out of some word. At the least
// that is all of the value itself.
Field field_read(const WordBuilder *words, LLVMValueRef value);
