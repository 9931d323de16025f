// The checker that every schedule passes through. It shares no code with the schedulers.
#pragma once

#include "sched/graph/graph.h"

enum { SCHEDULE_MAX_TIME = 1 << 28 };

// On failure the error names `author` and the first fault found.
bool schedule_check(const Graph *graph, const Schedule *schedule, const char *author, Error *error);
