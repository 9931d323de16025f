// The smallest II of a small graph, by trying every word and slot for every op.
#pragma once

#include "sched/graph/graph.h"

enum { BRUTE_FORCE_MOST_OPS = 7 };

int brute_force_ii(const Graph *graph);
