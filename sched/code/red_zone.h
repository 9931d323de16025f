// The schedulers' own spills, which go below the stack pointer and so need no frame.
#pragma once

#include "sched/code/function.h"

// A place for a register of the file, as an offset from sp.
int red_zone_take(const Function *function, RegisterFile file, int *used_bytes);
Op red_zone_access(const Function *function, OpKind kind, int reg, int offset, int loop);
