// Finds the matches of a region that save cycles, and puts them into the IR.
#pragma once

#include "target/match/matcher.h"

typedef struct Match {
    LLVMValueRef root;
    Replacement replacement;
    Recognition recognition;
    FragmentSource sources[MEANING_SOURCES];
    bool keeps_mask; // the root is an `and` with a constant, which stays behind the operation
    int negated;     // for a fused multiply-add, the source whose sign is turned, or -1
    double gain;     // in operations
    int number;      // in the order in which they were found
} Match;

typedef ARRAY(Match) MatchArray;

// Adds them to `chosen`, and leaves the region's nodes as they will be.
void choose_matches(Matcher *matcher, MatchRegion *region, MatchArray *chosen);

void apply_matches(const Machine *machine, const MatchArray *matches);
