// LLVM allocates only cluster 0's registers, and spills while the other clusters' stand empty. A
// copy is quicker than a load, needs no memory unit, and may take a slot of the idle cluster:
//
//     sw r3, [sp + 8]             xcopy c1.r31, r3
//     ...                         ...
//     lw r5, [sp + 8]             xcopy r5, c1.r31
//
// The spill slots are coloured greedily, the most used first (Chow and Hennessy, TOPLAS 1990). Two
// interfere if some block needs both. One that is live on entry or across a call stays in memory.
#include "sched/block/cluster_spills.h"

#include "sched/code/clusters.h"
#include "sched/code/spill_slots.h"

#include <glib.h>

// A slot is worth a register once it is accessed this often for each call of the function.
enum { FEWEST_ACCESSES = 4 };

typedef struct SlotUse {
    int spill_slot;
    RegisterFile file; // FILE_NONE until it is accessed
    bool must_stay;
    double accesses;
    IntArray blocks; // that access it, or that it is live into
} SlotUse;

static bool has_inline_assembly(const Function *function)
{
    for (int i = 0; i < function->layout.count; i++) {
        const Op *last = block_terminator(&function->blocks.items[function->layout.items[i]]);
        if (last && last->kind == OP_OPAQUE)
            return true;
    }
    return false;
}

static void note_block(SlotUse *use, int id)
{
    if (use->blocks.count == 0 || use->blocks.items[use->blocks.count - 1] != id)
        ARRAY_PUSH(&use->blocks, id);
}

static void note_access(const Function *function, int id, const Op *op, SlotUse *use)
{
    use->must_stay |= !spill_is_regular(function, op);
    if (use->must_stay)
        return;
    const RegisterFile file = register_file(spill_register(op));
    use->must_stay = use->file != FILE_NONE && use->file != file;
    use->file = file;
    use->accesses += function->blocks.items[id].frequency;
    note_block(use, id);
}

static void survey_block(const Function *function, const SpillSlotLiveness *liveness, int id,
                         SlotUse *uses, int count)
{
    const Block *block = &function->blocks.items[id];
    const Op *last = block_terminator(block);
    const bool calls = last && (last->kind == OP_CALL || last->kind == OP_SYSTEM);
    for (int slot = NO_SPILL_SLOT + 1; slot < count; slot++) {
        if (spill_slot_is_live(liveness, id, slot)) {
            note_block(&uses[slot], id);
            uses[slot].must_stay |= id == function->layout.items[0];
        }
        uses[slot].must_stay |=
            calls && block->next != NO_BLOCK && spill_slot_is_live(liveness, block->next, slot);
    }
    for (const Op *op = block->ops.items; op && op < block->ops.items + block->ops.count; op++)
        if (op->memory.spill_slot != NO_SPILL_SLOT)
            note_access(function, id, op, &uses[op->memory.spill_slot]);
}

// The last registers of each cluster, but for one from which a loop could not spill them again.
static RegisterSet registers_for_spills(const Function *function)
{
    const double share = function_real(function, HEURISTIC_CLUSTER_SPILL_SHARE);
    RegisterSet pool = {0};
    for (RegisterFile file = (RegisterFile)FILE_KINDS; file < MAX_REGISTER_FILES; file++) {
        int kept = (int)((1 - share) * registers_count(&function->allocatable, file));
        FOR_EACH_REGISTER_OF (reg, &function->allocatable, file)
            if (kept-- <= 0 && machine_can_spill(&function->machine, file))
                registers_add(&pool, reg);
    }
    return pool;
}

// `taken` has the registers that each block needs for other slots. NO_REGISTER if none is free.
static int take_register(const SlotUse *use, RegisterSet vacant, RegisterSet *taken)
{
    for (int i = 0; i < use->blocks.count; i++)
        vacant = registers_minus(vacant, taken[use->blocks.items[i]]);
    // The same number in every cluster goes before the next, so that all lend alike.
    int best = NO_REGISTER;
    FOR_EACH_REGISTER (reg, &vacant)
        if (file_kind(register_file(reg)) == use->file &&
            (best == NO_REGISTER || register_number(reg) > register_number(best)))
            best = reg;
    for (int i = 0; i < use->blocks.count; i++)
        registers_add(&taken[use->blocks.items[i]], best);
    return best;
}

static void replace_accesses(const Function *function, const SlotUse *use, int reg)
{
    for (int i = 0; i < use->blocks.count; i++) {
        const OpArray *ops = &function->blocks.items[use->blocks.items[i]].ops;
        for (Op *op = ops->items; op && op < ops->items + ops->count; op++)
            if (op->memory.spill_slot == use->spill_slot)
                *op = op->kind == OP_STORE ? op_create_copy(reg, op->sources[0], op->loop)
                                           : op_create_copy(op->results[0], reg, op->loop);
    }
}

static int most_used_first(const void *left, const void *right)
{
    const SlotUse *a = left;
    const SlotUse *b = right;
    return a->accesses != b->accesses ? (a->accesses < b->accesses ? 1 : -1)
                                      : a->spill_slot - b->spill_slot;
}

bool spill_to_clusters(Function *function)
{
    if (has_inline_assembly(function))
        return false;
    SpillSlotLiveness liveness = spill_slot_liveness_compute(function);
    const int count = spill_slot_last(function) + 1;
    g_autofree SlotUse *uses = g_new(SlotUse, count);
    for (int slot = 0; slot < count; slot++)
        uses[slot] = (SlotUse){.spill_slot = slot, .file = FILE_NONE};
    for (int i = 0; i < function->layout.count; i++)
        survey_block(function, &liveness, function->layout.items[i], uses, count);
    spill_slot_liveness_free(&liveness);
    qsort(uses, count, sizeof *uses, most_used_first);

    const RegisterSet pool = registers_for_spills(function);
    const double entries = function->blocks.items[function->layout.items[0]].frequency;
    g_autofree RegisterSet *taken = g_new0(RegisterSet, function->blocks.count);
    bool changed = false;
    for (SlotUse *use = uses; use < uses + count; use++) {
        const bool pays = !use->must_stay && use->accesses >= FEWEST_ACCESSES * entries;
        const int reg = pays ? take_register(use, pool, taken) : NO_REGISTER;
        if (reg != NO_REGISTER)
            replace_accesses(function, use, reg);
        changed |= reg != NO_REGISTER;
        ARRAY_FREE(&use->blocks);
    }
    return changed;
}
