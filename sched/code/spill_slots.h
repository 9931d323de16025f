// The spill slots of LLVM's register allocator, and where their contents are still needed.
#pragma once

#include "sched/code/function.h"

typedef struct SpillSlotLiveness {
    uint64_t *live_in; // a set of slots for each block
    int stride;
} SpillSlotLiveness;

// The register that a spill stores or a reload writes; NO_REGISTER if there is no such one.
int spill_register(const Op *access);
// Whether the op moves a register to or from a slot, unguarded and at a fixed address.
bool spill_is_regular(const Function *function, const Op *op);

// The cycles that the op stalls for if it is a spill or a reload, as its share of a word of them.
double spill_stalls(const Machine *machine, const Op *op);

// The highest that any op accesses, or NO_SPILL_SLOT.
int spill_slot_last(const Function *function);

// It covers only the blocks that exist now.
SpillSlotLiveness spill_slot_liveness_compute(const Function *function);
bool spill_slot_is_live(const SpillSlotLiveness *liveness, int block, int slot);
// Before one of a block's ops. The block need not be the function's own, but its successors must.
bool spill_slot_is_live_before(const SpillSlotLiveness *liveness, const Block *block, int op,
                               int slot);
void spill_slot_liveness_free(SpillSlotLiveness *liveness);
