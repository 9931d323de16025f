// A search for machines, run as a sweep that grows by a batch of machine files at a time. The
// search keeps no state on disk: to go on, it starts again from its seed, and the sweep reuses the
// rows.
#pragma once

#include "bench/explore/search.h"
#include "bench/sweep/sweep.h"

enum { MAX_MACHINES_TRIED = MAX_AXIS_VALUES };

typedef struct ExploreOptions {
    SearchGoals goals;
    int runs;               // the most machines to try
    const char *operations; // a machine file whose operations are optional, or NULL
    Words weights;          // BENCH=NUMBER
} ExploreOptions;

ExploreOptions explore_options_default(void);

// Changes the experiment into the sweep that was run.
SweepEnd exploration_run(Experiment *experiment, const ExploreOptions *options,
                         const SweepOptions *running, Error *error);
