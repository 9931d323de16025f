// What takes most of a loop's cycles, those of its calls included.
//
// The loop's bounds on its II do not tell: they say nothing of stalls, calls, idle lanes or ramps.
// So each such loss is measured, and the largest is the cause if it is large enough to matter. Only
// a loop without one is put down to what bounds it: a recurrence, a unit, or the slots.
#pragma once

#include "pipeline/measure/account.h"

typedef enum CauseKind {
    CAUSE_SLOTS,
    CAUSE_UNIT,
    CAUSE_RECURRENCE,
    CAUSE_NO_OVERLAP, // each iteration waits for the one before to finish; named as a recurrence
    CAUSE_REGISTERS,
    CAUSE_CLUSTERS,
    CAUSE_MEMORY,
    CAUSE_CALLS,
    CAUSE_IDLE_LANES,   // these two are both named divergence
    CAUSE_FORKED_PATHS, // iterations take different paths through scalar branches
    CAUSE_SHORT_TRIPS,
    CAUSE_BRANCH_STALLS, // named after the branch unit
} CauseKind;

typedef struct Cause {
    CauseKind kind;
    Unit unit;    // of CAUSE_UNIT
    double share; // of the loop's cycles that are lost to it, or that its bound asks for
} Cause;

// The loop must have run.
Cause loop_cause(const Account *loop, const Machine *machine);

// The words that its operations other than spills need, if only slots and units hold them up.
double loop_resource_words(const Account *loop, const Machine *machine);

// As in --stats: "slots", a unit's name, "recurrence", "registers", "clusters", "memory", "calls",
// "divergence" or "short trips".
const char *cause_name(Cause cause, const Machine *machine);
