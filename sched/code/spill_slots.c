#include "sched/code/spill_slots.h"

#include <glib.h>

enum { SET_BITS = 64 };

int spill_register(const Op *access)
{
    if (access->kind == OP_STORE)
        return access->sources[0];
    return access->result_count == 1 ? access->results[0] : NO_REGISTER;
}

bool spill_is_regular(const Function *function, const Op *op)
{
    if (op->memory.spill_slot == NO_SPILL_SLOT || spill_register(op) == NO_REGISTER ||
        op->guard != NO_REGISTER)
        return false;
    RegisterSet address = {0};
    for (int i = op->kind == OP_STORE; i < op->source_count; i++)
        registers_add(&address, op->sources[i]);
    const RegisterSet variable = registers_common(address, function->allocatable);
    return registers_first(&address) != NO_REGISTER && registers_first(&variable) == NO_REGISTER;
}

double spill_stalls(const Machine *machine, const Op *op)
{
    if (!op->memory.spill || spill_register(op) == NO_REGISTER)
        return 0;
    return (double)machine_spill_stalls(machine, register_file(spill_register(op))) /
           slot_set_size(machine->units[op->unit].slots);
}

int spill_slot_last(const Function *function)
{
    int last = NO_SPILL_SLOT;
    for (int id = 0; id < function->blocks.count; id++) {
        const OpArray *ops = &function->blocks.items[id].ops;
        for (int i = 0; i < ops->count; i++)
            last = MAX(last, ops->items[i].memory.spill_slot);
    }
    return last;
}

static void add_live_into(const SpillSlotLiveness *liveness, int block, uint64_t *live)
{
    for (int limb = 0; block != NO_BLOCK && limb < liveness->stride; limb++)
        live[limb] |= liveness->live_in[(size_t)block * liveness->stride + limb];
}

// A slot holds one value at a time, so an unguarded store ends the life of what was there. In a
// packed block, a load or a branch of the same word may be listed on the wrong side of the store.
static void find_live_before(const SpillSlotLiveness *liveness, const Block *block, int first,
                             uint64_t *live)
{
    memset(live, 0, sizeof(uint64_t) * liveness->stride);
    add_live_into(liveness, block->next, live);
    for (int i = 0; i < block->indirect_targets.count; i++)
        add_live_into(liveness, block->indirect_targets.items[i], live);
    for (int i = block->ops.count - 1; i >= first; i--) {
        const Op *op = &block->ops.items[i];
        const uint64_t bit = (uint64_t)1 << op->memory.spill_slot % SET_BITS;
        if (op_has_target(op))
            add_live_into(liveness, op->target, live);
        else if (op->memory.spill_slot != NO_SPILL_SLOT && op->kind == OP_LOAD)
            live[op->memory.spill_slot / SET_BITS] |= bit;
        else if (op->memory.spill_slot != NO_SPILL_SLOT && op->guard == NO_REGISTER &&
                 !block->packed)
            live[op->memory.spill_slot / SET_BITS] &= ~bit;
    }
}

SpillSlotLiveness spill_slot_liveness_compute(const Function *function)
{
    const int stride = spill_slot_last(function) / SET_BITS + 1;
    const size_t bytes = sizeof(uint64_t) * stride;
    const SpillSlotLiveness liveness = {g_malloc0_n(function->blocks.count, bytes), stride};
    g_autofree uint64_t *live = g_malloc(bytes);
    for (bool changed = true; changed;) {
        changed = false;
        for (int position = function->layout.count - 1; position >= 0; position--) {
            const size_t id = function->layout.items[position];
            find_live_before(&liveness, &function->blocks.items[id], 0, live);
            changed |= memcmp(live, liveness.live_in + id * stride, bytes) != 0;
            memcpy(liveness.live_in + id * stride, live, bytes);
        }
    }
    return liveness;
}

bool spill_slot_is_live(const SpillSlotLiveness *liveness, int block, int slot)
{
    return liveness->live_in[(size_t)block * liveness->stride + slot / SET_BITS] >>
               slot % SET_BITS &
           1;
}

bool spill_slot_is_live_before(const SpillSlotLiveness *liveness, const Block *block, int op,
                               int slot)
{
    g_autofree uint64_t *live = g_new(uint64_t, liveness->stride);
    find_live_before(liveness, block, op, live);
    return live[slot / SET_BITS] >> slot % SET_BITS & 1;
}

void spill_slot_liveness_free(SpillSlotLiveness *liveness)
{
    g_clear_pointer(&liveness->live_in, g_free);
}
