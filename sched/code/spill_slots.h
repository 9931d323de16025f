// Where the contents of the register allocator's spill slots are still needed.
#pragma once

#include "sched/code/function.h"

typedef struct SlotLiveness {
    uint64_t *live_in; // a set of slots for each block
    int stride;
} SlotLiveness;

// Needs blocks that are not packed yet. It covers only the blocks that exist now.
SlotLiveness slot_liveness_compute(const Function *function);
bool slot_is_live(const SlotLiveness *liveness, int block, int slot);
void slot_liveness_free(SlotLiveness *liveness);
