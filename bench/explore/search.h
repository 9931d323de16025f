// Chooses which designs to run, batch by batch, so as to find the Pareto front of two figures with
// few runs. The choices depend only on the seed and on the figures so far.
#pragma once

#include "bench/explore/design_pool.h"

typedef struct SearchGoals {
    Goal x, y;                 // the two figures to make small
    double limits[GOAL_COUNT]; // INFINITY for none
    uint32_t seed;
    int batch; // the fewest designs that are proposed at once
} SearchGoals;

typedef struct Search {
    const DesignSpace *space;
    SearchGoals goals;
    DesignPool *pool;
    Designs tried;     // the caller fills in their figures
    bool is_exhausted; // the last batch took all that could be found
} Search;

Search search_start(const DesignSpace *space, const SearchGoals *goals);
void search_free(Search *search);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_free)

// Adds the next batch to `tried`, which then holds at most `total`. False if it added none. A
// larger total continues the same sequence.
bool search_propose(Search *search, int total);

// Whether it has figures, and they are within the limits.
bool search_accepts(const Search *search, const Design *design);

// Indices into `tried`, by rising x.
IntArray search_front(const Search *search);
