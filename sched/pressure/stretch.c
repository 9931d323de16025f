#include "sched/pressure/stretch.h"

#include <glib.h>

Stretch stretch_create(Trace trace, const int registers[MAX_REGISTER_FILES])
{
    Stretch stretch = {
        .trace = trace, .users = users_find(&trace), .replaces = g_new(int, trace.ops.count + 1)};
    memcpy(stretch.registers, registers, sizeof stretch.registers);
    for (int op = 0; op < trace.ops.count; op++) {
        stretch.replaces[op] = NO_VALUE;
        graph_add_timed_op(&stretch.graph, NULL, trace_op(&trace, op)->unit,
                           trace_op(&trace, op)->latency);
        for (const ValueUse *read = uses_begin(&trace, op); read < reads_end(&trace, op); read++)
            if (trace_definer(&trace, read->value) != ON_ENTRY)
                stretch_keep_order(&stretch, trace_definer(&trace, read->value), op);
    }
    graph_finish(&stretch.graph);
    return stretch;
}

void stretch_keep_order(Stretch *stretch, int first, int second)
{
    graph_add_edge(&stretch->graph, (Edge){.from = first, .to = second});
}

void stretch_free(Stretch *stretch)
{
    trace_free(&stretch->trace);
    users_free(&stretch->users);
    graph_free(&stretch->graph);
    g_free(stretch->replaces);
}

void stretch_relieve(Stretch *stretch, int *order)
{
    static void (*const orderings[])(const Stretch *, int *) = {stretch_order_by_demand,
                                                                stretch_order_backward};
    const int count = stretch->trace.ops.count;
    graph_finish(&stretch->graph);
    int fewest = stretch_count_spills(stretch, order);
    g_autofree int *candidate = g_new(int, count);
    for (size_t i = 0; i < G_N_ELEMENTS(orderings) && fewest > 0; i++) {
        orderings[i](stretch, candidate);
        const int spills = stretch_count_spills(stretch, candidate);
        if (spills < fewest)
            memcpy(order, candidate, count * sizeof *order);
        fewest = MIN(fewest, spills);
    }
}

// The position of the last reader of the value that `op` replaces, if `op` may go there; else its
// own.
static int delayed_position(const Stretch *stretch, int op, const int *positions)
{
    const int replaced = stretch->replaces[op];
    int last = positions[op];
    for (const ValueUser *reader = users_begin(&stretch->users, replaced);
         reader < stretch_readers_end(stretch, replaced); reader++)
        last = MAX(last, positions[reader->op]);
    const Adjacency *out = &stretch->graph.out;
    for (const Edge *edge = edges_begin(out, op); edge < edges_end(out, op); edge++)
        if (positions[edge->to] <= last)
            return positions[op];
    return last;
}

void stretch_delay_replacements(const Stretch *stretch, int *order)
{
    const int count = stretch->trace.ops.count;
    g_autofree int *positions = g_new(int, count);
    for (int position = 0; position < count; position++)
        positions[order[position]] = position;
    for (int op = count - 1; op >= 0; op--) {
        if (stretch->replaces[op] == NO_VALUE)
            continue;
        const int last = delayed_position(stretch, op, positions);
        for (int position = positions[op]; position < last; position++) {
            order[position] = order[position + 1];
            positions[order[position]] = position;
        }
        order[last] = op;
        positions[op] = last;
    }
}
