// Runs jobs as a Slurm job array, many to a task. Each task reads its jobs from a file in the
// sweep's folder and keeps a journal of its own beside it, which the submitter copies from as it
// grows. So the folder and Slotwise must be at the same paths on every node.
#pragma once

#include "bench/sweep/folder.h"
#include "bench/sweep/workers.h"

typedef struct SlurmOptions {
    Words sbatch_options;
    int runs_per_task; // more if the cluster's limit on arrays demands it
} SlurmOptions;

// Jobs whose task ended without running them are left out of the journal.
bool slurm_run(JobSource *source, const SlurmOptions *options, const JobSettings *settings,
               const SweepFolder *folder, Error *error);

// Cancels what a killed sweep left in the queue, and takes over the rows that it finished.
bool slurm_recover(const SweepFolder *folder, Error *error);

// Where the tasks' logs are. Free it with g_free.
char *slurm_folder(const SweepFolder *folder);
