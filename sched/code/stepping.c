#include "sched/code/stepping.h"

bool access_can_step(const Op *access, int step)
{
    return op_is_access(access) && step != 0 && immediate_fits(step, access->memory.step_bits) &&
           access->guard == NO_REGISTER && !access->memory.gained_condition &&
           !access->memory.gained_speculation && !access->memory.spill && !op_steps(access) &&
           (access->kind == OP_STORE || access->result_count == 1);
}

void access_make_stepping(Op *access, int base, int step)
{
    access->memory.step = step;
    access->immediate = 0;
    access->results[1] = access->results[0];
    access->results[0] = base;
    access->result_count++;
}

Op access_split_step(Op *access)
{
    Op addition = op_create_copy(access->results[0], access->results[0], access->loop);
    addition.name = "step";
    addition.kind = OP_ADD_IMMEDIATE;
    addition.immediate = access->memory.step;
    addition.iteration = access->iteration;
    addition.tag = access->tag;
    access->memory.step = 0;
    access->results[0] = access->results[1];
    access->result_count--;
    return addition;
}

static bool is_only_base(const Op *op, int reg)
{
    return op_is_access(op) && op->memory.base != NO_SOURCE &&
           op->sources[op->memory.base] == reg && op_times_read(op, reg) == 1 &&
           !op_writes(op, reg) && !op_steps(op);
}

// Looks for a host from the addition at `index` on, in the `direction` 1 or -1. The accesses that
// the step passes make up for it in their offsets.
static bool fuse_towards(Block *block, int index, int direction)
{
    Op *ops = block->ops.items;
    const int base = ops[index].results[0];
    const int step = ops[index].immediate;
    for (int at = index + direction; at >= 0 && at < block->ops.count; at += direction) {
        const Op *op = &ops[at];
        if (is_only_base(op, base) && access_can_step(op, step) &&
            op->immediate == (direction > 0 ? -step : 0)) {
            for (int passed = index + direction; passed != at; passed += direction)
                ops[passed].immediate += is_only_base(&ops[passed], base) ? direction * step : 0;
            access_make_stepping(&ops[at], base, step);
            memmove(ops + index, ops + index + 1, sizeof(Op) * (--block->ops.count - index));
            return true;
        }
        if (op_is_control(op) || op_writes(op, base) ||
            (op_times_read(op, base) > 0 &&
             !(is_only_base(op, base) &&
               immediate_fits((int64_t)op->immediate + direction * step, op->immediate_bits))))
            return false;
    }
    return false;
}

bool step_in_accesses(Function *function)
{
    bool changed = false;
    for (int i = 0; i < function->layout.count; i++) {
        Block *block = &function->blocks.items[function->layout.items[i]];
        for (int index = block->ops.count - 1; !block->packed && index >= 0; index--) {
            const Op *op = &block->ops.items[index];
            if (op->kind == OP_ADD_IMMEDIATE && op->sources[0] == op->results[0] &&
                registers_have(&function->allocatable, op->results[0]))
                changed |= fuse_towards(block, index, -1) || fuse_towards(block, index, 1);
        }
    }
    return changed;
}
