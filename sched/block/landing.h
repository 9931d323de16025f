// Results in flight, and units still busy, where control passes from one block to another.
#pragma once

#include "sched/code/function.h"

// A register, or a unit in a slot.
enum { RESOURCE_COUNT = REGISTER_COUNT + MAX_UNITS * MAX_SLOTS };

// For each resource, a number of words from the start of a block: either until earlier work on it
// is done (pending), or until the block first needs it (a deadline).
typedef struct Landing {
    uint8_t words[RESOURCE_COUNT];
} Landing;

static inline int landing_unit_resource(Unit unit, int slot)
{
    return REGISTER_COUNT + (int)unit * MAX_SLOTS + slot;
}

Landing landing_uniform(int words);
// The block's late results, as pending work.
Landing landing_expected(const Block *block);

// By when each resource must be free of earlier work for a packed block to run with no hazard.
// `deadlines` holds the same for every block that it may lead to.
Landing landing_deadlines(const Function *function, const Block *block, const Landing *deadlines);

// From what is pending as a packed block starts to what is as its last word ends.
void landing_pass_through(const Function *function, const Block *block, Landing *pending);

// Raises `pending` to what a packed block leaves unfinished on its edges to `successor`.
void landing_add_pending(const Function *function, const Block *block, int successor,
                         Landing *pending);
