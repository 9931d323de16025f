// The bottom-up greedy method of the Bulldog compiler (Ellis, 1985). It walks the graph depth
// first, from the last ops to the first and along the longest path before the others. On the way up
// each op guesses its cluster, and hands that guess to the ops that it waits for. On the way back
// each takes the cluster from which its result would reach the guessed one soonest:
//
//     sw c            guesses 0           takes 0
//     c = add a, b    guesses 0           takes 0, where a is
//     a = lw [p]      takes 0
//     b = lw [q]      takes 1 only if a copy is quicker than waiting for a slot of 0
#include "sched/assign/bottom_up.h"

#include "sched/assign/draft.h"
#include "sched/graph/paths.h"

#include <glib.h>

enum { NO_GUESS = -1, NO_CLUSTER = -1 };

// An op on the way up, and the cluster that its reader is likely to take.
typedef struct Visit {
    int op;
    int destination;
} Visit;

// The cluster from which the op's result reaches `destination` first, or NO_CLUSTER.
static int best_cluster(Draft *draft, Visit visit)
{
    int best = NO_CLUSTER;
    int lowest = INT32_MAX;
    FOR_EACH_CLUSTER (cluster, draft->problem->allowed[visit.op]) {
        const Placement placement = draft_try(draft, visit.op, cluster);
        const bool is_away = visit.destination != NO_GUESS && visit.destination != cluster;
        const int arrival = placement.finish + (is_away ? assign_copy_latency(draft->problem) : 0);
        const int score = arrival * MAX_SLOTS + placement.copies + is_away;
        if (placement.fits && score < lowest) {
            best = cluster;
            lowest = score;
        }
    }
    return best;
}

// The edge from the deepest op that `op` waits for and that is not placed; NULL if there is none.
static const Edge *next_input(const Draft *draft, const int *depth, int op)
{
    const Adjacency *in = &draft->problem->graph.in;
    const Edge *deepest = NULL;
    for (const Edge *edge = edges_begin(in, op); edge < edges_end(in, op); edge++)
        if (edge->distance == 0 && draft->cluster[edge->from] == NOT_PLACED &&
            !draft->problem->repeatable[edge->from] &&
            (!deepest || depth[edge->from] + edge->latency + edge->value >
                             depth[deepest->from] + deepest->latency + deepest->value))
            deepest = edge;
    return deepest;
}

static bool place_from(Draft *draft, const int *depth, int root)
{
    ARRAY(Visit) path = {0};
    ARRAY_PUSH(&path, (Visit){root, NO_GUESS});
    int cluster = 0;
    while (path.count > 0 && cluster != NO_CLUSTER) {
        const Visit visit = path.items[path.count - 1];
        const Edge *input = next_input(draft, depth, visit.op);
        cluster = best_cluster(draft, visit);
        if (input) {
            ARRAY_PUSH(&path, (Visit){input->from, input->value ? cluster : NO_GUESS});
        } else if (cluster != NO_CLUSTER) {
            draft_place(draft, visit.op, cluster);
            path.count--;
        }
    }
    ARRAY_FREE(&path);
    return cluster != NO_CLUSTER;
}

static int deepest_first(const void *left, const void *right, void *depths)
{
    const int a = *(const int *)left;
    const int b = *(const int *)right;
    const int *depth = depths;
    return depth[a] != depth[b] ? depth[b] - depth[a] : a - b;
}

static bool place_bottom_up(Draft *draft)
{
    const AssignProblem *problem = draft->problem;
    const int count = assign_op_count(problem);
    g_autofree int *depth = graph_depths(&problem->graph, 0, FORWARD);
    g_autofree int *roots = g_new(int, count + 1);
    for (int op = 0; op < count; op++)
        roots[op] = op;
    qsort_r(roots, count, sizeof(int), deepest_first, depth);
    for (int i = 0; i < count; i++)
        if (draft->cluster[roots[i]] == NOT_PLACED && !problem->repeatable[roots[i]] &&
            !place_from(draft, depth, roots[i]))
            return false;
    return true;
}

int *assign_bottom_up(const AssignProblem *problem)
{
    return assign_by_draft(problem, place_bottom_up);
}
