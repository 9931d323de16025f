// Registers that only carry a value through a block. The allocator fills the file with them, and
// may leave so few for a long block's own values that its ops can only go one after another.
#pragma once

#include "sched/code/function.h"

// The block's ops, with up to `count` such registers of a file waiting in the red zone during its
// longest stretch without a branch. No ops if it has none, or may not use the red zone.
OpArray bystanders_park(const Function *function, const Block *block, RegisterFile file, int count);
