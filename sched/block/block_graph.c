#include "sched/block/block_graph.h"

#include "sched/code/red_zone.h"
#include "sched/code/speculation.h"
#include "sched/values/dependences.h"

#include <glib.h>

static void order(BlockGraph *dag, int from, int to, int latency)
{
    if (from != to)
        graph_add_edge(&dag->graph, (Edge){.from = from, .to = to, .latency = latency});
}

static bool needs_its_register(const BlockGraph *dag, int value)
{
    const Trace *trace = &dag->trace;
    const TraceValue *own = &trace->values.items[value];
    if (own->definer == ON_ENTRY || op_is_control(trace_op(trace, own->definer)) ||
        !registers_have(&trace->function->allocatable, own->reg))
        return true;
    for (const ValueUser *user = users_begin(&dag->users, value);
         user < users_end(&dag->users, value); user++)
        if (user->holds || trace_op(trace, user->op)->kind == OP_SYSTEM)
            return true;
    return false;
}

static void share_pin(const BlockGraph *dag, int op)
{
    for (int i = 0; i < trace_op(&dag->trace, op)->result_count; i++) {
        const ValueUse *tied = trace_tied_use(&dag->trace, op, i);
        bool *result = &dag->pinned[trace_result(&dag->trace, op, i)];
        if (tied && (*result || dag->pinned[tied->value]))
            *result = dag->pinned[tied->value] = true;
    }
}

static void pin_values(const BlockGraph *dag, bool rename)
{
    for (int value = 0; value < dag->trace.values.count; value++)
        dag->pinned[value] = !rename || needs_its_register(dag, value);
    // A pin spreads along a chain of tied values, in both directions.
    for (int op = 0; op < dag->trace.ops.count; op++)
        share_pin(dag, op);
    for (int op = dag->trace.ops.count - 1; op >= 0; op--)
        share_pin(dag, op);
}

static int deadline_at(const BlockGraph *dag, int block, int reg)
{
    const Landing *deadlines = dag->surroundings->deadlines;
    return deadlines ? deadlines[block].words[reg] : MAX_LATENCY;
}

// The words from a value's definer to the control op behind which it is live. The block does not
// wait on account of an unlikely exit: the wait is added on that edge instead.
static int hold_latency(const BlockGraph *dag, const TraceValue *value, int holder)
{
    const Op *op = trace_op(&dag->trace, holder);
    if (!op_has_target(op) ||
        (op->kind == OP_BRANCH &&
         op->probability < function_real(dag->trace.function, HEURISTIC_AWAITED_EXIT_CHANCE)))
        return 0;
    const int deadline = deadline_at(dag, op->target, value->reg);
    return MAX(0, graph_latency(&dag->graph, value->definer) - 1 - deadline);
}

static void wait_for_entry_value(const BlockGraph *dag, int value)
{
    const int pending = dag->surroundings->pending->words[dag->trace.values.items[value].reg];
    for (const ValueUser *user = users_begin(&dag->users, value);
         user < users_end(&dag->users, value); user++)
        if (!user->holds)
            dag->release[user->op] = MAX(dag->release[user->op], pending);
}

static void wait_for_result(BlockGraph *dag, int index)
{
    const TraceValue *value = &dag->trace.values.items[index];
    const int latency = graph_latency(&dag->graph, value->definer);
    bool is_held = false; // then later exits follow by the order of branches
    for (const ValueUser *user = users_begin(&dag->users, index);
         user < users_end(&dag->users, index); user++) {
        if (!user->holds) {
            order(dag, value->definer, user->op, latency);
        } else if (user->op < dag->trace.ops.count) {
            const int words = hold_latency(dag, value, user->op);
            if (!is_held || words > 0)
                order(dag, value->definer, user->op, words);
            is_held = true;
        } else if (dag->block->next != NO_BLOCK) {
            int *tail = &dag->tail[value->definer];
            *tail = MAX(*tail, latency - deadline_at(dag, dag->block->next, value->reg));
        }
    }
}

// The anti-dependences and the output dependence of a write to a pinned register.
static void order_overwrite(BlockGraph *dag, int op, int reg, int old)
{
    const int latency = graph_latency(&dag->graph, op);
    const int definer = trace_definer(&dag->trace, old);
    if (old != NO_VALUE)
        for (const ValueUser *user = users_begin(&dag->users, old);
             user < users_end(&dag->users, old); user++)
            order(dag, user->op, op, user->holds);
    if (definer == ON_ENTRY)
        dag->release[op] =
            MAX(dag->release[op], dag->surroundings->pending->words[reg] - latency + 1);
    else
        order(dag, definer, op, MAX(1, graph_latency(&dag->graph, definer) - latency + 1));
}

static void add_register_edges(BlockGraph *dag)
{
    const Trace *trace = &dag->trace;
    RegisterSet occupied = {0};
    int occupant[REGISTER_COUNT];
    for (int value = 0; value < trace->values.count; value++) {
        if (trace_definer(trace, value) != ON_ENTRY) {
            wait_for_result(dag, value);
            continue;
        }
        wait_for_entry_value(dag, value);
        registers_add(&occupied, trace->values.items[value].reg);
        occupant[trace->values.items[value].reg] = value;
    }
    for (int value = 0; value < trace->values.count; value++) {
        const int reg = trace->values.items[value].reg;
        if (trace_definer(trace, value) == ON_ENTRY || !dag->pinned[value])
            continue;
        order_overwrite(dag, trace_definer(trace, value), reg,
                        registers_have(&occupied, reg) ? occupant[reg] : NO_VALUE);
        registers_add(&occupied, reg);
        occupant[reg] = value;
    }
}

// Nothing may be in flight at the target of a call or a return.
static int latency_to_ending(const BlockGraph *dag, int op, OpKind ending)
{
    const Op *before = trace_op(&dag->trace, op);
    const int busy = graph_timing(&dag->graph, op)->busy;
    const int own_word = op_is_control(before) || (ending == OP_SYSTEM && op_is_access(before));
    if (ending == OP_CALL || ending == OP_LEAVE)
        return MAX(own_word, MAX(graph_latency(&dag->graph, op), busy) - 1);
    return own_word;
}

static void add_control_edges(BlockGraph *dag)
{
    const Op *ops = dag->block->ops.items;
    int branch = -1;
    int counter = -1;
    for (int op = 0; op < dag->block->ops.count; op++) {
        if (ops[op].kind == OP_COUNTER) {
            if (counter >= 0)
                order(dag, counter, op, 1);
            counter = op;
        }
        if (branch >= 0 && !op_is_speculable(&ops[op]) &&
            !load_can_be_speculative(dag->trace.function, &ops[op]))
            order(dag, branch, op, 1);
        if (ops[op].kind == OP_BRANCH) {
            for (int before = branch + 1; before < op; before++)
                if (op_has_effect(&ops[before]))
                    order(dag, before, op, 0);
            branch = op;
        } else if (op_is_control(&ops[op])) {
            for (int before = 0; before < op; before++)
                order(dag, before, op, latency_to_ending(dag, before, ops[op].kind));
        }
    }
}

// Accesses do not cross a change of sp that might hand their memory to another use: an alloca, or
// any change at all in a block that uses the red zone.
static void add_stack_edges(BlockGraph *dag)
{
    const Op *ops = dag->block->ops.items;
    bool uses_red_zone = false;
    for (int op = 0; op < dag->block->ops.count; op++)
        uses_red_zone |= op_uses_red_zone(&ops[op]);
    for (int op = 0; op < dag->block->ops.count; op++) {
        if (!op_writes(&ops[op], dag->trace.function->stack_pointer))
            continue;
        for (int other = 0; other < dag->block->ops.count; other++)
            if (op_is_access(&ops[other]) && (ops[op].kind != OP_ADD_IMMEDIATE || uses_red_zone))
                order(dag, MIN(op, other), MAX(op, other), other > op);
    }
}

BlockGraph block_graph_create(const Function *function, const Block *block,
                              const Surroundings *surroundings, bool rename)
{
    const int count = block->ops.count;
    BlockGraph dag = {.block = block,
                      .surroundings = surroundings,
                      .trace = trace_from_block(function, block),
                      .release = g_new0(int, count + 1),
                      .tail = g_new(int, count + 1)};
    dag.users = users_find(&dag.trace);
    dag.pinned = g_new(bool, dag.trace.values.count + 1);
    dag.graph = dependences_start(&dag.trace);
    for (int op = 0; op < count; op++)
        dag.tail[op] = 1;
    pin_values(&dag, rename);
    add_register_edges(&dag);
    dependences_add_ties(&dag.trace, &dag.users, &dag.graph);
    add_control_edges(&dag);
    add_stack_edges(&dag);
    dependences_add_memory(&dag.trace, false, &dag.graph);
    graph_finish(&dag.graph);
    return dag;
}

void block_graph_free(BlockGraph *dag)
{
    trace_free(&dag->trace);
    users_free(&dag->users);
    g_free(dag->pinned);
    g_free(dag->release);
    g_free(dag->tail);
    graph_free(&dag->graph);
}
