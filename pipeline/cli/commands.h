// Declares every command of the `slotwise` program. Each is defined in a file of its own.
#pragma once

#include "support/command_line.h"

#define COMMAND(name) extern const Command name##_command;
#include "pipeline/cli/commands.def"
#undef COMMAND
