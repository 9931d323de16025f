// The dependences of a loop's body. Registers add none but the flow of values, since modulo
// variable expansion removes the anti-dependences afterwards.
//
// An exit holds back only the later ops that cannot be speculated. The earlier ones may sink below
// it, because its epilogue finishes them. The branch to a detour holds back even less: neither the
// loads that are made whichever way it goes, nor the branches that end the loop.
#include "sched/code/red_zone.h"
#include "sched/loop/body.h"
#include "sched/loop/counted_exit.h"
#include "sched/values/dependences.h"

static bool leads_to_detour(const Body *body, const Op *branch)
{
    const Function *function = body->trace.function;
    const Block *target = &function->blocks.items[branch->target];
    return loop_path_stays_in_loop(function, body->path, branch->target) ? target->is_detour
                                                                         : target->follows_handover;
}

// Orders `op` after the nearest of `exits` before it, if need be in the iteration before.
static void order_after_exit(const IntArray *exits, int op, Graph *graph)
{
    int before = exits->count - 1;
    while (before >= 0 && exits->items[before] >= op)
        before--;
    if (exits->count == 0 || (before < 0 && exits->items[exits->count - 1] == op))
        return;
    graph_add_edge(graph, (Edge){.from = exits->items[before >= 0 ? before : exits->count - 1],
                                 .to = op,
                                 .latency = 1,
                                 .distance = before < 0});
}

static void add_control_edges(const Body *body, Graph *graph)
{
    const Trace *trace = &body->trace;
    IntArray detours = {0};
    IntArray exits = {0}; // the others
    bool has_certain_loads = false;
    for (int index = 0; index < trace->ops.count; index++) {
        const Op *op = trace_op(trace, index);
        has_certain_loads |= op->memory.certain;
        if (op->kind == OP_BRANCH) {
            IntArray *kind = leads_to_detour(body, op) ? &detours : &exits;
            ARRAY_PUSH(kind, index);
        }
    }
    for (int index = 0; index < trace->ops.count; index++) {
        const Op *op = trace_op(trace, index);
        // No code behind an exit reads the body's own spills.
        if (op_is_speculable(op) || op_uses_red_zone(op))
            continue;
        order_after_exit(&exits, index, graph);
        const bool passes_detours = op->kind == OP_BRANCH && !leads_to_detour(body, op)
                                        ? has_certain_loads
                                        : op->memory.certain && !op_has_effect(op);
        if (!passes_detours)
            order_after_exit(&detours, index, graph);
    }
    ARRAY_FREE(&detours);
    ARRAY_FREE(&exits);
}

Graph body_graph(const Body *whole)
{
    Body scheduled = *whole;
    scheduled.trace.ops.count -= counted_exit_is_free(whole);
    const Body *body = &scheduled;
    const Trace *trace = &body->trace;
    Graph graph = dependences_start(trace);
    for (int op = 0; body->least_ii == 0 && op < graph.ops.count; op++)
        graph_confine(&graph, op, 0);
    Users users = users_find(trace);
    dependences_add_flow(trace, &graph);
    dependences_add_ties(trace, &users, &graph);
    add_control_edges(body, &graph);
    dependences_add_memory(trace, true, &graph);
    users_free(&users);
    const RegisterSet usable = registers_minus(trace->function->allocatable, body_invariants(body));
    graph.has_room = true;
    for (RegisterFile file = 0; file < MAX_REGISTER_FILES; file++)
        graph.room[file] = registers_count(&usable, file);
    graph_finish(&graph);
    return graph;
}
