// Lowers the register pressure of a modulo schedule, at the same II.
#pragma once

#include "sched/graph/graph.h"

typedef struct ReliefRequest {
    int limit[FILE_COUNT]; // the live results that each file has room for
    int moves_per_op;
} ReliefRequest;

// `schedule` must meet its edges, but may overfill words. It is replaced by the valid one found
// that passes the limits least and has the shortest lifetimes. False if none was found.
bool relief_anneal(const Graph *graph, const ReliefRequest *request, Schedule *schedule);
