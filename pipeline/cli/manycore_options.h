// Putting a manycore around a run, if its machine is one.
#pragma once

#include "isa/manycore/manycore.h"
#include "support/command_line.h"

extern const Option node_option, core_option;

// Call it after observers_open, and manycore_free before observers_close. `manycore` is left NULL
// for a single core.
bool manycore_open(const CommandLine *line, const Machine *machine, SimOptions *options,
                   Manycore **manycore, Error *error);

// Whether the debugger and the trace follow a worker, rather than the only core or the master.
bool watches_worker(const CommandLine *line);
