#include "sched/loop/promotion.h"

#include "sched/code/clusters.h"

typedef struct SpillSlotUse {
    const Op *first;
    bool is_stored;
    bool is_regular; // every access moves a register of the same file, unguarded, to a fixed place
} SpillSlotUse;

typedef ARRAY(SpillSlotUse) SpillSlotUseArray;

static SpillSlotUse *use_of_slot(SpillSlotUseArray *uses, const Op *access)
{
    for (int i = 0; i < uses->count; i++)
        if (uses->items[i].first->memory.spill_slot == access->memory.spill_slot)
            return &uses->items[i];
    ARRAY_PUSH(uses, (SpillSlotUse){.first = access, .is_regular = true});
    return &uses->items[uses->count - 1];
}

static SpillSlotUseArray find_uses(const Trace *trace)
{
    SpillSlotUseArray uses = {0};
    for (int index = 0; index < trace->ops.count; index++) {
        const Op *op = trace_op(trace, index);
        if (op->memory.spill_slot == NO_SPILL_SLOT)
            continue;
        SpillSlotUse *use = use_of_slot(&uses, op);
        use->is_stored |= op->kind == OP_STORE;
        use->is_regular &=
            spill_is_regular(trace->function, op) &&
            register_file(spill_register(op)) == register_file(spill_register(use->first));
    }
    return uses;
}

static bool is_live_at_an_exit(const Trace *trace, const SpillSlotLiveness *liveness,
                               int spill_slot)
{
    for (int op = 0; op < trace->ops.count; op++)
        if (trace_op(trace, op)->kind == OP_BRANCH &&
            spill_slot_is_live(liveness, trace_op(trace, op)->target, spill_slot))
            return true;
    return false;
}

// A register of the load's own file or, failing that, of another cluster that can make the load.
static int choose_register(const Function *function, const RegisterSet *unused, Op *load)
{
    const RegisterFile own = register_file(load->results[0]);
    int reg = registers_first_of(unused, own);
    const bool may_move = load->source_count == 1 && load->sources[0] == function->stack_pointer;
    for (int cluster = 1; may_move && reg == NO_REGISTER && cluster < function->machine.clusters;
         cluster++) {
        const RegisterFile file = file_in_cluster(own, cluster);
        if (machine_can_spill(&function->machine, file))
            reg = registers_first_of(unused, file);
        if (reg != NO_REGISTER)
            load->sources[0] = function_stack_pointer_for(function, file);
    }
    return reg;
}

static Promotion promote(const Trace *trace, const SpillSlotLiveness *liveness, const Op *first,
                         RegisterSet *unused)
{
    const int spill_slot = first->memory.spill_slot;
    Promotion promotion = {spill_slot, *first, is_live_at_an_exit(trace, liveness, spill_slot)};
    if (first->kind == OP_LOAD) {
        const int reg = choose_register(trace->function, unused, &promotion.entry_load);
        registers_remove(unused, reg);
        promotion.entry_load.results[0] = reg;
        promotion.entry_load.result_count = reg != NO_REGISTER;
        promotion.keeps_stores |= reg == NO_REGISTER;
    }
    return promotion;
}

// The slots that change get the free registers first, since a value that is carried through memory
// makes a long recurrence.
PromotionArray promotions_find(const Body *plain, const SpillSlotLiveness *liveness)
{
    const Trace *trace = &plain->trace;
    const Block *header = &trace->function->blocks.items[plain->path->blocks.items[0]];
    RegisterSet unused = registers_minus(trace->function->allocatable, header->live_in);
    SpillSlotUseArray uses = find_uses(trace);
    PromotionArray promotions = {0};
    for (int stored = 1; stored >= 0; stored--)
        for (int i = 0; i < uses.count; i++)
            if (uses.items[i].is_regular && uses.items[i].is_stored == stored)
                ARRAY_PUSH(&promotions, promote(trace, liveness, uses.items[i].first, &unused));
    ARRAY_FREE(&uses);
    return promotions;
}
