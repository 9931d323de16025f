// Kernel-only code: a pipeline that fills and drains in its kernel, under stage predicates.
#pragma once

#include "sched/loop/steady_state.h"

// Moves the steady state's start to its first stage, says which ops take a predicate, and lengthens
// the lifetimes that filling and draining need. Returns the number of stages; or 0 if there is only
// one, or the loop cannot be written that way.
int stage_predicates_plan(SteadyState *steady);

// Appends the ops that turn the first stage on and the others off.
void stage_predicates_set(const SteadyState *steady, OpArray *ops);
