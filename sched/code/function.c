#include "sched/code/function.h"

#include <glib.h>

const ImplicitRegisters *function_keep_implicit(Function *function,
                                                const ImplicitRegisters *implicit)
{
    ImplicitRegisters *kept = g_memdup2(implicit, sizeof *implicit);
    ARRAY_PUSH(&function->implicit, kept);
    return kept;
}

const Rotation *function_keep_rotation(Function *function, const Rotation *rotation)
{
    Rotation *kept = g_memdup2(rotation, sizeof *rotation);
    ARRAY_PUSH(&function->rotations, kept);
    return kept;
}

int function_add_block(Function *function, double frequency, int loop)
{
    ARRAY_PUSH(
        &function->blocks,
        (Block){.origin = NO_ORIGIN, .next = NO_BLOCK, .frequency = frequency, .loop = loop});
    return function->blocks.count - 1;
}

int function_position(const Function *function, int block)
{
    int position = 0;
    while (function->layout.items[position] != block)
        position++;
    return position;
}

void function_insert_in_layout(Function *function, int position, int block)
{
    ARRAY_PUSH(&function->layout, block);
    int *layout = function->layout.items;
    memmove(layout + position + 1, layout + position,
            sizeof(int) * (function->layout.count - 1 - position));
    layout[position] = block;
}

void function_insert_aside(Function *function, int position, int block)
{
    const IntArray *layout = &function->layout;
    while (position + 1 < layout->count &&
           function->blocks.items[layout->items[position]].next == layout->items[position + 1])
        position++;
    function_insert_in_layout(function, position + 1, block);
}

int *function_count_predecessors(const Function *function)
{
    int *counts = g_new0(int, function->blocks.count);
    IntArray successors = {0};
    for (int i = 0; i < function->layout.count; i++) {
        const Block *block = &function->blocks.items[function->layout.items[i]];
        counts[function->layout.items[i]] += i == 0 || block->is_entry ? 2 : 0;
        block_successors(block, &successors);
        for (int j = 0; j < successors.count; j++)
            counts[successors.items[j]]++;
    }
    ARRAY_FREE(&successors);
    return counts;
}

void function_free(Function *function)
{
    for (int i = 0; i < function->blocks.count; i++) {
        ARRAY_FREE(&function->blocks.items[i].ops);
        ARRAY_FREE(&function->blocks.items[i].indirect_targets);
        ARRAY_FREE(&function->blocks.items[i].late);
    }
    for (int i = 0; i < function->loops.count; i++)
        loop_record_free(&function->loops.items[i].record);
    for (int i = 0; i < function->implicit.count; i++)
        g_free(function->implicit.items[i]);
    ARRAY_FREE(&function->implicit);
    for (int i = 0; i < function->rotations.count; i++)
        g_free(function->rotations.items[i]);
    ARRAY_FREE(&function->rotations);
    ARRAY_FREE(&function->blocks);
    ARRAY_FREE(&function->layout);
    ARRAY_FREE(&function->loops);
}

void block_successors(const Block *block, IntArray *successors)
{
    successors->count = 0;
    for (int i = 0; i < block->ops.count; i++)
        if (op_has_target(&block->ops.items[i]))
            ARRAY_PUSH(successors, block->ops.items[i].target);
    for (int i = 0; i < block->indirect_targets.count; i++)
        ARRAY_PUSH(successors, block->indirect_targets.items[i]);
    if (block->next != NO_BLOCK)
        ARRAY_PUSH(successors, block->next);
}

Op *block_terminator(const Block *block)
{
    for (int i = block->ops.count - 1; i >= 0; i--) {
        Op *op = &block->ops.items[i];
        if (op->kind == OP_OPAQUE)
            return op;
        if (block->packed ? op->word < block->words - 1 : i < block->ops.count - 1)
            break;
        if (op_is_control(op))
            return op;
    }
    return NULL;
}

const Rotation *block_rotation_at(const Block *block, const Op *exit)
{
    return exit->word == block->words - 1 ? block->rotation : NULL;
}

int block_most_words(const Block *block)
{
    const Op *last = block_terminator(block);
    return block->words + rotation_marks(block->rotation) + (last && op_is_counted_branch(last));
}

void block_append_jump(Block *block, const Machine *machine, int target)
{
    Op jump = op_create(OP_JUMP, UNIT_BRANCH, block->loop);
    jump.target = target;
    jump.word = block->words++;
    jump.slot = __builtin_ctz(machine->units[UNIT_BRANCH].slots);
    ARRAY_PUSH(&block->ops, jump);
    block->next = NO_BLOCK;
}
