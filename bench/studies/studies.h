// The experiments that the manual reports, which are the files of share/slotwise/experiments, and
// the page that presents them.
#pragma once

#include "bench/sweep/sweep.h"

// NULL-terminated, in the page's order.
extern const char *const study_names[];

// Sweeps one into a subfolder of `options->folder`, and writes its tables and figures.
SweepEnd study_run(const char *name, const SweepOptions *options, Error *error);

// Writes README.md from the studies that are in the folder.
bool studies_write_page(const char *folder, Error *error);
