// Spreads a trace over the clusters: poses it as a problem of assignment, and applies the answer.
#pragma once

#include "sched/assign/assigner.h"
#include "sched/values/trace.h"

// `graph` has the trace's dependences, and may leave out a last op that takes no slot. A result
// that a block holds is wanted in its own cluster; a loop's epilogues fetch theirs from anywhere.
AssignProblem trace_pose_assignment(const Trace *trace, const Graph *graph, bool is_loop);

// For each value that a trace had, the value that stands for it in each cluster, or NO_VALUE.
typedef struct Versions {
    int count;
    int (*of)[MAX_CLUSTERS]; // free it with g_free
} Versions;

// Moves the ops to their clusters, and adds the transfers and repeats that they need. A version in
// the value's own cluster has the value's register, and any other has a stand-in of the right file.
// A loop's invariants get further values from before the trace, which the caller must provide.
Versions trace_distribute(Trace *trace, const int *cluster, bool is_loop);

// Both steps for straight code, with the function's strategy. `of` is NULL if no op moves.
Versions trace_spread(Trace *trace, const Graph *graph);

// Gives every op the registers that its values have now.
void trace_refresh_registers(Trace *trace);
