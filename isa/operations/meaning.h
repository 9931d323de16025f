// What an operation computes. It is written once, as a C expression such as `a & ~b`, and compiled
// to a list of typed terms. The interpreters, the translator, range analysis and instruction
// selection all work from those terms, so each knows the kinds of term and no single operation.
// docs/instruction-set.md defines the language.
#pragma once

#include "support/error.h"

#include <stdint.h>

C_LINKAGE_BEGIN

enum { MEANING_SOURCES = 3, MAX_TERMS = 256, NOT_BUILTIN = -1 };

// From TYPE_INT32 on, C's usual conversions take the later of two types.
typedef enum TermType {
    TYPE_INT8,
    TYPE_UINT8,
    TYPE_INT16,
    TYPE_UINT16,
    TYPE_INT32,
    TYPE_UINT32,
    TYPE_INT64,
    TYPE_UINT64,
    TYPE_FLOAT,
} TermType;

// C's other operators are rewritten as these, and its implicit conversions are spelt out: the
// operands of a term of two have one type, and so have the choices of a select.
typedef enum TermKind {
    TERM_SOURCE, // `value` is its number
    TERM_CONSTANT,
    // Of one operand.
    TERM_CONVERT,  // a cast
    TERM_AS_FLOAT, // the same 32 bits
    TERM_CLZ,
    TERM_POPCOUNT,
    TERM_SQRT,
    // Of two.
    TERM_ADD,
    TERM_SUB,
    TERM_MUL,
    TERM_DIV,
    TERM_REM,
    TERM_AND,
    TERM_OR,
    TERM_XOR,
    TERM_SHL,
    TERM_SHR,
    TERM_MIN,
    TERM_MAX,
    // Of two, giving an int32_t of 0 or 1.
    TERM_EQ,
    TERM_NE,
    TERM_LT,
    TERM_LE,
    // Of three.
    TERM_SELECT,
    TERM_FMA, // of floats, rounded once
    TERM_KINDS
} TermKind;

typedef struct MeaningTerm {
    TermKind kind;
    TermType type;
    uint8_t operands[3]; // earlier terms; those that it does not have are 0
    uint64_t value;      // a constant's is extended by its type, or is a float's bits
} MeaningTerm;

typedef uint32_t MeaningFunction(uint32_t a, uint32_t b, uint32_t c);

typedef struct Meaning {
    const char *text;
    int term_count;
    const MeaningTerm *terms; // the last is the result
    bool gives_mask;          // it is a comparison that gives all ones instead of 1 in a lane
    // The build turns the meanings of the built-in operations into C functions.
    int builtin;               // a BuiltinMeaning, or NOT_BUILTIN
    MeaningFunction *function; // NULL if it is not built in
} Meaning;

// `sources` names up to MEANING_SOURCES values of int32_t, and is NULL-terminated. NULL on an
// error; free the result with g_free.
Meaning *meaning_compile(const char *text, const char *const *sources, Location where,
                         Error *error);

// The low 32 bits of the result, by going through the terms.
uint32_t meaning_interpret(const Meaning *meaning, uint32_t a, uint32_t b, uint32_t c);

// The same, by the quickest way.
static inline uint32_t meaning_evaluate(const Meaning *meaning, uint32_t a, uint32_t b, uint32_t c)
{
    return meaning->function ? meaning->function(a, b, c) : meaning_interpret(meaning, a, b, c);
}

static inline int term_operand_count(TermKind kind)
{
    return kind < TERM_CONVERT ? 0 : kind < TERM_ADD ? 1 : kind < TERM_SELECT ? 2 : 3;
}

static inline bool term_compares(TermKind kind)
{
    return kind >= TERM_EQ && kind <= TERM_LE;
}

static inline int term_type_bits(TermType type)
{
    return type == TYPE_FLOAT ? 32 : 8 << (int)type / 2;
}

static inline bool term_type_is_signed(TermType type)
{
    return type != TYPE_FLOAT && (int)type % 2 == 0;
}

C_LINKAGE_END
