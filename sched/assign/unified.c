// Unified assign-and-schedule (Özer, Banerjia and Conte, MICRO 1998). A list scheduler takes the
// ops by their urgency, and each goes to the cluster in which it can issue first, given the slots
// that the copies of its operands would find:
//
//     a = lw [p]   |  b = lw [q]
//     .            |  .                   c issues in cluster 0 in word 3 at the earliest, and so
//     b' = xcopy b |                      it would in cluster 1. Then the fewer copies decide.
//     c = add a, b'|
//
// In a loop, a slot is scarcer than a word of delay. So there the cluster that needs the fewest
// copies goes first, as long as it has room (Sánchez and González, ICPP 2000).
#include "sched/assign/unified.h"

#include "sched/assign/draft.h"
#include "sched/graph/paths.h"

#include <glib.h>

// The readers of the op's results that have another operand placed, and none in `cluster`. Each is
// a copy to come.
static int parted_readers(const Draft *draft, int index, int cluster)
{
    const AssignProblem *problem = draft->problem;
    const GraphOp *op = &problem->graph.ops.items[index];
    int parted = 0;
    for (int use = problem->first_use[op->first_result];
         use < problem->first_use[op->first_result + op->result_count]; use++) {
        const int reader = problem->reads.items[problem->uses[use]].op;
        ClusterSet likely = 0;
        for (int i = problem->first_read[reader]; i < problem->first_read[reader + 1]; i++) {
            const int writer = problem->values.items[problem->reads.items[i].value].op;
            if (writer != FROM_OUTSIDE && draft->cluster[writer] != NOT_PLACED)
                likely |= cluster_bit(draft->cluster[writer]);
        }
        parted += !clusters_have(problem->allowed[reader], cluster) ||
                  (likely && !clusters_have(likely, cluster));
    }
    return parted;
}

static bool place_op(Draft *draft, int op)
{
    const AssignProblem *problem = draft->problem;
    int best = NOT_PLACED;
    double lowest = G_MAXDOUBLE;
    FOR_EACH_CLUSTER (cluster, problem->allowed[op]) {
        const Placement placement = draft_try(draft, op, cluster);
        const bool is_parted = parted_readers(draft, op, cluster) > 0;
        const int copies = placement.copies + is_parted;
        const double score =
            problem->is_loop
                ? copies + draft->load[cluster] / (assign_op_count(problem) + 1.0)
                : placement.finish + is_parted * assign_copy_latency(problem) + copies / 2.0;
        if (placement.fits && score < lowest) {
            best = cluster;
            lowest = score;
        }
    }
    if (best != NOT_PLACED)
        draft_place(draft, op, best);
    return best != NOT_PLACED;
}

// The sort is stable, and so keeps each op behind those that it waits for.
static int highest_first(const void *left, const void *right, void *heights)
{
    const int *height = heights;
    return height[*(const int *)right] - height[*(const int *)left];
}

static bool place_by_urgency(Draft *draft)
{
    const AssignProblem *problem = draft->problem;
    const int count = assign_op_count(problem);
    g_autofree int *height = graph_depths(&problem->graph, 0, BACKWARD);
    g_autofree int *order = graph_topological_order(&problem->graph);
    g_qsort_with_data(order, count, sizeof(int), highest_first, height);
    for (int i = 0; i < count; i++)
        if (!problem->repeatable[order[i]] && !place_op(draft, order[i]))
            return false;
    return true;
}

int *assign_unified(const AssignProblem *problem)
{
    return assign_by_draft(problem, place_by_urgency);
}
