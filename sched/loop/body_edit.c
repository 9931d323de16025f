// Rewrites of a loop's body that leave its meaning alone.
#include "sched/loop/body.h"

#include <glib.h>

enum {
    FOLDING_MARGIN = 6, // iterations that a folded offset has room for, each way
    REMOVED = -2,
};

static void renumber(Operand *operands, int count, const int *new_index)
{
    for (int i = 0; i < count; i++)
        if (operands[i].op != INVARIANT)
            operands[i].op = new_index[operands[i].op];
}

void body_reorder(Body *body, const IntArray *order)
{
    g_autofree int *new_index = g_new(int, body->ops.count);
    g_autofree Op *ops = g_memdup2(body->ops.items, sizeof(Op) * body->ops.count);
    g_autofree OpInputs *inputs = g_memdup2(body->inputs.items, sizeof(OpInputs) * body->ops.count);
    for (int op = 0; op < body->ops.count; op++)
        new_index[op] = REMOVED;
    for (int i = 0; i < order->count; i++)
        new_index[order->items[i]] = i;
    body->ops.count = body->inputs.count = order->count;
    for (int i = 0; i < order->count; i++) {
        body->ops.items[i] = ops[order->items[i]];
        body->inputs.items[i] = inputs[order->items[i]];
        renumber(body->inputs.items[i].of, MAX_SOURCES, new_index);
    }
    for (Exit *exit = body->exits.items; exit < body->exits.items + body->exits.count; exit++) {
        exit->branch = new_index[exit->branch];
        renumber(exit->values, REGISTER_COUNT, new_index);
    }
    renumber(body->carries.items, body->carries.count, new_index);
    int kept = 0;
    for (int i = 0; i < body->carries.count; i++)
        if (body->carries.items[i].op != REMOVED)
            body->carries.items[kept++] = body->carries.items[i];
    body->carries.count = kept;
}

static void need(const Operand *operands, int count, IntArray *stack)
{
    for (int i = 0; i < count; i++)
        if (operands[i].op != INVARIANT)
            ARRAY_PUSH(stack, operands[i].op);
}

void body_remove_dead_ops(Body *body)
{
    g_autofree bool *needed = g_new0(bool, body->ops.count);
    IntArray ops = {0};
    for (int op = 0; op < body->ops.count; op++)
        if (op_has_effect(&body->ops.items[op]))
            ARRAY_PUSH(&ops, op);
    for (int i = 0; i < body->exits.count; i++)
        need(body->exits.items[i].values, REGISTER_COUNT, &ops);
    while (ops.count > 0) {
        const int op = ARRAY_POP(&ops);
        if (!needed[op])
            need(body->inputs.items[op].of, MAX_SOURCES, &ops);
        needed[op] = true;
    }
    for (int op = 0; op < body->ops.count; op++)
        if (needed[op])
            ARRAY_PUSH(&ops, op);
    body_reorder(body, &ops);
    ARRAY_FREE(&ops);
}

bool body_is_induction(const Body *body, int op)
{
    const Operand *source = &body->inputs.items[op].of[0];
    return body->ops.items[op].kind == OP_ADD_IMMEDIATE && source->op == op &&
           source->distance == 1;
}

// Follows additions of constants back through the iteration, as far as an induction.
static Operand peel_additions(const Body *body, Operand value, int64_t *total)
{
    while (value.op != INVARIANT && value.distance == 0 &&
           body->ops.items[value.op].kind == OP_ADD_IMMEDIATE &&
           !body_is_induction(body, value.op)) {
        *total += body->ops.items[value.op].immediate;
        value = body->inputs.items[value.op].of[0];
    }
    return value;
}

// A pointer that is stepped in parts becomes one that is stepped at once.
static void join_steps(Body *body, int index)
{
    Op *op = &body->ops.items[index];
    int64_t total = op->immediate;
    const Operand root = peel_additions(body, body->inputs.items[index].of[0], &total);
    if (root.op == index && root.distance == 1 && immediate_fits(total, op->immediate_bits)) {
        op->immediate = (int)total;
        body->inputs.items[index].of[0] = root;
    }
}

static void fold_into(Body *body, int index, int source)
{
    Op *op = &body->ops.items[index];
    int64_t total = op->immediate;
    const Operand root = peel_additions(body, body->inputs.items[index].of[source], &total);
    if (root.op == INVARIANT || !body_is_induction(body, root.op))
        return;
    const int64_t margin = (int64_t)FOLDING_MARGIN * abs(body->ops.items[root.op].immediate);
    if (!immediate_fits(total - margin, op->immediate_bits) ||
        !immediate_fits(total + margin, op->immediate_bits))
        return;
    op->immediate = (int)total;
    body->inputs.items[index].of[source] = root;
    // With a longer latency there would be words in which no value of the induction can be read.
    if (body->function->machine.units[UNIT_ALU].latency == 1)
        body->inputs.items[index].folded = source;
}

void body_fold_inductions(Body *body)
{
    for (int op = 0; op < body->ops.count; op++)
        if (body->ops.items[op].kind == OP_ADD_IMMEDIATE)
            join_steps(body, op);
    for (int index = 0; index < body->ops.count; index++) {
        const Op *op = &body->ops.items[index];
        if (op_is_access(op) && op->access.base != NO_SOURCE)
            fold_into(body, index, op->access.base);
        else if (op->kind == OP_ADD_IMMEDIATE && !body_is_induction(body, index))
            fold_into(body, index, 0);
    }
}
