#include "sched/loop/promotion.h"

#include <glib.h>

static int data_register(const Op *access)
{
    return access->kind == OP_LOAD ? access->result : access->sources[0];
}

typedef struct SlotUse {
    const Op *first;
    bool is_stored;
    bool is_regular; // always for a register of one file, at a fixed place
} SlotUse;

typedef ARRAY(SlotUse) SlotUseArray;

static SlotUse *use_of(SlotUseArray *uses, const Op *access)
{
    for (int i = 0; i < uses->count; i++)
        if (uses->items[i].first->access.slot == access->access.slot)
            return &uses->items[i];
    ARRAY_PUSH(uses, (SlotUse){.first = access, .is_regular = true});
    return &uses->items[uses->count - 1];
}

static SlotUseArray find_uses(const Body *body)
{
    SlotUseArray uses = {0};
    for (const Op *op = body->ops.items; op < body->ops.items + body->ops.count; op++) {
        if (op->access.slot == NO_SLOT)
            continue;
        SlotUse *use = use_of(&uses, op);
        const RegisterSet address = op_reads(op) & ~register_bit(data_register(op));
        use->is_stored |= op->kind == OP_STORE;
        use->is_regular &=
            data_register(op) != NO_REGISTER && address &&
            !(address & body->function->allocatable) &&
            register_file(data_register(op)) == register_file(data_register(use->first));
    }
    return uses;
}

static bool is_live_at_an_exit(const Body *body, const SlotLiveness *liveness, int slot)
{
    for (int i = 0; i < body->exits.count; i++)
        if (slot_is_live(liveness, body->ops.items[body->exits.items[i].branch].target, slot))
            return true;
    return false;
}

static Promotion promote(const Body *body, const SlotLiveness *liveness, const Op *first,
                         RegisterSet *unused)
{
    Promotion promotion = {.slot = first->access.slot,
                           .entry_load = *first,
                           .keeps_stores = is_live_at_an_exit(body, liveness, first->access.slot)};
    promotion.entry_load.result = NO_REGISTER;
    if (first->kind == OP_LOAD) {
        const int reg = register_set_first(*unused & file_registers(register_file(first->result)));
        *unused &= ~register_bit(reg);
        promotion.entry_load.result = reg;
        promotion.keeps_stores |= reg == NO_REGISTER;
    }
    return promotion;
}

// The slots that change come first, since a value that is carried through memory makes a
// recurrence.
PromotionArray promotions_find(const Body *body, const SlotLiveness *liveness)
{
    const Function *function = body->function;
    RegisterSet unused =
        function->allocatable & ~function->blocks.items[body->blocks.items[0]].live_in;
    SlotUseArray uses = find_uses(body);
    PromotionArray promotions = {0};
    for (int stored = 1; stored >= 0; stored--)
        for (int i = 0; i < uses.count; i++)
            if (uses.items[i].is_regular && uses.items[i].is_stored == stored)
                ARRAY_PUSH(&promotions, promote(body, liveness, uses.items[i].first, &unused));
    ARRAY_FREE(&uses);
    return promotions;
}
