#include "sched/values/dependences.h"

#include "sched/code/clusters.h"

Graph dependences_start(const Trace *trace)
{
    Graph graph = {.machine = trace->function->machine};
    for (int index = 0; index < trace->ops.count; index++) {
        const Op *op = trace_op(trace, index);
        graph_add_timed_op(&graph, op->name, op->unit, op->latency);
        graph_confine(&graph, index, op_clusters(&graph.machine, op));
        for (int i = 0; i < op->result_count; i++)
            graph_add_result(&graph, register_file(op->results[i]));
    }
    return graph;
}

void dependences_add_flow(const Trace *trace, Graph *graph)
{
    for (int op = 0; op < trace->ops.count; op++) {
        for (const ValueUse *use = uses_begin(trace, op); use < uses_end(trace, op); use++) {
            const int from = trace_definer(trace, use->value);
            if (from == ON_ENTRY || use - uses_begin(trace, op) == trace->ops.items[op].folded)
                continue;
            const int result = use->value - trace_result(trace, from, 0);
            if (use < reads_end(trace, op))
                graph_add_edge(
                    graph, (Edge){from, op,
                                  op_result_latency(trace_op(trace, from), result, &graph->machine),
                                  use->distance, true, (uint8_t)result});
            else
                ARRAY_PUSH(&graph->holds, (Hold){from, op, use->distance, result});
        }
    }
}

// A folded read takes whichever value the register has at the time.
static bool only_folds(const Trace *trace, int op, int value)
{
    if (op == trace->ops.count || trace->ops.items[op].folded == NO_SOURCE)
        return false;
    int uses = 0;
    for (const ValueUse *use = uses_begin(trace, op); use < uses_end(trace, op); use++)
        uses += use->value == value;
    return uses == 1 && uses_begin(trace, op)[trace->ops.items[op].folded].value == value;
}

void dependences_add_ties(const Trace *trace, const Users *users, Graph *graph)
{
    for (int op = 0; op < trace->ops.count; op++) {
        for (int i = 0; i < trace_op(trace, op)->result_count; i++) {
            const ValueUse *tied = trace_tied_use(trace, op, i);
            if (!tied)
                break;
            // A reader may share the op's word. A branch that holds the value must come before it.
            for (const ValueUser *user = users_begin(users, tied->value);
                 user < users_end(users, tied->value); user++)
                if (user->op != op &&
                    !(op_steps(trace_op(trace, op)) && only_folds(trace, user->op, tied->value)))
                    graph_add_edge(graph, (Edge){.from = user->op,
                                                 .to = op,
                                                 .latency = user->holds,
                                                 .distance = tied->distance - user->distance});
        }
    }
}

Graph dependences_of_run(const Trace *trace)
{
    Users users = users_find(trace);
    Graph graph = dependences_start(trace);
    dependences_add_flow(trace, &graph);
    dependences_add_ties(trace, &users, &graph);
    dependences_add_memory(trace, false, &graph);
    graph_finish(&graph);
    users_free(&users);
    return graph;
}
