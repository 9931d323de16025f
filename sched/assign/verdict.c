#include "sched/assign/verdict.h"

#include "sched/assign/tally.h"
#include "sched/graph/bounds.h"
#include "sched/schedulers/list.h"

#include <glib.h>

static int loop_bound(const Graph *graph)
{
    Bounds bounds = bounds_find(graph);
    const int ii = bounds_mii(&bounds);
    bounds_free(&bounds);
    return ii;
}

static int block_length(const Graph *graph)
{
    Schedule schedule = list_schedule(graph, &(ListRequest){0});
    const int length = schedule_length(graph, &schedule);
    schedule_free(&schedule);
    return length;
}

Verdict verdict_of(const AssignProblem *problem, int *cluster)
{
    assignment_settle(problem, cluster);
    Graph graph = assignment_graph(problem, cluster);
    const int words = problem->is_loop ? loop_bound(&graph) : block_length(&graph);
    Tally tally = tally_create(problem, cluster, words, NULL);
    const Verdict verdict = {words, words + tally_cost(&tally)};
    tally_free(&tally);
    graph_free(&graph);
    return verdict;
}

Verdict best_assignment_offer(BestAssignment *best, const AssignProblem *problem, int *cluster)
{
    const Verdict verdict = verdict_of(problem, cluster);
    const bool is_better = !best->cluster || verdict.cost < best->verdict.cost;
    g_free(is_better ? best->cluster : cluster);
    if (is_better)
        *best = (BestAssignment){cluster, verdict};
    return verdict;
}

// A block may end while a unit is still busy, so a loop's bound holds for it only without such
// units.
static int block_bound(const Graph *graph)
{
    int words = ceil_div(graph->ops.count, graph->machine.slots);
    bool has_busy_unit = false;
    g_autofree int *depth = graph_depths(graph, 0, FORWARD);
    for (int op = 0; op < graph->ops.count; op++) {
        words = MAX(words, depth[op] + 1);
        has_busy_unit |= graph_timing(graph, op)->busy > 1;
    }
    const int by_slots = has_busy_unit ? 0 : loop_bound(graph);
    return MAX(words, by_slots);
}

int assign_lower_bound(const AssignProblem *problem)
{
    return problem->is_loop ? loop_bound(&problem->graph) : block_bound(&problem->graph);
}
