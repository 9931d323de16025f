// Runs an experiment into a folder: reuses what still holds, runs the rest, and writes the rows.
#pragma once

#include "bench/sweep/slurm.h"

typedef struct SweepOptions {
    const char *folder;
    const char *slotwise; // the program to measure; NULL for the one beside this
    int threads;
    bool overwrite;
    bool fresh;                // reuse nothing
    const SlurmOptions *slurm; // NULL to run here
} SweepOptions;

typedef enum SweepEnd {
    SWEEP_SUCCEEDED,
    SWEEP_HAD_FAILURES, // they are rows, and were reported on stderr
    SWEEP_INTERRUPTED,
    SWEEP_REFUSED, // see the error
} SweepEnd;

SweepEnd sweep_run(const Experiment *experiment, const SweepOptions *options, Error *error);

// For a sweep whose experiment gains values as it goes, as that of a search does.
typedef struct SweepGrowth {
    const char *identity;       // a folder that was left with another holds a different sweep
    const char *const *inputs;  // the caller's files in the folder, which its runs read,
    const char *const *outputs; // and those that it makes of the rows; both NULL-terminated
    int expected_runs;          // for the progress bar; it may change between steps
} SweepGrowth;

typedef struct Sweep Sweep;

// The steps of sweep_run. `growth` may be NULL. The arguments must outlive the sweep.
Sweep *sweep_open(const Experiment *experiment, const SweepOptions *options,
                  const SweepGrowth *growth, Error *error);

// Brings the folder's rows up to the experiment as it is now. An interrupt leaves some out.
bool sweep_advance(Sweep *sweep, Error *error);

SweepEnd sweep_summarize(Sweep *sweep);
void sweep_close(Sweep *sweep);
