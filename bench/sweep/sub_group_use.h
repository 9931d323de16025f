// Whether a subject's kernels may use sub-groups. Its baseline must then have those of the measured
// machine, or it would compute something else. A sweep is planned before anything is compiled, so
// this goes by whether the subject's files mention them.
#pragma once

#include "bench/experiment/experiment.h"

// The files are a launch file's sources; a program's sources and inputs; or a host's program, the
// files among its arguments and inputs, and the .cl files in its folder and beside the program.
// Those that they include by a relative path count too.
bool subject_mentions_sub_groups(const Subject *subject);
