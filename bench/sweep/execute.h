// Carries out one job by running `slotwise`, so that a crash or a hang costs one row.
#pragma once

#include "bench/common/process.h"
#include "bench/sweep/outcome.h"
#include "bench/sweep/stamp.h"

// `scratch` is a folder that nothing else uses meanwhile. Returns false, with no outcome, if the
// sweep was interrupted.
bool job_execute(const Job *job, const JobSettings *settings, Stamper *stamper, const char *scratch,
                 Outcome *outcome);

// A refusal of `slotwise run` that means "does not apply" rather than "is wrong".
bool refusal_is_group_size(const Process *process);
