// What a cone of IR computes, in the terms that also define operations.
#pragma once

#include "target/match/cuts.h"
#include "target/match/terms.h"

enum { MAX_FRAGMENT_CONSTANTS = 10 };

// What is known of a source, as a word.
typedef struct SourceFacts {
    uint32_t zeros;
    uint32_t ones;
    int sign_bits; // how many of the highest bits are equal
} SourceFacts;

typedef struct FragmentSource {
    LLVMValueRef value; // NULL for the accumulator of a sum
    bool extends_sign;  // to a word, if it is narrower
    SourceFacts facts;
} FragmentSource;

typedef struct Fragment {
    int source_count;
    FragmentSource sources[MEANING_SOURCES];
    TermValue result;
    uint32_t demanded; // the bits of the result that matter
    // Those that an operation may take as a source: the cone's own, and what the optimizer may have
    // made them from, such as 8 for a shift by 3.
    int constant_count;
    uint32_t constants[MAX_FRAGMENT_CONSTANTS];
    TermList terms;
} Fragment;

// Remembers LLVM's facts about values, none of which may be deleted meanwhile. Zero it first.
typedef struct FactCache {
    GHashTable *table;
} FactCache;

void fact_cache_free(FactCache *cache);

// These return false if the cone is too large for the terms of one meaning.
bool fragment_of_cone(Fragment *fragment, FactCache *cache, LLVMValueRef root, const Cut *cut);

typedef struct Addend {
    LLVMValueRef value;
    bool is_negated;
} Addend;

// Some addends of the sum `root`, combined by `kind`, and with a further source if it
// `accumulates`.
bool fragment_of_sum(Fragment *fragment, FactCache *cache, LLVMValueRef root, TermKind kind,
                     const Addend *addends, int count, const Cut *cut, bool accumulates);

// The fragment up to a term, which is then its result.
static inline Meaning fragment_meaning(const Fragment *fragment, int term)
{
    return (Meaning){
        .term_count = term + 1, .terms = fragment->terms.items, .builtin = NOT_BUILTIN};
}
