// The profiler and the debugger, as options of a run.
#pragma once

#include "isa/sim/simulator.h"
#include "support/command_line.h"

extern const Option profile_option;
extern const Option debug_option; // not typed: `slotwise debug` adds it to its command line
extern const Option script_option, eval_option, batch_option;

// Sets the options' collector, driver and what they watch, if the command line asks for them.
bool observers_open(const CommandLine *line, SimOptions *options, Error *error);

// Call it once the simulators are freed. It writes the profiles, also of a run that faulted. `ok`
// is the outcome so far, and is passed on unless one cannot be written.
bool observers_close(const CommandLine *line, SimOptions *options, bool ok, Error *error);
