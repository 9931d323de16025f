// The options of options.h, as a machine file has them.
#pragma once

#include "isa/machine/options.h"
#include "support/ini_file.h"

#include <glib.h>

bool machine_option_read(Machine *machine, MachineOption option, const IniEntry *entry,
                         Error *error);

// A line for each option that the machine has.
void machine_options_append_text(const Machine *machine, GString *text);
