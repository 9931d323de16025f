// Two sweeps joined run by run. An axis on which they share no value is what changed between them;
// they are joined on all the others.
#pragma once

#include "bench/data/filter.h"
#include "bench/data/grouping.h"
#include "bench/render/table.h"

// Rows of the two sweeps, of which at least one has figures.
typedef struct Pair {
    int before, after;
    double old_value, new_value; // NAN if the run has no figures
} Pair;

typedef struct Comparison {
    const Dataset *before, *after;
    const char *figure;
    Words changes; // such as "sched list -> sms"
    ARRAY(Pair) pairs;
    int only_before, only_after; // runs with figures and no partner
    int unlike; // runs whose partner would be the fastest of sizes with different outputs
} Comparison;

// Free it also on failure.
bool comparison_make(const Dataset *before, const Dataset *after, const Filter *filter,
                     const char *figure, Comparison *comparison, Error *error);

// By what fraction the pair got worse: negative if better, and infinite if it no longer runs right.
double comparison_loss(const Comparison *comparison, const Pair *pair);

// A row for each benchmark, with the geometric means of its runs.
Table comparison_by_benchmark(const Comparison *comparison);

// A row for each pair, or if there are more than `limit`, for those that changed most.
Table comparison_by_run(const Comparison *comparison, int limit);

void comparison_free(Comparison *comparison);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Comparison, comparison_free)
