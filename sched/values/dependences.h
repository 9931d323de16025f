// The parts of a trace's dependence graph that are the same for a block and for a loop.
#pragma once

#include "sched/values/users.h"

// A graph with the trace's ops and their results, in the same order, and no edges yet.
Graph dependences_start(const Trace *trace);

// True dependences, from each op to the readers of its results; and the graph's holds.
void dependences_add_flow(const Trace *trace, Graph *graph);

// Anti-dependences: a guarded op waits for the other users of the values that it overwrites.
void dependences_add_ties(const Trace *trace, const Users *users, Graph *graph);

// Orders the loads and stores within one pass over the trace and, for a loop, from each iteration
// to later ones. Edges that others imply are left out.
void dependences_add_memory(const Trace *trace, bool is_loop, Graph *graph);

// The whole graph of a trace that has no control ops and does not repeat.
Graph dependences_of_run(const Trace *trace);
