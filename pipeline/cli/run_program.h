// `slotwise run` and `slotwise explain` for a linked program.
#pragma once

#include "support/command_line.h"

bool is_program_file(const char *path);

// `exit_status` takes the program's own.
bool run_program(const CommandLine *line, int *exit_status, Error *error);

// Explains its loops without running it.
bool explain_program(const CommandLine *line, Error *error);
