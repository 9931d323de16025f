#include "sched/graph/lifetimes.h"

#include <glib.h>

static void add_keep(KeepArray *keeps, int result, int user, int distance, int ii, int lag)
{
    if (result != NO_RESULT && (ii > 0 || distance == 0))
        ARRAY_PUSH(keeps,
                   (Keep){result, user, (int)MIN((int64_t)distance * ii, INT32_MAX / 4) + lag});
}

KeepArray lifetime_keeps(const Graph *graph, int ii)
{
    KeepArray keeps = {0};
    for (int result = 0; result < graph->results.count; result++) {
        const int op = graph->results.items[result].op;
        add_keep(&keeps, result, op, 0, ii, graph_latency(graph, op));
    }
    for (int i = 0; i < graph->edges.count; i++) {
        const Edge *edge = &graph->edges.items[i];
        if (edge->value)
            add_keep(&keeps, graph_result(graph, edge->from, edge->result), edge->to,
                     edge->distance, ii, 0);
    }
    for (int i = 0; i < graph->holds.count; i++) {
        const Hold *hold = &graph->holds.items[i];
        add_keep(&keeps, graph_result(graph, hold->op, hold->result), hold->branch, hold->distance,
                 ii, 1);
    }
    return keeps;
}

int *lifetime_ends(const Graph *graph, const Schedule *schedule)
{
    int *end = g_new(int, graph->results.count + 1);
    for (int result = 0; result < graph->results.count; result++)
        end[result] = INT32_MIN;
    KeepArray keeps = lifetime_keeps(graph, schedule->ii);
    for (int i = 0; i < keeps.count; i++) {
        const Keep *keep = &keeps.items[i];
        end[keep->result] = MAX(end[keep->result], schedule->time[keep->user] + keep->lag);
    }
    ARRAY_FREE(&keeps);
    return end;
}

int64_t lifetime_sum(const Graph *graph, const Schedule *schedule)
{
    g_autofree int *end = lifetime_ends(graph, schedule);
    int64_t sum = 0;
    for (int result = 0; result < graph->results.count; result++)
        sum += end[result] - schedule->time[graph->results.items[result].op];
    return sum;
}

void lifetime_max_live(const Graph *graph, const Schedule *schedule,
                       int max_live[MAX_REGISTER_FILES])
{
    // A block is a loop so long that nothing lives round it.
    const int rows =
        schedule->ii > 0 ? schedule->ii : schedule_length(graph, schedule) + MAX_LATENCY;
    g_autofree int *end = lifetime_ends(graph, schedule);
    int *change[MAX_REGISTER_FILES] = {NULL}; // by word, from the word before
    int live[MAX_REGISTER_FILES] = {0};
    for (int result = 0; result < graph->results.count; result++) {
        const RegisterFile file = graph->results.items[result].file;
        const int start = schedule->time[graph->results.items[result].op];
        if (!change[file])
            change[file] = g_new0(int, rows);
        live[file] += floor_div(end[result], rows) - floor_div(start, rows);
        change[file][floor_mod(start, rows)]++;
        change[file][floor_mod(end[result], rows)]--;
    }
    for (RegisterFile file = 0; file < MAX_REGISTER_FILES; file++) {
        max_live[file] = 0;
        for (int row = 0; change[file] && row < rows; row++) {
            live[file] += change[file][row];
            max_live[file] = MAX(max_live[file], live[file]);
        }
        g_free(change[file]);
    }
}

int lifetime_excess(const Graph *graph, const Schedule *schedule)
{
    int max_live[MAX_REGISTER_FILES];
    int excess = 0;
    lifetime_max_live(graph, schedule, max_live);
    for (RegisterFile file = 0; graph->has_room && file < MAX_REGISTER_FILES; file++)
        excess += MAX(0, max_live[file] - graph->room[file]);
    return excess;
}
