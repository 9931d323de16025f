#include "sched/block/bystanders.h"

#include "sched/code/liveness.h"
#include "sched/code/red_zone.h"

typedef struct Stretch {
    int first;
    int end;
} Stretch;

static Stretch longest_stretch(const Function *function, const Block *block)
{
    Stretch longest = {0, 0};
    for (int i = 0, first = 0; i <= block->ops.count; i++) {
        if (i < block->ops.count && !op_is_control(&block->ops.items[i]) &&
            block->ops.items[i].result != function->stack_pointer)
            continue;
        if (i - first > longest.end - longest.first)
            longest = (Stretch){first, i};
        first = i + 1;
    }
    return longest;
}

// A pipelined loop keeps values there from its prologue to its epilogues.
static bool red_zone_is_free(const Function *function, const Block *block)
{
    for (int i = 0; i < block->ops.count; i++) {
        const Op *op = &block->ops.items[i];
        if ((op->loop != NO_LOOP && function->loops.items[op->loop].epilogues > 0) ||
            (op_is_access(op) && op->origin == NO_ORIGIN))
            return false;
    }
    return true;
}

static RegisterSet find_bystanders(const Function *function, const Block *block, Stretch stretch,
                                   RegisterFile file)
{
    RegisterSet touched = 0;
    for (int i = stretch.first; i < stretch.end; i++)
        touched |= op_reads(&block->ops.items[i]) | register_bit(block->ops.items[i].result);
    const RegisterSet candidates = function->allocatable & file_registers(file);
    return touched & candidates
               ? liveness_before(function, block, stretch.end) & candidates & ~touched
               : 0;
}

static void add_accesses(const Function *function, OpKind kind, RegisterSet parked, int loop,
                         OpArray *ops)
{
    for (int used_bytes = 0; parked; parked &= parked - 1) {
        const int reg = register_set_first(parked);
        const int offset = red_zone_take(function, register_file(reg), &used_bytes);
        ARRAY_PUSH(ops, red_zone_access(function, kind, reg, offset, loop));
    }
}

OpArray bystanders_park(const Function *function, const Block *block, RegisterFile file, int count)
{
    OpArray ops = {0};
    const Stretch stretch = longest_stretch(function, block);
    RegisterSet parked = find_bystanders(function, block, stretch, file);
    while (register_set_size(parked) > count)
        parked &= parked - 1;
    if (!parked || !red_zone_is_free(function, block))
        return ops;
    const int loop = block->ops.items[stretch.first].loop;
    for (int i = 0; i <= block->ops.count; i++) {
        if (i == stretch.first || i == stretch.end)
            add_accesses(function, i == stretch.first ? OP_STORE : OP_LOAD, parked, loop, &ops);
        if (i < block->ops.count)
            ARRAY_PUSH(&ops, block->ops.items[i]);
    }
    return ops;
}
