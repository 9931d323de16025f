#include "sched/schedulers/list.h"

#include "sched/graph/paths.h"
#include "sched/schedulers/reservations.h"

#include <glib.h>

typedef struct Lister {
    const Graph *graph;
    const ListRequest *request;
    const int *priority;
    int *waiting;   // predecessors not yet issued
    int *earliest;  // by those that are
    IntArray ready; // ops that wait for none, the most urgent first
    Reservations table;
} Lister;

static bool more_urgent(const Lister *lister, int op, int other)
{
    if (lister->request->in_order || lister->priority[op] == lister->priority[other])
        return op < other;
    return lister->priority[op] > lister->priority[other];
}

static void make_ready(Lister *lister, int op)
{
    ARRAY_PUSH(&lister->ready, op);
    int *ready = lister->ready.items;
    int at = lister->ready.count - 1;
    for (; at > 0 && more_urgent(lister, op, ready[at - 1]); at--)
        ready[at] = ready[at - 1];
    ready[at] = op;
}

static void issue(Lister *lister, int index, int time)
{
    const int op = lister->ready.items[index];
    memmove(lister->ready.items + index, lister->ready.items + index + 1,
            sizeof(int) * (--lister->ready.count - index));
    const Adjacency *out = &lister->graph->out;
    for (const Edge *edge = edges_begin(out, op); edge < edges_end(out, op); edge++) {
        if (edge->distance > 0)
            continue;
        lister->earliest[edge->to] = MAX(lister->earliest[edge->to], time + edge->latency);
        if (--lister->waiting[edge->to] == 0)
            make_ready(lister, edge->to);
    }
    if (lister->request->gate)
        lister->request->gate->issued(lister->request->gate, op);
}

// `full` marks the sorts of op that this word has already turned away.
static bool issue_one(Lister *lister, int time, bool *full)
{
    const IssueGate *gate = lister->request->gate;
    const int choices =
        lister->request->in_order ? MIN(1, lister->ready.count) : lister->ready.count;
    for (int i = 0; i < choices; i++) {
        const int op = lister->ready.items[i];
        const int sort = graph_sort(lister->graph, op);
        if (full[sort] || lister->earliest[op] > time || (gate && !gate->allows(gate, op)))
            continue;
        if (reservations_place(&lister->table, op, time)) {
            issue(lister, i, time);
            return true;
        }
        full[sort] = true;
    }
    return false;
}

static int next_time(const Lister *lister, int time)
{
    int soonest = INT32_MAX;
    for (int i = 0; i < lister->ready.count && soonest > time; i++)
        soonest = MIN(soonest, lister->earliest[lister->ready.items[i]]);
    return MAX(time + 1, soonest);
}

Schedule list_schedule(const Graph *graph, const ListRequest *request)
{
    const int count = graph->ops.count;
    g_autofree int *heights = request->priority ? NULL : graph_depths(graph, 0, BACKWARD);
    g_autofree int *waiting = g_new0(int, count + 1);
    g_autofree int *earliest = g_new0(int, count + 1);
    Schedule schedule = schedule_create(graph, 0);
    Lister lister = {.graph = graph,
                     .request = request,
                     .priority = request->priority ? request->priority : heights,
                     .waiting = waiting,
                     .earliest = earliest,
                     .table = reservations_create(graph, &schedule)};
    for (int i = 0; i < graph->edges.count; i++)
        waiting[graph->edges.items[i].to] += graph->edges.items[i].distance == 0;
    for (int op = 0; op < count; op++) {
        earliest[op] = request->release ? request->release[op] : 0;
        if (waiting[op] == 0)
            make_ready(&lister, op);
    }
    for (int time = 0; lister.ready.count > 0; time = next_time(&lister, time)) {
        bool full[MAX_SORTS] = {false};
        for (int used = 0; used < graph->machine.slots && issue_one(&lister, time, full);)
            used++;
    }
    ARRAY_FREE(&lister.ready);
    reservations_free(&lister.table);
    return schedule;
}

Schedule list_schedule_backward(const Graph *graph, const ListRequest *request)
{
    Graph reversed = {.machine = graph->machine};
    for (int op = 0; op < graph->ops.count; op++)
        graph_add_op_like(&reversed, &graph->ops.items[op]);
    for (int i = 0; i < graph->edges.count; i++) {
        const Edge *edge = &graph->edges.items[i];
        graph_add_edge(&reversed, (Edge){.from = edge->to,
                                         .to = edge->from,
                                         .latency = edge->latency,
                                         .distance = edge->distance});
    }
    graph_finish(&reversed);
    const Schedule schedule = list_schedule(&reversed, request);
    graph_free(&reversed);
    return schedule;
}

void list_close_loop(const Graph *graph, Schedule *schedule)
{
    const int *time = schedule->time;
    int ii = MAX(1, schedule_length(graph, schedule));
    for (int i = 0; i < graph->edges.count; i++) {
        const Edge *edge = &graph->edges.items[i];
        if (edge->distance > 0)
            ii = MAX(ii,
                     ceil_div(time[edge->from] + edge->latency - time[edge->to], edge->distance));
    }
    int first_use[MAX_UNITS][MAX_SLOTS];
    memset(first_use, 0x3f, sizeof first_use);
    for (int op = 0; op < graph->ops.count; op++) {
        int *first = &first_use[graph->ops.items[op].unit][schedule->slot[op]];
        *first = MIN(*first, time[op]);
    }
    for (int op = 0; op < graph->ops.count; op++)
        ii = MAX(ii, time[op] + graph_timing(graph, op)->busy -
                         first_use[graph->ops.items[op].unit][schedule->slot[op]]);
    schedule->ii = ii;
}
