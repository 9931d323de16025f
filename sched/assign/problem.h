// Cluster assignment, on a plain graph: choose a cluster for every op of a loop or a block.
//
// An op reads and writes the registers of its own cluster. A value that is read in another costs
// one copy for each such cluster, and the copy's latency. An op that reads no other op's result,
// such as a constant or the step of a counter, is repeated there instead.
//
//     a = lw [p]      0         a = lw [p]
//     b = add a, 1    0         b = add a, 1  |  a' = xcopy a
//     c = mul a, a    1                       |  c = mul a', a'
//
// An *assignment* is an array with the cluster of each op, and then a 0. Free it with g_free.
#pragma once

#include "sched/graph/graph.h"
#include "support/heuristics.h"

C_LINKAGE_BEGIN

enum { FROM_OUTSIDE = -1 };

typedef struct AssignValue {
    int op; // which writes it, or FROM_OUTSIDE
    RegisterFile kind;
    // The cluster that has a value from outside. A loop copies it to others before it starts.
    int home;
    ClusterSet wanted; // where the code that follows a block needs a result
} AssignValue;

typedef struct AssignRead {
    int value;
    int op;
    int distance;
    int latency; // NOT_TIMED if the op need not wait for the value
} AssignRead;

enum { NOT_TIMED = INT32_MIN };

typedef struct AssignProblem {
    Graph graph;     // with no clusters. The edges of the reads come last.
    int order_edges; // how many come before those
    bool is_loop;
    const Heuristics *heuristics;
    ClusterSet *allowed;       // by op
    bool *repeatable;          // by op; such an op has one result, and no reads
    ARRAY(AssignValue) values; // the graph's results, and then the values from outside
    ARRAY(AssignRead) reads;   // in the order of their ops
    int *first_read;           // by op, and one more
    int *first_use;            // by value, and one more: a place in `uses`
    int *uses;                 // indices into `reads`
} AssignProblem;

// Takes the ops, results, holds and registers of `graph`, but none of its edges. A copy between
// clusters counts as an op of the ALU. Every op is allowed wherever its unit is.
AssignProblem assign_problem_start(const Graph *graph, bool is_loop, const Heuristics *heuristics);
// Call it once the edges that are no reads, the further values and the reads have been added.
void assign_problem_finish(AssignProblem *problem);
// The reads are the graph's value edges.
AssignProblem assign_problem_of_graph(const Graph *graph, bool is_loop,
                                      const Heuristics *heuristics);
void assign_problem_free(AssignProblem *problem);

static inline int assign_op_count(const AssignProblem *problem)
{
    return problem->graph.ops.count;
}

static inline int assign_copy_latency(const AssignProblem *problem)
{
    return problem->graph.machine.units[UNIT_COPY].latency;
}

// Whether the value takes a copy to reach a cluster other than its op's.
static inline bool assign_is_copied(const AssignProblem *problem, int value)
{
    const int op = problem->values.items[value].op;
    return op != FROM_OUTSIDE && !problem->repeatable[op];
}

// Every op in the first cluster that allows it.
int *assignment_create(const AssignProblem *problem);
int *assignment_copy(const AssignProblem *problem, const int *cluster);

// The clusters that read or want the value.
ClusterSet assignment_needs(const AssignProblem *problem, const int *cluster, int value);

// Moves each repeatable op to a cluster that needs it.
void assignment_settle(const AssignProblem *problem, int *cluster);

// The graph to schedule: the problem's ops in their clusters, and after them the copies and
// repeats.
Graph assignment_graph(const AssignProblem *problem, const int *cluster);

C_LINKAGE_END
