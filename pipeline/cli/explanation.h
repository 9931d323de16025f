// The explanation of a run, as the command line asks for it.
#pragma once

#include "pipeline/explain/explained_run.h"
#include "pipeline/explain/what_if.h"
#include "support/command_line.h"

extern const Option detail_option, what_if_option, no_run_option;
extern const Option answer_option; // not typed: `slotwise explain` adds it to its command line

bool wants_explanation(const CommandLine *line);

// Refuses --what-if where it cannot be measured.
bool check_what_if(const CommandLine *line, const Machine *machine, Error *error);

// What --what-if runs again, and what the text calls that.
typedef struct Rerun {
    const Workload *work; // NULL if nothing can be, as after a fault
    const char *subject;
} Rerun;

bool write_explanation(const CommandLine *line, const ExplainedRun *run, Rerun rerun, Error *error);
