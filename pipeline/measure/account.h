// Where the cycles of a run, or of one of its loops, went. Every slot of every cycle is booked to
// one share, by the compiler's tags on the operation in it, so the shares add up exactly.
#pragma once

#include "isa/sim/word_runs.h"
#include "pipeline/measure/core.h"

#include <jansson.h>

typedef enum Share {
    SHARE_WORK,
    SHARE_IDLE_LANES,
    SHARE_SPILLS,   // and copies
    SHARE_CALLS,    // slow paths, calls and returns, and whole words of library routines
    SHARE_RAMPS,    // whole words of prologues and epilogues
    SHARE_OVERHEAD, // of loops and launchers
    SHARE_MEMORY_STALLS,
    SHARE_BRANCH_STALLS,
    SHARE_EMPTY_SLOTS,
    SHARES
} Share;

const char *share_key(Share share);   // in --stats, such as "idle_lanes"
const char *share_label(Share share); // for a person, such as "idle lanes"

// It is nothing but counters, so those of several launches add up.
typedef struct Account {
    uint64_t cycles; // on a manycore, the sum over its cores
    uint64_t words;
    uint64_t ops;
    uint64_t ticks[SHARES]; // a tick is one lane of one slot for one cycle
    LaneCounts lanes;
    uint64_t sampled; // not 0 if the lanes rest on samples

    // The rest is kept only for loops.
    uint64_t unit_ops[MAX_UNITS]; // without spills
    uint64_t control_ops;
    uint64_t vector_ops;
    uint64_t library_words;
    uint64_t call_cycles; // in the functions that it calls; not part of `cycles`
    uint64_t spill_stalls;
    uint64_t entries;
    uint64_t iterations;       // if it is pipelined, rounded from the operations that ran
    uint64_t forks;            // how often a branch inside it went its rarer way
    uint64_t restarts;         // how often an iteration left the pipeline, which was filled again
    uint64_t kernel_words;     // 0 unless it is pipelined
    uint64_t side_words;       // of a pipelined loop, off its pipelined path
    uint64_t ramp_excess;      // the words that ramps took beyond the kernel's for the same work
    uint64_t register_excess;  // the words that it would not have taken with more registers
    uint64_t cluster_excess;   // those that its bound would not ask for with one register file
    uint64_t recurrence_words; // that its longest recurrence asks for, if that is its larger bound
    uint64_t tied_words;       // of a pipelined loop, that both bounds ask for if they are equal
} Account;

typedef struct CoreAccounts {
    Account whole;
    Account *loops; // one for each of the core's; free it with g_free
} CoreAccounts;

// Of the core's run so far, or of the marked regions in it.
CoreAccounts core_accounts(const Core *core, bool only_marked);

void account_add(Account *sum, const Account *part);

// The form in which an account travels with a launch's record. NULL reads as an empty one.
json_t *account_to_json(const Account *account);
Account account_from_json(const json_t *json);

double account_cycles_of(const Account *account, Share share, const Machine *machine);

// The shares in whole cycles, rounded so that they add up to the account's.
typedef struct Division {
    uint64_t cycles[SHARES];
} Division;

Division account_divide(const Account *account, const Machine *machine);

// From 0 to 1. `lanes->all` must not be 0.
static inline double lane_use_of(const LaneCounts *lanes)
{
    return 1 - (double)lanes->idle / (double)lanes->all;
}
