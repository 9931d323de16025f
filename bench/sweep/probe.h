// Refuses a misspelt or impossible sweep before it starts, by asking `slotwise run --dry-run` about
// each value. So what is valid is written down in one place only.
#pragma once

#include "bench/sweep/job.h"

bool probe_experiment(const Experiment *experiment, const JobSettings *settings, Error *error);
