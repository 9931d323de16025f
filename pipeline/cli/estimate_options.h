// --technology, and the estimates that follow it.
#pragma once

#include "isa/area/area.h"
#include "support/command_line.h"

#include <jansson.h>

extern const Option technology_option;

bool options_read_technology(const CommandLine *line, Technology *technology, Error *error);

// Warns of the machine's operations that are too deep for their latencies.
bool options_check_operations(const CommandLine *line, const Machine *machine, Error *error);

// Adds `area` and `energy_nj` to the finished counts of a run.
bool options_add_estimates(const CommandLine *line, const Machine *machine, json_t *figures,
                           Error *error);
