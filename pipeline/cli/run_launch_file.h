// `slotwise run` and `slotwise explain` for a launch file or a built-in benchmark.
#pragma once

#include "support/command_line.h"

typedef enum Report { REPORT_FIGURES, REPORT_EXPLANATION } Report; // on standard output

bool run_launch_file(const CommandLine *line, Report report, Error *error);
