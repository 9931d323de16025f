// If-conversion leaves a select for each value that a branch's arm changed, and one for each
// condition inside another. Guards do both jobs with no op of their own:
//
//     add t, x, y
//     sel x, c, t, x          (c) add x, x, y
//     sel d, c, e, 0
//     sw x, [p] if d          (c) sw x, [p] if e
//
// The first holds by lane too. Each spares an op, and a word where the select was being waited for.
#pragma once

#include "sched/code/function.h"

// Works on a block that is not packed, and needs the function's liveness, which it leaves as it is.
// Returns whether it removed any select.
bool guard_selects(const Function *function, Block *block);
