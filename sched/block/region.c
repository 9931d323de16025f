#include "sched/block/region.h"

#include "sched/code/liveness.h"
#include "sched/code/memory.h"

#include <glib.h>

// A less likely exit does not hold up the block for the sake of its latencies.
static const double least_likely_exit = 0.3;

static const UnitTiming *timing_of(const Region *region, int op)
{
    return graph_timing(&region->graph, op);
}

static void order(Region *region, int from, int to, int latency)
{
    if (from != to)
        graph_add_edge(&region->graph, (Edge){.from = from, .to = to, .latency = latency});
}

static void add_use(Region *region, int value, int op, bool held)
{
    Value *used = &region->values[value];
    const Use *last = used->uses.count > 0 ? &used->uses.items[used->uses.count - 1] : NULL;
    if (!last || last->op != op || last->held != held)
        ARRAY_PUSH(&used->uses, (Use){op, held});
    used->pinned |= held || region->block->ops.items[op].kind == OP_SYSTEM;
}

static void find_values(Region *region, bool rename)
{
    const Function *function = region->function;
    const Block *block = region->block;
    int current[REGISTER_COUNT];
    for (int reg = 0; reg < REGISTER_COUNT; reg++) {
        region->values[reg] = (Value){.definer = FROM_OUTSIDE, .reg = reg, .pinned = true};
        current[reg] = reg;
    }
    for (int i = 0; i < block->ops.count; i++) {
        const Op *op = &block->ops.items[i];
        for (int source = 0; source < MAX_SOURCES; source++) {
            const int reg = op->sources[source];
            region->operands[i][source] = reg == NO_REGISTER ? NO_VALUE : current[reg];
            if (reg != NO_REGISTER)
                add_use(region, current[reg], i, false);
        }
        region->values[REGISTER_COUNT + i] =
            (Value){.definer = i,
                    .reg = op->result,
                    .pinned = !rename || op_is_control(op) ||
                              !(function->allocatable & register_bit(op->result))};
        if (op->result != NO_REGISTER)
            current[op->result] = REGISTER_COUNT + i;
        for (RegisterSet live = op_is_control(op) ? liveness_behind(function, block, op) : 0; live;
             live &= live - 1)
            add_use(region, current[register_set_first(live)], i, true);
    }
    const Op *last = block_terminator(block);
    for (RegisterSet live = !last || last->kind == OP_BRANCH ? liveness_at_end(function, block) : 0;
         live; live &= live - 1) {
        Value *value = &region->values[current[register_set_first(live)]];
        value->pinned = value->live_at_end = true;
    }
}

static int deadline_at(const Region *region, int block, int reg)
{
    const Landing *deadlines = region->surroundings->deadlines;
    return deadlines ? deadlines[block].words[reg] : MAX_LATENCY;
}

// The words from a value's definer to the op behind which it is live.
static int hold_latency(const Region *region, const Value *value, int holder)
{
    const Op *op = &region->block->ops.items[holder];
    if (!op_has_target(op) || (op->kind == OP_BRANCH && op->probability < least_likely_exit))
        return 0;
    const int deadline = deadline_at(region, op->target, value->reg);
    return MAX(0, timing_of(region, value->definer)->latency - 1 - deadline);
}

static void add_value_edges(Region *region)
{
    const Landing *pending = &region->surroundings->pending;
    for (int i = 0; i < region->value_count; i++) {
        const Value *value = &region->values[i];
        bool held = false;
        for (const Use *use = value->uses.items; use && use < value->uses.items + value->uses.count;
             use++) {
            if (value->definer == FROM_OUTSIDE && !use->held)
                region->release[use->op] =
                    MAX(region->release[use->op], pending->words[value->reg]);
            if (value->definer == FROM_OUTSIDE)
                continue;
            const int latency = use->held ? hold_latency(region, value, use->op)
                                          : timing_of(region, value->definer)->latency;
            if (!use->held || !held || latency > 0)
                order(region, value->definer, use->op, latency);
            held |= use->held;
        }
        if (value->live_at_end && value->definer != FROM_OUTSIDE && region->block->next != NO_BLOCK)
            region->tail[value->definer] =
                MAX(1, timing_of(region, value->definer)->latency -
                           deadline_at(region, region->block->next, value->reg));
    }
}

static void add_reuse_edges(Region *region)
{
    int occupant[REGISTER_COUNT];
    for (int reg = 0; reg < REGISTER_COUNT; reg++)
        occupant[reg] = reg;
    for (int op = 0; op < region->block->ops.count; op++) {
        const Value *value = &region->values[REGISTER_COUNT + op];
        if (value->reg == NO_REGISTER || !value->pinned)
            continue;
        const Value *old = &region->values[occupant[value->reg]];
        const int latency = timing_of(region, op)->latency;
        for (int i = 0; i < old->uses.count; i++)
            order(region, old->uses.items[i].op, op, old->uses.items[i].held);
        if (old->definer == FROM_OUTSIDE)
            region->release[op] = MAX(
                region->release[op], region->surroundings->pending.words[value->reg] - latency + 1);
        else
            order(region, old->definer, op,
                  MAX(1, timing_of(region, old->definer)->latency - latency + 1));
        occupant[value->reg] = REGISTER_COUNT + op;
    }
}

static int latency_to_ending(const Region *region, int op, OpKind ending)
{
    const Op *before = &region->block->ops.items[op];
    const UnitTiming *timing = timing_of(region, op);
    const int own_word = op_is_control(before) || (ending == OP_SYSTEM && op_is_access(before));
    if (ending == OP_CALL || ending == OP_LEAVE)
        return MAX(own_word, MAX(timing->latency, timing->busy) - 1);
    return own_word;
}

static void add_control_edges(Region *region)
{
    const Op *ops = region->block->ops.items;
    int branch = -1;
    for (int op = 0; op < region->block->ops.count; op++) {
        if (branch >= 0 && !op_is_speculable(&ops[op]))
            order(region, branch, op, 1);
        if (ops[op].kind == OP_BRANCH) {
            for (int before = branch + 1; before < op; before++)
                if (op_has_effect(&ops[before]))
                    order(region, before, op, 0);
            branch = op;
        } else if (op_is_control(&ops[op])) {
            for (int before = 0; before < op; before++)
                order(region, before, op, latency_to_ending(region, before, ops[op].kind));
        }
    }
}

// Memory that sp moves over may be part of the frame on one side, and allocated anew or used as the
// red zone on the other.
static void add_stack_edges(Region *region)
{
    const Op *ops = region->block->ops.items;
    bool uses_red_zone = false;
    for (int op = 0; op < region->block->ops.count; op++)
        uses_red_zone |= op_is_access(&ops[op]) && ops[op].origin == NO_ORIGIN;
    for (int op = 0; op < region->block->ops.count; op++) {
        if (ops[op].result != region->function->stack_pointer)
            continue;
        for (int other = 0; other < region->block->ops.count; other++)
            if (op_is_access(&ops[other]) && (ops[op].kind != OP_ADD_IMMEDIATE || uses_red_zone))
                order(region, MIN(op, other), MAX(op, other), other > op);
    }
}

static void add_memory_edges(Region *region)
{
    const OpArray *ops = &region->block->ops;
    g_autofree Affine *values = g_new(Affine, region->value_count);
    g_autofree AffineSources *sources = g_new(AffineSources, ops->count + 1);
    for (int value = 0; value < region->value_count; value++)
        values[value] = (Affine){.root = value};
    for (int op = 0; op < ops->count; op++) {
        for (int i = 0; i < MAX_SOURCES; i++)
            sources[op].of[i] = region->operands[op][i] == NO_VALUE
                                    ? affine_zero()
                                    : values[region->operands[op][i]];
        if (ops->items[op].kind == OP_COPY || ops->items[op].kind == OP_ADD_IMMEDIATE) {
            values[REGISTER_COUNT + op] = sources[op].of[0];
            values[REGISTER_COUNT + op].offset += ops->items[op].immediate;
        }
    }
    memory_add_edges(region->function, ops->items, sources, false, &region->graph);
}

Region region_create(const Function *function, const Block *block, const Surroundings *surroundings,
                     bool rename)
{
    const int count = block->ops.count;
    Region region = {.function = function,
                     .block = block,
                     .surroundings = surroundings,
                     .value_count = REGISTER_COUNT + count,
                     .values = g_new0(Value, REGISTER_COUNT + count),
                     .operands = g_malloc_n(count + 1, sizeof(int[MAX_SOURCES])),
                     .graph.machine = function->machine,
                     .release = g_new0(int, count + 1),
                     .tail = g_new(int, count + 1)};
    for (int i = 0; i < count; i++) {
        const Op *op = &block->ops.items[i];
        graph_add_op(&region.graph, NULL, op->unit, register_file(op->result));
        region.tail[i] = 1;
    }
    find_values(&region, rename);
    add_value_edges(&region);
    add_reuse_edges(&region);
    add_control_edges(&region);
    add_stack_edges(&region);
    add_memory_edges(&region);
    graph_finish(&region.graph);
    return region;
}

void region_free(Region *region)
{
    for (int value = 0; value < region->value_count; value++)
        ARRAY_FREE(&region->values[value].uses);
    g_free(region->values);
    g_free(region->operands);
    g_free(region->release);
    g_free(region->tail);
    graph_free(&region->graph);
}
