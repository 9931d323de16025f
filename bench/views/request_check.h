// Finds a misspelling in an experiment's [plot] sections before its sweep is run, not after.
#pragma once

#include "bench/experiment/experiment.h"

bool view_requests_check(const Experiment *experiment, Error *error);
