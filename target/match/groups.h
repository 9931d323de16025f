// Finds the addends of a sum that one operation can compute together, with or without the rest of
// the sum as a further source.
#pragma once

#include "target/match/matcher.h"

enum { MAX_ADDENDS = 64 };

typedef uint64_t AddendSet;

// Any associative and commutative chain of words.
typedef struct Sum {
    LLVMValueRef root;
    TermKind kind;
    int count;
    Addend addends[MAX_ADDENDS];
} Sum;

typedef struct Group {
    AddendSet members;
    Cut cut;
    bool accumulates;
    bool is_negated; // the operation gives the opposite of its members' sum
    Unit unit;
    int latency;
    double gain; // in operations
} Group;

typedef ARRAY(Group) GroupArray;

// TERM_ADD, also for a subtraction, TERM_AND, TERM_OR or TERM_XOR; TERM_KINDS for any other value.
TermKind sum_kind(LLVMValueRef value);

// No two share an addend. Empty if the sum is best left as it is.
GroupArray find_groups(Matcher *matcher, MatchRegion *region, const Sum *sum);
