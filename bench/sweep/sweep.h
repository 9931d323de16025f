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
