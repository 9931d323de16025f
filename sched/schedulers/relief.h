// Lowers the register pressure of a modulo schedule, at the same II.
#pragma once

#include "sched/graph/graph.h"

typedef struct ReliefRequest {
    int limit[MAX_REGISTER_FILES]; // the live results that each file has room for
    int moves_per_op;
} ReliefRequest;

// `schedule` must meet its edges, but may overfill words. It is replaced by the valid schedule
// found that exceeds the limits least and, among those, has the shortest lifetimes. Returns false
// if no valid one was found. Adds its work to `moves_made`.
bool relief_anneal(const Graph *graph, const ReliefRequest *request, Schedule *schedule,
                   int *moves_made);

// Each cluster's ops at an even pace in their own order, which is known to need few registers. It
// meets the edges but overfills words. Only for a graph in which every unit is pipelined.
Schedule relief_paced_start(const Graph *graph, int ii);
