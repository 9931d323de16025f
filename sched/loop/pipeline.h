// Software pipelining of one innermost loop, from its bounds to its code.
#pragma once

#include "sched/code/function.h"
#include "sched/schedulers/scheduler.h"

// Fills in the loop's graph and bounds, and pipelines it unless `refusal` gives a reason not to. A
// loop for which nothing better is found is left exactly as it was. Needs the function's liveness.
// Fails only if a scheduler returns an invalid schedule.
bool pipeline_loop(Function *function, int loop, const Scheduler *scheduler, const char *refusal,
                   Error *error);
