// The answer of `slotwise sched` on a machine with clusters.
#pragma once

#include "sched/assign/assigner.h"
#include "sched/schedulers/report.h"

// Gives the ops of a graph that has no clusters theirs, and appends the copies. Returns an II or a
// length below which no assignment can go; 0 if there was nothing to assign.
int graph_assign(const Assigner *assigner, Graph *graph, bool is_loop);

// Adds the clusters and the copies to the report of such a graph. What the scheduler proved holds
// for one assignment only, so the proof is replaced by what `floor` shows.
void report_add_clusters(const Graph *graph, int floor, GraphReport *report);
