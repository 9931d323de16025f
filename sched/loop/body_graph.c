// The dependences of a loop's body. Registers add none but the flow of values.
//
// An exit holds back only the later ops that cannot be speculated. The earlier ones may sink below
// it, as its epilogue finishes them. The branch to a detour does not even hold back the loads that
// are certain to be made either way, nor the other branches.
#include "sched/code/memory.h"
#include "sched/loop/body.h"

#include <glib.h>

static void add_value_edges(const Body *body, Graph *graph)
{
    for (int op = 0; op < body->ops.count; op++) {
        const OpInputs *inputs = &body->inputs.items[op];
        for (int i = 0; i < MAX_SOURCES; i++) {
            const Operand *source = &inputs->of[i];
            if (source->op != INVARIANT && i != inputs->folded)
                graph_add_edge(graph,
                               (Edge){source->op, op, graph_timing(graph, source->op)->latency,
                                      source->distance, true});
        }
    }
    for (const Exit *exit = body->exits.items; exit < body->exits.items + body->exits.count; exit++)
        for (const Operand *value = exit->values; value < exit->values + REGISTER_COUNT; value++)
            if (value->op != INVARIANT)
                ARRAY_PUSH(&graph->holds, (Hold){value->op, exit->branch, value->distance});
}

// Orders `op` after the nearest exit before it, if need be in the iteration before, of those that
// are or are not detours.
static void order_after_exit(const Body *body, int op, bool is_detour, Graph *graph)
{
    int before = -1;
    int last = -1;
    for (const Exit *exit = body->exits.items; exit < body->exits.items + body->exits.count;
         exit++) {
        if (exit->is_detour == is_detour)
            last = exit->branch;
        if (last < op)
            before = last;
    }
    if (last >= 0 && (before >= 0 || last != op))
        graph_add_edge(graph, (Edge){before >= 0 ? before : last, op, 1, before < 0, false});
}

static void add_control_edges(const Body *body, Graph *graph)
{
    bool runs_ahead = false;
    for (int op = 0; op < body->ops.count; op++)
        runs_ahead |= body->ops.items[op].access.certain;
    const Exit *exit = body->exits.items;
    for (int index = 0; index < body->ops.count; index++) {
        const Op *op = &body->ops.items[index];
        const bool leaves = op->kind == OP_BRANCH && !exit++->is_detour;
        // No code behind an exit reads the body's own spills.
        if (op_is_speculable(op) || (op->kind == OP_STORE && op->origin == NO_ORIGIN))
            continue;
        order_after_exit(body, index, false, graph);
        if (leaves ? !runs_ahead : !op->access.certain || op_has_effect(op))
            order_after_exit(body, index, true, graph);
    }
}

static Affine affine_of(const Body *body, const Affine *results, Operand operand)
{
    if (operand.op == INVARIANT)
        return operand.reg == NO_REGISTER ? affine_zero()
                                          : (Affine){.root = -1 - operand.reg, .regular = true};
    if (body_is_induction(body, operand.op)) {
        const uint32_t step = (uint32_t)body->ops.items[operand.op].immediate;
        return (Affine){operand.op, -(uint32_t)operand.distance * step, true, step};
    }
    if (operand.distance == 0)
        return results[operand.op];
    return (Affine){.root = operand.op + operand.distance * body->ops.count};
}

static void add_memory_edges(const Body *body, Graph *graph)
{
    g_autofree Affine *results = g_new(Affine, body->ops.count);
    g_autofree AffineSources *sources = g_new(AffineSources, body->ops.count);
    for (int op = 0; op < body->ops.count; op++) {
        for (int i = 0; i < MAX_SOURCES; i++)
            sources[op].of[i] = affine_of(body, results, body->inputs.items[op].of[i]);
        results[op] = (Affine){.root = op};
        if (body->ops.items[op].kind == OP_ADD_IMMEDIATE) {
            results[op] = sources[op].of[0];
            results[op].offset += body->ops.items[op].immediate;
        }
    }
    memory_add_edges(body->function, body->ops.items, sources, true, graph);
}

Graph body_graph(const Body *body)
{
    Graph graph = {.machine = body->function->machine};
    for (const Op *op = body->ops.items; op < body->ops.items + body->ops.count; op++)
        graph_add_op(&graph, op->name, op->unit, register_file(op->result));
    add_value_edges(body, &graph);
    add_control_edges(body, &graph);
    add_memory_edges(body, &graph);
    graph_finish(&graph);
    return graph;
}
