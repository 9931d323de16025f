#include "sched/graph/check.h"

#include <glib.h>

typedef struct Issue {
    int slot;
    int word; // within the II, for a loop
    int op;
} Issue;

static void name_op(const Graph *graph, int op, Error *error)
{
    const char *name = graph->ops.items[op].name;
    error_append(error, "op %d", op);
    if (name)
        error_append(error, " '%.60s'", name);
}

static void begin_fault(const Graph *graph, const Schedule *schedule, const char *author, int op,
                        Error *error)
{
    error_at(error, EXIT_FAILED, (Location){author, 0}, "invalid schedule");
    if (schedule->ii > 0)
        error_append(error, " at II %d", schedule->ii);
    error_append(error, ": ");
    name_op(graph, op, error);
}

static bool check_ops(const Graph *graph, const Schedule *schedule, const char *author,
                      Error *error)
{
    for (int op = 0; op < graph->ops.count; op++) {
        const Unit unit = graph->ops.items[op].unit;
        const int slot = schedule->slot[op];
        if (schedule->time[op] < 0 || schedule->time[op] > SCHEDULE_MAX_TIME) {
            begin_fault(graph, schedule, author, op, error);
            error_append(error, " has time %d, outside 0 to %d", schedule->time[op],
                         SCHEDULE_MAX_TIME);
            return false;
        }
        if (slot < 0 || slot >= graph->machine.slots ||
            !(graph->machine.units[unit].slots >> slot & 1)) {
            begin_fault(graph, schedule, author, op, error);
            error_append(error, " is in slot %d, which has no %s unit", slot,
                         graph->machine.unit_names[unit]);
            return false;
        }
    }
    return true;
}

// Only a copy reaches into another cluster's registers, and only from one of its own two.
static bool check_clusters(const Graph *graph, const Schedule *schedule, const char *author,
                           Error *error)
{
    for (int index = 0; index < graph->ops.count; index++) {
        const GraphOp *op = &graph->ops.items[index];
        if (op->clusters == 0)
            continue;
        ClusterSet named = op->clusters;
        for (int i = op->first_result; i < op->first_result + op->result_count; i++)
            named |= cluster_bit(file_cluster(graph->results.items[i].file));
        for (const Edge *edge = edges_begin(&graph->in, index); edge < edges_end(&graph->in, index);
             edge++) {
            const int result =
                edge->value ? graph_result(graph, edge->from, edge->result) : NO_RESULT;
            if (result != NO_RESULT)
                named |= cluster_bit(file_cluster(graph->results.items[result].file));
        }
        const int own = machine_cluster_of(&graph->machine, schedule->slot[index]);
        const ClusterSet others = named & ~cluster_bit(own);
        if (others != named && __builtin_popcount(others) == (op->unit == UNIT_COPY))
            continue;
        begin_fault(graph, schedule, author, index, error);
        error_append(error, " is in slot %d of cluster %d, but ", schedule->slot[index], own);
        if (others)
            error_append(error, "uses a register of cluster %d", clusters_first(others));
        else
            error_append(error, "copies nothing to or from another");
        return false;
    }
    return true;
}

static bool check_edges(const Graph *graph, const Schedule *schedule, const char *author,
                        Error *error)
{
    for (int i = 0; i < graph->edges.count; i++) {
        const Edge *edge = &graph->edges.items[i];
        const int64_t gap = (int64_t)schedule->time[edge->to] - schedule->time[edge->from] +
                            (int64_t)edge->distance * schedule->ii;
        if (gap >= edge->latency || (schedule->ii == 0 && edge->distance > 0))
            continue;
        begin_fault(graph, schedule, author, edge->to, error);
        error_append(error, " comes %" G_GINT64_FORMAT " words after ", gap);
        name_op(graph, edge->from, error);
        error_append(error, ", but edge %d asks for %d", i, edge->latency);
        return false;
    }
    return true;
}

static int compare_issues(const void *left, const void *right)
{
    const Issue *a = left;
    const Issue *b = right;
    if (a->slot != b->slot)
        return a->slot - b->slot;
    return a->word != b->word ? a->word - b->word : a->op - b->op;
}

// Looks at what follows issues[index] among the `count` issues of one slot, round the loop.
static bool check_issue(const Graph *graph, const Schedule *schedule, const Issue *issues,
                        int count, int index, const char *author, Error *error)
{
    const Issue *first = &issues[index];
    const Unit unit = graph->ops.items[first->op].unit;
    const int last = schedule->ii > 0 ? index + count : count - 1;
    for (int i = index + 1; i <= last; i++) {
        const Issue *second = &issues[i % count];
        const int64_t gap = (int64_t)second->word - first->word + (i >= count ? schedule->ii : 0);
        if (gap >= graph->machine.units[unit].busy)
            break;
        if (gap > 0 && graph->ops.items[second->op].unit != unit)
            continue;
        begin_fault(graph, schedule, author, second->op, error);
        if (gap == 0)
            error_append(error, " shares slot %d of word %d with ", first->slot, first->word);
        else
            error_append(error, " finds the %s unit of slot %d still busy with ",
                         graph->machine.unit_names[unit], first->slot);
        name_op(graph, first->op, error);
        return false;
    }
    return true;
}

static bool check_slots(const Graph *graph, const Schedule *schedule, const char *author,
                        Error *error)
{
    const int count = graph->ops.count;
    g_autofree Issue *issues = g_new(Issue, count + 1);
    for (int op = 0; op < count; op++) {
        const int time = schedule->time[op];
        issues[op] = (Issue){schedule->slot[op], schedule->ii > 0 ? time % schedule->ii : time, op};
    }
    qsort(issues, count, sizeof *issues, compare_issues);
    for (int start = 0, end = 0; start < count; start = end) {
        while (end < count && issues[end].slot == issues[start].slot)
            end++;
        for (int i = 0; i < end - start; i++)
            if (!check_issue(graph, schedule, issues + start, end - start, i, author, error))
                return false;
    }
    return true;
}

bool schedule_check(const Graph *graph, const Schedule *schedule, const char *author, Error *error)
{
    return check_ops(graph, schedule, author, error) &&
           check_clusters(graph, schedule, author, error) &&
           check_edges(graph, schedule, author, error) &&
           check_slots(graph, schedule, author, error);
}
