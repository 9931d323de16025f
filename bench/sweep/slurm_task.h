// The files through which the submitter and the tasks of a job array talk.
#pragma once

#include "bench/sweep/workers.h"

// Free it with g_free.
char *slurm_task_journal_path(const char *tasks, int task);

// Writes jobs `first` to `end` - 1 as the work of one task.
bool slurm_task_write(const char *tasks, int task, const JobSource *source, int first, int end,
                      const JobSettings *settings, Error *error);

// Does that work, on the task's node. A requeued task goes on where it stopped.
bool slurm_task_run(const char *tasks, int task, int threads, Error *error);
