// The whole of scheduling, for one function: software pipelining, block layout, superblock
// formation, list scheduling and latency padding, in that order.
#pragma once

#include "sched/assign/assigner.h"
#include "sched/code/function.h"
#include "sched/schedulers/scheduler.h"

C_LINKAGE_BEGIN

typedef struct ScheduleOptions {
    const Scheduler *scheduler;
    const Assigner *assigner;  // NULL keeps all ops in cluster 0
    const char *no_pipelining; // the reason, if no loop is to be pipelined
    bool optimizes;            // false at -O0, which keeps the order of the blocks
    bool for_size;
} ScheduleOptions;

// Takes blocks in which only the last op may be a control op, and no op is an OP_JUMP: `next` may
// be any block. Leaves packed blocks of that form, with jumps, that fall only into the next in the
// layout; and a record for each loop, complete but for its addresses.
bool schedule_function(Function *function, const ScheduleOptions *options, Error *error);

C_LINKAGE_END
