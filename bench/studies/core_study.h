// The study of cores: a search for each of three sets of benchmarks, and then a sweep of all the
// sets on the fastest core that each search found.
#pragma once

#include "bench/sweep/sweep.h"

#define CORE_STUDY "cores"

// Searches in subfolders of `options->folder`, and adds the chosen cores to the study's experiment.
SweepEnd core_study_choose(Experiment *experiment, const SweepOptions *options, Error *error);

// The fronts that are in the study's folder, for the page of results.
bool core_study_append(GString *page, const char *folder, Error *error);
