// Hyperblocks (Mahlke and others, MICRO 1992): the arms of a branch join the block before them,
// under guards, and the branch goes.
//
//           bge i, n, else               slt p, i, n | add t, x, 1
//           add t, x, 1                  (p) sw t, [a + i] | (!p) add x, x, 4
//           sw t, [a + i] | j join
//     else: add x, x, 4
//
// Only an op that the other path would notice gets the guard, so the rest need not wait for it.
// Each merge is kept if a trial schedule takes fewer cycles than the branch is expected to.
#pragma once

#include "sched/code/function.h"

// Needs a layout that is pruned but not yet settled. Returns whether it removed any branch.
bool form_hyperblocks(Function *function);
