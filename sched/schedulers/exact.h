// Exact scheduling with the SAT solver CaDiCaL. Budgets count conflicts, so answers never depend on
// the speed of the host.
#pragma once

#include "sched/graph/graph.h"

typedef enum ExactAnswer { EXACT_FOUND, EXACT_IMPOSSIBLE, EXACT_UNKNOWN } ExactAnswer;

// Tries the II of `schedule`, which is at least both bounds.
ExactAnswer exact_schedule_loop(const Graph *graph, int conflicts, Schedule *schedule);

// Tries to fit a block into `words`, with no op before its `release`, which may be NULL.
ExactAnswer exact_schedule_block(const Graph *graph, const int *release, int words, int conflicts,
                                 Schedule *schedule);
