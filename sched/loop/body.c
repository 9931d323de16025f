#include "sched/loop/body.h"

#include "sched/code/liveness.h"

#include <glib.h>

static Operand on_entry(int reg)
{
    return (Operand){.op = INVARIANT, .reg = reg};
}

static Operand result_of(int op, int distance)
{
    return (Operand){.op = op, .distance = distance, .reg = NO_REGISTER};
}

static bool in_loop(const Body *body, int block)
{
    return block != NO_BLOCK && body->function->blocks.items[block].loop == body->loop;
}

static const char *check_op(const Function *function, const Op *op)
{
    if (op->kind == OP_CALL || op->kind == OP_SYSTEM)
        return "it makes a call";
    if (op->kind == OP_OPAQUE)
        return "it holds inline assembly";
    if (op->kind == OP_LEAVE)
        return "it holds an indirect jump";
    if (register_bit(op->result) & ~function->allocatable)
        return "it moves the stack pointer";
    return NULL;
}

// The values along the path. Until the carries are resolved, on_entry stands for a register's value
// at the top of an iteration.
typedef struct Walk {
    Operand registers[REGISTER_COUNT];
    Operand *slots; // by promotion; no operand while it is only in memory
} Walk;

// Returns whether the access has nothing left to do.
static bool promote_access(const Body *body, const Op *op, Walk *walk)
{
    for (int i = 0; op->access.slot != NO_SLOT && i < body->promotions->count; i++) {
        const Promotion *promotion = &body->promotions->items[i];
        Operand *held = &walk->slots[i];
        if (promotion->slot != op->access.slot)
            continue;
        if (op->kind == OP_STORE) {
            *held = walk->registers[op->sources[0]];
            return !promotion->keeps_stores;
        }
        if (held->op == INVARIANT && held->reg == NO_REGISTER) {
            *held = result_of(body->ops.count, 0);
            return false;
        }
        walk->registers[op->result] = *held;
        return true;
    }
    return false;
}

static void add_op(Body *body, const Op *op, Walk *walk)
{
    Operand *current = walk->registers;
    if (op->kind == OP_COPY) {
        current[op->result] = current[op->sources[0]];
        return;
    }
    if (promote_access(body, op, walk))
        return;
    OpInputs inputs = {.folded = NO_SOURCE};
    for (int i = 0; i < MAX_SOURCES; i++)
        inputs.of[i] =
            op->sources[i] == NO_REGISTER ? on_entry(NO_REGISTER) : current[op->sources[i]];
    if (op->result != NO_REGISTER)
        current[op->result] = result_of(body->ops.count, 0);
    ARRAY_PUSH(&body->ops, *op);
    ARRAY_PUSH(&body->inputs, inputs);
}

// Turns the branch just added so that taking it leaves the path. Returns where the path goes on.
static int add_exit(Body *body, int next, const Operand *current)
{
    const Function *function = body->function;
    Op *branch = &body->ops.items[body->ops.count - 1];
    if (in_loop(body, branch->target) && (!in_loop(body, next) || branch->probability > 0.5)) {
        const int taken = branch->target;
        op_invert_branch(branch, next);
        next = taken;
    }
    Exit exit = {.branch = body->ops.count - 1,
                 .rejoins = in_loop(body, branch->target),
                 .is_detour = function->blocks.items[branch->target].is_detour &&
                              in_loop(body, branch->target),
                 .live = function->blocks.items[branch->target].live_in & function->allocatable};
    for (int reg = 0; reg < REGISTER_COUNT; reg++)
        exit.values[reg] = exit.live & register_bit(reg) ? current[reg] : on_entry(NO_REGISTER);
    ARRAY_PUSH(&body->exits, exit);
    return next;
}

static const char *follow_path(Body *body, Walk *walk)
{
    const Function *function = body->function;
    const int header = function->loops.items[body->loop].header;
    int id = header;
    do {
        if (!in_loop(body, id) || body->blocks.count == function->blocks.count)
            return "its likeliest path does not come back to its start";
        ARRAY_PUSH(&body->blocks, id);
        const Block *block = &function->blocks.items[id];
        id = block->next;
        for (int i = 0; i < block->ops.count; i++) {
            const char *obstacle = check_op(function, &block->ops.items[i]);
            if (obstacle)
                return obstacle;
            add_op(body, &block->ops.items[i], walk);
            if (block->ops.items[i].kind == OP_BRANCH)
                id = add_exit(body, id, walk->registers);
        }
    } while (id != header);
    return body->exits.count == 0 ? "it never ends" : NULL;
}

static bool claim(Body *body, Operand value, int reg, Operand *resolved)
{
    for (int i = 0; i < body->carries.count; i++)
        if (body->carries.items[i].op == value.op &&
            body->carries.items[i].distance == value.distance)
            return false;
    resolved[reg] = value;
    value.reg = reg;
    ARRAY_PUSH(&body->carries, value);
    return true;
}

// A copy must stay if two registers end with one value but start with two, or if it is part of a
// ring of copies, or copies an invariant.
static void keep_copy(Body *body, int reg, Operand source, Operand *resolved)
{
    Op copy = op_create(OP_COPY, UNIT_ALU, body->loop);
    copy.name = "copy";
    copy.result = copy.sources[0] = reg;
    claim(body, result_of(body->ops.count, 1), reg, resolved);
    ARRAY_PUSH(&body->ops, copy);
    ARRAY_PUSH(&body->inputs,
               (OpInputs){.of = {source, on_entry(NO_REGISTER), on_entry(NO_REGISTER)},
                          .folded = NO_SOURCE});
}

static void resolve_carries(Body *body, const Operand *at_end, RegisterSet live, Operand *resolved)
{
    RegisterSet waiting = 0;
    for (int reg = 0; reg < REGISTER_COUNT; reg++)
        if (at_end[reg].op != INVARIANT || at_end[reg].reg != reg)
            waiting |= register_bit(reg);
    waiting &= live;
    while (waiting) {
        const RegisterSet before = waiting;
        for (RegisterSet rest = waiting; rest; rest &= rest - 1) {
            const int reg = register_set_first(rest);
            const Operand value =
                at_end[reg].op == INVARIANT ? resolved[at_end[reg].reg] : at_end[reg];
            if (value.op != INVARIANT &&
                claim(body, result_of(value.op, value.distance + 1), reg, resolved))
                waiting &= ~register_bit(reg);
        }
        if (waiting == before) {
            keep_copy(body, register_set_first(waiting), at_end[register_set_first(waiting)],
                      resolved);
            waiting &= waiting - 1;
        }
    }
}

static void resolve(Operand *operands, int count, const Operand *resolved)
{
    for (int i = 0; i < count; i++)
        if (operands[i].op == INVARIANT && operands[i].reg != NO_REGISTER)
            operands[i] = resolved[operands[i].reg];
}

const char *body_create(const Function *function, int loop, const PromotionArray *promotions,
                        Body *body)
{
    *body = (Body){.function = function, .loop = loop, .promotions = promotions};
    g_autofree Operand *slots = g_new(Operand, promotions->count + 1);
    Walk walk = {.slots = slots};
    Operand resolved[REGISTER_COUNT];
    for (int reg = 0; reg < REGISTER_COUNT; reg++)
        walk.registers[reg] = resolved[reg] = on_entry(reg);
    for (int i = 0; i < promotions->count; i++)
        slots[i] = on_entry(promotions->items[i].entry_load.result);
    const char *obstacle = follow_path(body, &walk);
    if (obstacle)
        return obstacle;

    RegisterSet live = function->blocks.items[body->blocks.items[0]].live_in;
    for (int i = 0; i < promotions->count; i++) {
        const int reg = promotions->items[i].entry_load.result;
        if (reg != NO_REGISTER)
            walk.registers[reg] = slots[i];
        live |= register_bit(reg);
    }
    resolve_carries(body, walk.registers, live, resolved);
    for (int op = 0; op < body->ops.count; op++)
        resolve(body->inputs.items[op].of, MAX_SOURCES, resolved);
    for (int i = 0; i < body->exits.count; i++)
        resolve(body->exits.items[i].values, REGISTER_COUNT, resolved);
    return NULL;
}

Body body_copy(const Body *body)
{
    Body copy = *body;
    copy.blocks.items = g_memdup2(body->blocks.items, sizeof(int) * body->blocks.capacity);
    copy.ops.items = g_memdup2(body->ops.items, sizeof(Op) * body->ops.capacity);
    copy.inputs.items = g_memdup2(body->inputs.items, sizeof(OpInputs) * body->inputs.capacity);
    copy.exits.items = g_memdup2(body->exits.items, sizeof(Exit) * body->exits.capacity);
    copy.carries.items = g_memdup2(body->carries.items, sizeof(Carry) * body->carries.capacity);
    return copy;
}

void body_free(Body *body)
{
    ARRAY_FREE(&body->blocks);
    ARRAY_FREE(&body->ops);
    ARRAY_FREE(&body->inputs);
    ARRAY_FREE(&body->exits);
    ARRAY_FREE(&body->carries);
}

static RegisterSet invariants_among(const Operand *operands, int count)
{
    RegisterSet found = 0;
    for (int i = 0; i < count; i++)
        if (operands[i].op == INVARIANT)
            found |= register_bit(operands[i].reg);
    return found;
}

RegisterSet body_invariants(const Body *body)
{
    RegisterSet read = 0;
    for (int op = 0; op < body->ops.count; op++)
        read |= invariants_among(body->inputs.items[op].of, MAX_SOURCES);
    return read & body->function->allocatable;
}

RegisterSet body_bystanders(const Body *body)
{
    RegisterSet needed = 0;
    for (int i = 0; i < body->exits.count; i++)
        needed |= invariants_among(body->exits.items[i].values, REGISTER_COUNT);
    return needed & body->function->allocatable & ~body_invariants(body);
}

static double probability_of_none(const Body *body, bool only_rejoining)
{
    double probability = 1;
    for (int i = 0; i < body->exits.count; i++)
        if (body->exits.items[i].rejoins || !only_rejoining)
            probability *= 1 - body->ops.items[body->exits.items[i].branch].probability;
    return probability;
}

double body_continue_probability(const Body *body)
{
    return probability_of_none(body, false);
}

double body_rejoin_probability(const Body *body)
{
    return 1 - probability_of_none(body, true);
}
