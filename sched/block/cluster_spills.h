// Keeps the values that LLVM spilled in the registers of other clusters.
#pragma once

#include "sched/code/function.h"

// Returns whether it moved any. No block but inline assembly may be packed yet.
bool spill_to_clusters(Function *function);
