#include "sched/block/landing.h"

#include <glib.h>

Landing landing_uniform(int words)
{
    Landing landing;
    memset(landing.words, words, sizeof landing.words);
    return landing;
}

Landing landing_expected(const Block *block)
{
    Landing pending = landing_uniform(0);
    for (int i = 0; i < block->late.count; i++) {
        uint8_t *words = &pending.words[block->late.items[i].reg];
        *words = (uint8_t)MAX(*words, block->late.items[i].words);
    }
    return pending;
}

static void lower(Landing *deadlines, int resource, int words)
{
    if (resource != NO_REGISTER && words < deadlines->words[resource])
        deadlines->words[resource] = (uint8_t)words;
}

// `rotation`, which may be NULL, comes between the two.
static void lower_to_successor(Landing *deadlines, const Landing *successor, int words,
                               const Rotation *rotation)
{
    Landing rotated;
    if (rotation) {
        rotated = *successor;
        const RegisterSet moved = rotation_registers(rotation);
        FOR_EACH_REGISTER (reg, &moved)
            rotated.words[reg] = successor->words[rotation_target(rotation, reg)];
        for (int i = 0; i < rotation->stages.count; i++)
            lower(deadlines, register_of(FILE_SCALAR, rotation->stages.numbers[i]), words - 1);
        successor = &rotated;
    }
    const uint8_t delay = (uint8_t)MIN(words, MAX_LATENCY);
    for (int resource = 0; resource < RESOURCE_COUNT; resource++)
        deadlines->words[resource] =
            MIN(deadlines->words[resource], (uint8_t)(delay + successor->words[resource]));
}

Landing landing_deadlines(const Function *function, const Block *block, const Landing *deadlines)
{
    const Landing at_once = landing_uniform(0);
    Landing own = landing_uniform(MAX_LATENCY);
    for (int i = 0; i < block->ops.count && block->ops.items[i].word < MAX_LATENCY; i++) {
        const Op *op = &block->ops.items[i];
        if (op->kind == OP_OPAQUE)
            return at_once;
        for (int read = 0; read < op_read_count(op); read++)
            lower(&own, op_read(op, read), op->word);
        for (int result = 0; result < op->result_count; result++)
            lower(&own, op->results[result],
                  op->word + op_result_latency(op, result, &function->machine) - 1);
        if (!op_is_counted_branch(op))
            lower(&own, landing_unit_resource(op->unit, op->slot), op->word);
        if (op_has_target(op))
            lower_to_successor(&own, &deadlines[op->target], op->word + 1,
                               block_rotation_at(block, op));
        else if (op->kind == OP_CALL || op->kind == OP_LEAVE)
            lower_to_successor(&own, &at_once, op->word + 1, NULL);
    }
    if (block->next != NO_BLOCK)
        lower_to_successor(&own, &deadlines[block->next], block->words, block->rotation);
    return own;
}

static void add_pending_after(const Function *function, const Block *block, int words,
                              Landing *pending)
{
    const Rotation *rotation = words == block->words ? block->rotation : NULL;
    for (int i = 0; i < block->ops.count && block->ops.items[i].word < words; i++) {
        const Op *op = &block->ops.items[i];
        if (op_is_counted_branch(op))
            continue;
        const UnitTiming *timing = &function->machine.units[op->unit];
        uint8_t *unit = &pending->words[landing_unit_resource(op->unit, op->slot)];
        *unit = (uint8_t)MAX(*unit, op->word + timing->busy - words);
        for (int result = 0; result < op->result_count; result++) {
            uint8_t *reg = &pending->words[rotation_target(rotation, op->results[result])];
            *reg = (uint8_t)MAX(*reg, op->word + op_result_latency(op, result, &function->machine) -
                                          words);
        }
    }
}

void landing_pass_through(const Function *function, const Block *block, Landing *pending)
{
    const Landing before = *pending;
    for (int resource = 0; resource < RESOURCE_COUNT; resource++)
        pending->words[resource < REGISTER_COUNT ? rotation_target(block->rotation, resource)
                                                 : resource] =
            (uint8_t)MAX(0, before.words[resource] - block->words);
    add_pending_after(function, block, block->words, pending);
}

void landing_add_pending(const Function *function, const Block *block, int successor,
                         Landing *pending)
{
    for (int i = 0; i < block->ops.count; i++)
        if (op_has_target(&block->ops.items[i]) && block->ops.items[i].target == successor)
            add_pending_after(function, block, block->ops.items[i].word + 1, pending);
    if (block->next == successor)
        add_pending_after(function, block, block->words, pending);
}
