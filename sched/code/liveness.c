#include "sched/code/liveness.h"

#include <glib.h>

RegisterSet liveness_at_end(const Function *function, const Block *block)
{
    RegisterSet live = function->reserved;
    if (block->next != NO_BLOCK)
        live = registers_union(live, function->blocks.items[block->next].live_in);
    for (int i = 0; i < block->indirect_targets.count; i++)
        live =
            registers_union(live, function->blocks.items[block->indirect_targets.items[i]].live_in);
    return rotation_live_before(block->rotation, live);
}

RegisterSet liveness_behind(const Function *function, const Block *block, const Op *op)
{
    RegisterSet live = op_has_target(op) ? function->blocks.items[op->target].live_in
                                         : liveness_at_end(function, block);
    if (op_has_target(op) && block_rotation_at(block, op)) {
        // What is unset on entry to a kernel is set when it repeats.
        live = rotation_live_before(block->rotation, registers_union(live, block->rotation->unset));
    }
    if (op->implicit)
        live = registers_union(registers_minus(live, op->implicit->clobbers), op->implicit->reads);
    return registers_union(live, function->reserved);
}

// Steps back over the ops from `first` up to `end`, which issue together.
static void step_back(const Function *function, const Block *block, const Op *first, const Op *end,
                      RegisterSet *live)
{
    for (const Op *op = first; op < end; op++) {
        if (op->kind == OP_BRANCH)
            *live = registers_union(*live, liveness_behind(function, block, op));
        else if (op_is_control(op))
            *live = liveness_behind(function, block, op);
    }
    for (const Op *op = first; op < end; op++)
        op_remove_results(op, live);
    for (const Op *op = first; op < end; op++)
        op_collect_reads(op, live);
}

// With `counted`, raises `peak` to the most of those registers that are live at once.
static RegisterSet live_into(const Function *function, const Block *block,
                             const RegisterSet *counted, int *peak)
{
    const Op *ops = block->ops.items;
    RegisterSet live = liveness_at_end(function, block);
    for (int end = block->ops.count, first = end - 1; end > 0; end = first--) {
        while (block->packed && first > 0 && ops[first - 1].word == ops[first].word)
            first--;
        step_back(function, block, ops + first, ops + end, &live);
        if (!counted)
            continue;
        const RegisterSet shown = registers_common(live, *counted);
        for (RegisterFile file = 0; file < MAX_REGISTER_FILES; file++)
            peak[file] = MAX(peak[file], registers_count(&shown, file));
    }
    if (block->rotation)
        live = registers_minus(live, block->rotation->unset);
    return registers_union(live, function->reserved);
}

RegisterSet liveness_before(const Function *function, const Block *block, int op)
{
    Block rest = *block;
    rest.ops.items += op;
    rest.ops.count -= op;
    return live_into(function, &rest, NULL, NULL);
}

void liveness_compute(Function *function)
{
    for (int i = 0; i < function->blocks.count; i++)
        function->blocks.items[i].live_in = (RegisterSet){0};
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = function->layout.count - 1; i >= 0; i--) {
            Block *block = &function->blocks.items[function->layout.items[i]];
            const RegisterSet live = live_into(function, block, NULL, NULL);
            changed |= !registers_equal(&live, &block->live_in);
            block->live_in = live;
        }
    }
}

void liveness_peak(const Function *function, const IntArray *blocks, int peak[MAX_REGISTER_FILES])
{
    RegisterSet used = {0};
    for (int i = 0; i < blocks->count; i++) {
        const OpArray *ops = &function->blocks.items[blocks->items[i]].ops;
        used = registers_union(
            used, rotation_registers(function->blocks.items[blocks->items[i]].rotation));
        for (int op = 0; op < ops->count; op++) {
            op_collect_reads(&ops->items[op], &used);
            op_collect_results(&ops->items[op], &used);
        }
    }
    used = registers_common(used, function->allocatable);
    memset(peak, 0, sizeof(int) * MAX_REGISTER_FILES);
    for (int i = 0; i < blocks->count; i++)
        live_into(function, &function->blocks.items[blocks->items[i]], &used, peak);
}
