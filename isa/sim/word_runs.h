// How often each word of a run was issued, what its lanes did, and which calls were made: what the
// division of the cycles in pipeline/measure is made from.
#pragma once

#include "isa/decode/code_tags.h"
#include "isa/decode/operation.h"
#include "isa/sim/simulator.h"
#include "support/array.h"

// Of one vector operation, over all its issues. They are 0 if it was not watched.
typedef struct LaneCounts {
    uint64_t all;
    uint64_t idle;       // nothing used their results
    uint64_t masked_off; // those of the idle ones that a mask, a guard or a select discarded
} LaneCounts;

typedef struct WordRun {
    uint32_t address;
    uint32_t next; // the address after it
    uint64_t issues;
    uint64_t taken; // of the issues, those that branched
    uint64_t branch_stalls;
    uint64_t memory_stalls;
    const WordTags *tags;
    int operation_count;
    const Operation *operations; // without the nops
    const Operation *branch;     // or the end of a hardware loop, or NULL
    LaneCounts lanes[MAX_SLOTS]; // by slot
} WordRun;

typedef ARRAY(WordRun) WordRuns;

// The words that ran, by address: in the whole run, or only inside its marked regions. They point
// into the simulator.
WordRuns simulator_word_runs(Simulator *simulator, bool only_marked);

int word_runs_first_from(const WordRuns *runs, uint32_t address);      // `count` if there is none
const WordRun *word_runs_find(const WordRuns *runs, uint32_t address); // NULL if it never ran

// Where its branch leads; 0 if it has none, or an indirect one.
uint32_t word_run_target(const WordRun *run);

// Whether the counts of lanes rest on samples, since the run was too long to be watched whole.
bool simulator_sampled_lanes(const Simulator *simulator);

// The calls and tail calls from one word to one function.
typedef struct CallArc {
    uint32_t site;
    uint32_t callee;
    uint64_t calls;
    // From call to return. A call of a function that is already running adds none, since its cycles
    // are within those of the outer call.
    uint64_t cycles;
} CallArc;

typedef ARRAY(CallArc) CallArcs;

// False, with no arcs, unless the simulator follows calls.
bool simulator_call_arcs(Simulator *simulator, bool only_marked, CallArcs *arcs);
