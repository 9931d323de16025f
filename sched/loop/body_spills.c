// Values of a loop's body that wait in the red zone, or are made a second time.
#include "sched/loop/body.h"

#include <glib.h>

enum { LEAST_RELOAD_REACH = 6, RELOADS_PER_ITERATION = 8 };

static const Operand no_operand = {.op = INVARIANT, .reg = NO_REGISTER};

static int append_op(Body *body, Op op, OpInputs inputs)
{
    ARRAY_PUSH(&body->ops, op);
    ARRAY_PUSH(&body->inputs, inputs);
    return body->ops.count - 1;
}

static Operand stack_operand(const Body *body)
{
    return (Operand){.op = INVARIANT, .reg = body->function->stack_pointer};
}

static int append_reload(Body *body, int reg, int offset)
{
    return append_op(
        body, red_zone_access(body->function, OP_LOAD, reg, offset, body->loop),
        (OpInputs){.of = {stack_operand(body), no_operand, no_operand}, .folded = NO_SOURCE});
}

// The ops after a reload that share it.
static int reload_reach(const Body *body)
{
    return MAX(LEAST_RELOAD_REACH, body->ops.count / RELOADS_PER_ITERATION);
}

static bool is_invariant(Operand operand, int reg)
{
    return operand.op == INVARIANT && operand.reg == reg;
}

int body_reloads(const Body *body, int reg)
{
    const int reach = reload_reach(body);
    int reloads = 0;
    for (int op = 0, last_reload = -reach; op < body->ops.count; op++) {
        for (int i = 0; i < MAX_SOURCES; i++) {
            if (is_invariant(body->inputs.items[op].of[i], reg) && op - last_reload >= reach) {
                last_reload = op;
                reloads++;
            }
        }
    }
    return reloads;
}

void body_save_invariant(Body *body, int reg)
{
    const int offset = red_zone_take(body->function, register_file(reg), &body->saved_bytes);
    body->saved |= register_bit(reg);
    body->saved_offset[reg] = offset;

    const int reach = reload_reach(body);
    IntArray order = {0};
    for (int op = 0, count = body->ops.count, last_reload = -reach; op < count; op++) {
        for (int i = 0; i < MAX_SOURCES; i++) {
            if (!is_invariant(body->inputs.items[op].of[i], reg))
                continue;
            if (op - last_reload >= reach) {
                last_reload = op;
                ARRAY_PUSH(&order, append_reload(body, reg, offset));
            }
            body->inputs.items[op].of[i] = (Operand){.op = body->ops.count - 1, .reg = NO_REGISTER};
        }
        ARRAY_PUSH(&order, op);
    }
    body_reorder(body, &order);
    ARRAY_FREE(&order);
}

static bool stores_to_slot(const Body *body, int slot)
{
    for (int op = 0; op < body->ops.count; op++)
        if (body->ops.items[op].kind == OP_STORE && body->ops.items[op].access.slot == slot)
            return true;
    return false;
}

// A constant, one of the body's own reloads, or one from a slot that does not change.
static bool can_repeat(const Body *body, const Op *op)
{
    if (op->kind != OP_LOAD)
        return op->kind == OP_COMPUTE && !op_reads(op);
    return op->origin == NO_ORIGIN ||
           (op->access.slot != NO_SLOT && !(op_reads(op) & body->function->allocatable) &&
            !stores_to_slot(body, op->access.slot));
}

int body_split_cost(const Body *body, int op)
{
    return can_repeat(body, &body->ops.items[op]) || body->inputs.items[op].home != NO_HOME ? 1 : 2;
}

static void redirect(Operand *operands, int count, bool is_late, int from, int to)
{
    for (Operand *operand = operands; operand < operands + count; operand++)
        if (operand->op == from && (is_late || operand->distance > 0))
            operand->op = to;
}

static int append_spill(Body *body, int op)
{
    const int reg = body->ops.items[op].result;
    const int home = body->inputs.items[op].home =
        red_zone_take(body->function, register_file(reg), &body->saved_bytes);
    const Operand value = {.op = op, .reg = NO_REGISTER};
    return append_op(
        body, red_zone_access(body->function, OP_STORE, reg, home, body->loop),
        (OpInputs){.of = {value, stack_operand(body), no_operand}, .folded = NO_SOURCE});
}

void body_split_value(Body *body, int op, int user)
{
    const int count = body->ops.count;
    const Op definer = body->ops.items[op];
    const int spill = body_split_cost(body, op) > 1 ? append_spill(body, op) : -1;
    const int again = can_repeat(body, &definer)
                          ? append_op(body, definer, body->inputs.items[op])
                          : append_reload(body, definer.result, body->inputs.items[op].home);
    for (int other = 0; other < count; other++)
        redirect(body->inputs.items[other].of, MAX_SOURCES, other >= user, op, again);
    for (Exit *exit = body->exits.items; exit < body->exits.items + body->exits.count; exit++)
        redirect(exit->values, REGISTER_COUNT, exit->branch >= user, op, again);
    redirect(body->carries.items, body->carries.count, true, op, again);

    IntArray order = {0};
    for (int other = 0; other <= count; other++) {
        if (other == user)
            ARRAY_PUSH(&order, again);
        if (other < count)
            ARRAY_PUSH(&order, other);
        if (other == op && spill >= 0)
            ARRAY_PUSH(&order, spill);
    }
    body_reorder(body, &order);
    ARRAY_FREE(&order);
    body_remove_dead_ops(body);
}
