// Accesses that also step their base. The new base is such an op's first result. It is tied to the
// old one, and lands in the next word whatever the access's own latency.
#pragma once

#include "sched/code/function.h"

// Whether it has a form that steps by so much. That form has no offset.
bool access_can_step(const Op *access, int step);
void access_make_stepping(Op *access, int base, int step);

// The reverse: leaves the plain access, and returns the addition.
Op access_split_step(Op *access);

// The pass for code that is not scheduled, where every op that goes saves its cycle:
//
//     lw r1, [r2]                  lw r1, [r2], 8
//     lw r3, [r2 + 4]              lw r3, [r2 - 4]
//     add r2, r2, 8
//
// Returns whether it changed any block.
bool step_in_accesses(Function *function);
