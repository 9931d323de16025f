#pragma once

#include "sched/code/function.h"

// Moves the ops that only a branch's unlikely way needs, mostly copies, onto that way. It needs
// unpacked blocks with their liveness, which it keeps up.
void sink_to_cold_edges(Function *function);
