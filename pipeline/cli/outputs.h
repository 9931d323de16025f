// Checks the files that a command is asked to write before it does its work, so that a slip costs
// neither an input nor a long run.
#pragma once

#include "support/command_line.h"

// `outputs` are the options that name a file to write. Each file needs a folder to go in, and must
// differ from the others, from the operands, from the machine file, from the scheduler plug-in and
// from `inputs`, which may be NULL. Both lists are NULL-terminated.
bool outputs_check(const CommandLine *line, const Option *const *outputs, char *const *inputs,
                   Error *error);
