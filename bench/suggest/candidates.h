// The operations worth trying: the compiler's list of subgraphs (target/match/survey.h), weighed by
// the cycles that a profile gives their source lines.
#pragma once

#include "isa/machine/defined_operations.h"
#include "support/array.h"

#include <jansson.h>

typedef struct Candidate {
    char *computes;
    uint64_t fingerprint; // the same for expressions that differ only in the order of their sources
    int latency;
    double share; // of the cycles that it should save, summed over the programs
} Candidate;

typedef ARRAY(Candidate) CandidateArray;

// `dump` is that of match-operations, and `profile` the JSON of --profile for the same run.
void candidates_add(CandidateArray *candidates, const Machine *machine, const char *dump,
                    const json_t *profile);
void candidates_sort(CandidateArray *candidates); // the most promising first
void candidates_free(CandidateArray *candidates);

// A cycle for every two dependent operations, and the multiplier's latency for a product. 0 if the
// expression divides or has more than two products, which is too much for one slot.
int candidate_latency(const Machine *machine, const Meaning *meaning);
