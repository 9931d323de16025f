#include "sched/assign/draft.h"

#include "sched/assign/verdict.h"

#include <glib.h>

enum { NO_ROOM = -1, II_STEP_PARTS = 16 };

static int bringer_of(const Draft *draft, int value, int cluster)
{
    return assign_op_count(draft->problem) + value * draft->issues.machine.clusters + cluster;
}

Draft *draft_create(const AssignProblem *problem, int ii)
{
    const Graph *graph = &problem->graph;
    Draft *draft = g_new0(Draft, 1);
    draft->problem = problem;
    draft->issues.machine = graph->machine;
    draft->cluster = g_new(int, graph->ops.count + 1);
    for (int op = 0; op < graph->ops.count; op++) {
        graph_add_timed_op(&draft->issues, NULL, graph->ops.items[op].unit,
                           graph_latency(graph, op));
        draft->cluster[op] = NOT_PLACED;
    }
    for (int value = 0; value < problem->values.count; value++) {
        const int op = problem->values.items[value].op;
        const bool is_repeated = op != FROM_OUTSIDE && problem->repeatable[op];
        for (int cluster = 0; cluster < graph->machine.clusters; cluster++)
            graph_add_op(&draft->issues, NULL, is_repeated ? graph->ops.items[op].unit : UNIT_COPY);
    }
    draft->is_issued = g_new0(bool, draft->issues.ops.count + 1);
    draft->schedule = schedule_create(&draft->issues, ii);
    draft->table = reservations_create(&draft->issues, &draft->schedule);
    return draft;
}

void draft_free(Draft *draft)
{
    reservations_free(&draft->table);
    schedule_free(&draft->schedule);
    graph_free(&draft->issues);
    g_free(draft->cluster);
    g_free(draft->is_issued);
    ARRAY_FREE(&draft->latest);
    g_free(draft);
}

static int landing_of(const Draft *draft, int issue)
{
    return draft->schedule.time[issue] + graph_latency(&draft->issues, issue);
}

// Returns when its result lands, or NO_ROOM.
static int issue_from(Draft *draft, int issue, ClusterSet clusters, int earliest)
{
    const int ii = draft->schedule.ii;
    graph_confine(&draft->issues, issue, clusters);
    for (int time = earliest; ii == 0 || time < earliest + ii; time++) {
        if (reservations_place(&draft->table, issue, time)) {
            draft->is_issued[issue] = true;
            ARRAY_PUSH(&draft->latest, issue);
            return landing_of(draft, issue);
        }
    }
    return NO_ROOM;
}

// When the value can be read in the cluster, or NO_ROOM. One whose op is not placed yet comes from
// an earlier iteration, and is brought when that op is placed.
static int bring(Draft *draft, int index, int cluster)
{
    const AssignProblem *problem = draft->problem;
    const AssignValue *value = &problem->values.items[index];
    const int bringer = bringer_of(draft, index, cluster);
    if (draft->is_issued[bringer])
        return landing_of(draft, bringer);
    if (value->op == FROM_OUTSIDE)
        return problem->is_loop || cluster == value->home
                   ? 0
                   : issue_from(draft, bringer, cluster_bit(value->home) | cluster_bit(cluster), 0);
    if (problem->repeatable[value->op])
        return issue_from(draft, bringer, cluster_bit(cluster), 0);
    const int home = draft->cluster[value->op];
    if (home == NOT_PLACED || !draft->is_issued[value->op])
        return 0;
    return home == cluster ? landing_of(draft, value->op)
                           : issue_from(draft, bringer, cluster_bit(home) | cluster_bit(cluster),
                                        landing_of(draft, value->op));
}

// NO_ROOM if an operand cannot be brought.
static int earliest_start(Draft *draft, int op, int cluster)
{
    const AssignProblem *problem = draft->problem;
    const Adjacency *in = &problem->graph.in;
    int start = 0;
    for (const Edge *edge = edges_begin(in, op); edge < edges_end(in, op); edge++)
        if (draft->is_issued[edge->from] && edge->distance == 0)
            start = MAX(start, draft->schedule.time[edge->from] + edge->latency);
    for (int i = problem->first_read[op]; i < problem->first_read[op + 1]; i++) {
        const AssignRead *read = &problem->reads.items[i];
        const int ready = bring(draft, read->value, cluster);
        if (ready == NO_ROOM)
            return NO_ROOM;
        if (read->latency != NOT_TIMED && read->distance == 0)
            start = MAX(start, ready);
    }
    return start;
}

static ClusterSet known_needs(const Draft *draft, int value)
{
    const AssignProblem *problem = draft->problem;
    ClusterSet needs = problem->values.items[value].wanted;
    for (int use = problem->first_use[value]; use < problem->first_use[value + 1]; use++) {
        const int cluster = draft->cluster[problem->reads.items[problem->uses[use]].op];
        needs |= cluster == NOT_PLACED ? 0 : cluster_bit(cluster);
    }
    return needs;
}

static Placement place(Draft *draft, int index, int cluster)
{
    const GraphOp *op = &draft->problem->graph.ops.items[index];
    draft->latest.count = 0;
    draft->cluster[index] = cluster;
    const int start = earliest_start(draft, index, cluster);
    int finish = start == NO_ROOM ? NO_ROOM : issue_from(draft, index, cluster_bit(cluster), start);
    for (int value = op->first_result; value < op->first_result + op->result_count; value++) {
        const ClusterSet needs = known_needs(draft, value);
        FOR_EACH_CLUSTER (to, needs) {
            const int ready = finish == NO_ROOM ? NO_ROOM : bring(draft, value, to);
            finish = ready == NO_ROOM ? NO_ROOM : MAX(finish, ready);
        }
    }
    Placement placement = {.fits = finish != NO_ROOM, .finish = finish};
    for (int i = 0; i < draft->latest.count; i++)
        placement.copies += draft->issues.ops.items[draft->latest.items[i]].unit == UNIT_COPY;
    return placement;
}

Placement draft_try(Draft *draft, int op, int cluster)
{
    const Placement placement = place(draft, op, cluster);
    while (draft->latest.count > 0) {
        const int issue = ARRAY_POP(&draft->latest);
        reservations_remove(&draft->table, issue);
        draft->is_issued[issue] = false;
    }
    draft->cluster[op] = NOT_PLACED;
    return placement;
}

void draft_place(Draft *draft, int op, int cluster)
{
    place(draft, op, cluster);
    draft->load[cluster]++;
}

int *assign_by_draft(const AssignProblem *problem, DraftMethod *method)
{
    int *cluster = assignment_create(problem);
    bool is_complete = false;
    for (int ii = problem->is_loop ? assign_lower_bound(problem) : 0; !is_complete;
         ii += 1 + ii / II_STEP_PARTS) {
        Draft *draft = draft_create(problem, ii);
        is_complete = method(draft);
        for (int op = 0; is_complete && op < assign_op_count(problem); op++)
            if (!problem->repeatable[op])
                cluster[op] = draft->cluster[op];
        draft_free(draft);
    }
    assignment_settle(problem, cluster);
    return cluster;
}
