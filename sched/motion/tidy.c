#include "sched/motion/tidy.h"

#include "sched/code/liveness.h"

// A call, a return or a system call takes its values in fixed registers.
static bool takes_any_register(const Block *block, const Op *op)
{
    return op->kind <= OP_BRANCH || (op->kind == OP_LEAVE && block->indirect_targets.count > 0);
}

static void forward_copy(Block *block, int index)
{
    const int from = block->ops.items[index].sources[0];
    const int to = block->ops.items[index].results[0];
    for (int i = index + 1; i < block->ops.count && takes_any_register(block, &block->ops.items[i]);
         i++) {
        Op *op = &block->ops.items[i];
        for (int source = 0; source < op->source_count; source++)
            if (op->sources[source] == to)
                op->sources[source] = from;
        if (op_writes(op, from) || op_writes(op, to))
            return;
    }
}

// The later a copy overwrites its register, the further the copies before it can be forwarded.
static void sink_copy(Block *block, int index)
{
    const Op copy = block->ops.items[index];
    RegisterSet result = {0};
    op_collect_results(&copy, &result);
    Op *op = &block->ops.items[index];
    for (const Op *last = &block->ops.items[block->ops.count - 1];
         op < last && !op_is_control(op + 1) && !op_reads_any(op + 1, &result) &&
         !op_writes_any(op + 1, &result) && !op_writes(op + 1, copy.sources[0]);
         op++)
        *op = op[1];
    *op = copy;
}

static bool is_dead(const Op *op, const RegisterSet *live)
{
    return (op->kind == OP_COPY && op->sources[0] == op->results[0]) ||
           (!op_has_effect(op) && !op_writes_any(op, live));
}

void tidy_block(const Function *function, Block *block)
{
    Op *ops = block->ops.items;
    for (int i = block->ops.count - 1; i >= 0; i--) {
        if (ops[i].kind == OP_COPY && registers_have(&function->allocatable, ops[i].sources[0]) &&
            registers_have(&function->allocatable, ops[i].results[0])) {
            forward_copy(block, i);
            sink_copy(block, i);
        }
    }
    RegisterSet live = liveness_at_end(function, block);
    for (int i = block->ops.count - 1; i >= 0; i--) {
        if (is_dead(&ops[i], &live)) {
            memmove(ops + i, ops + i + 1, sizeof(Op) * (--block->ops.count - i));
            continue;
        }
        if (op_is_control(&ops[i]))
            live = registers_union(live, liveness_behind(function, block, &ops[i]));
        op_remove_results(&ops[i], &live);
        op_collect_reads(&ops[i], &live);
        live = registers_union(live, function->reserved);
    }
}
