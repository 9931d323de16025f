// A finished run as `explain` sees it, be it of a launch file, a program or a host program.
#pragma once

#include "pipeline/launch/run/simulation.h"
#include "pipeline/profile/profile.h"

// A kernel as it was compiled for one group size, or a whole program.
typedef struct ExplainedCode {
    const char *kernel; // NULL for a program
    char *group_size;
    const Core *core;
    json_t *loops; // its loops' figures and accounts, in the order of its records; NULL if none ran
    const RemarkArray *remarks; // NULL for a program
    const char *source;         // the text of UNNAMED_SOURCE, or NULL
} ExplainedCode;

typedef struct ExplainedRun {
    Machine machine;
    uint64_t cycles;  // of the whole run
    bool only_marked; // the accounts are those of the regions that the program marked
    Account account;
    ARRAY(ExplainedCode) codes;
    const Profile *profile;
} ExplainedRun;

// The simulators of these two must have `profile` as their collector. Their counts are handed over
// to it and reset, so take any other figures first. The run points into its arguments.
ExplainedRun explained_launches(const Simulation *simulation, const Profile *profile);
ExplainedRun explained_program(const Core *core, const Profile *profile);

// For launches that ran in other processes. The run takes its own copy of `group_size`.
ExplainedRun explained_totals(const FigureTotals *totals, const Profile *profile);
void explained_run_add(ExplainedRun *run, ExplainedCode code, const json_t *loops);

void explained_run_free(ExplainedRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ExplainedRun, explained_run_free)
