#pragma once

#include "sched/code/spill_slots.h"

// The block's ops, with its long runs between branches reordered and spilled anew. No ops if there
// is no such run, or the block may not use the red zone.
// With `spreads`, the ops are first assigned to clusters anew.
OpArray block_respill(const Function *function, const SpillSlotLiveness *spill_slots,
                      const Block *block, bool spreads);
