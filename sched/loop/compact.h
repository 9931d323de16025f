// The smallest code for a schedule that has been chosen for its cycles.
#pragma once

#include "sched/loop/choice.h"

// The cycles that a call of the function is expected to take, divided among its loops. Ask before
// any of them is pipelined.
double cycles_for_each_loop(const Function *function);

// Rewrites the choice, at the same II, as kernel-only code or else on rotating registers, if the
// machine has the means and the registers suffice. That may cost a small part of the loop's own
// cycles, or of its `share` of the function's.
void steady_compact(SteadyChoice *choice, double share);
