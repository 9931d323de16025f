// `slotwise run` and `slotwise explain` for a built-in benchmark that is a C program.
#pragma once

#include "pipeline/cli/run_launch_file.h"

bool run_c_benchmark(const CommandLine *line, const char *source, Report report, Error *error);

// The same for a user's program in one file, whose exit status `exit_status` takes.
bool run_c_file(const CommandLine *line, Report report, int *exit_status, Error *error);
