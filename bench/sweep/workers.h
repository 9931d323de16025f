// Carries out jobs on several threads, each waiting for one child at a time, and journals every
// outcome as it comes.
#pragma once

#include "bench/sweep/journal.h"

// The jobs to do. Each is made only when its turn comes.
typedef struct JobSource {
    int count;
    Job (*make)(const struct JobSource *source, int index);
    void (*tick)(struct JobSource *source); // on the calling thread, ten times a second
} JobSource;

// Returns when all are done, on an interrupt, or with false when the journal cannot be written.
// `scratch` is an existing folder.
bool workers_run(JobSource *source, int threads, const JobSettings *settings, const char *scratch,
                 Journal *journal, Error *error);
