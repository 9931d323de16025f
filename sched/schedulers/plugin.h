// Asks a plug-in for the schedule of a loop or a block, in the terms of slotwise_scheduler.h.
#pragma once

#include "sched/graph/bounds.h"
#include "sched/schedulers/scheduler.h"

#define LOOP_SCHEDULER_ENTRY "slotwise_schedule"
#define BLOCK_SCHEDULER_ENTRY "slotwise_schedule_block"

typedef enum Attempt { ATTEMPT_FOUND, ATTEMPT_FAILED, ATTEMPT_INVALID } Attempt;

// The plug-in's latest answer for the graph that could not be used.
typedef struct Refusal {
    SlotwiseRefusal reason;
    int ii;
    int max_live[MAX_REGISTER_FILES];
} Refusal;

// Tries the II of `schedule`.
bool plugin_schedule(const Scheduler *scheduler, const Graph *graph, const Bounds *bounds,
                     const Refusal *refusal, Schedule *schedule);

// What a plug-in is told of a block beyond its graph, as in SlotwiseBlock.
typedef struct BlockFacts {
    SlotwiseTiming *timings;
    ARRAY(SlotwiseValue) values;
    ARRAY(SlotwiseUse) uses;
    const int *room; // by file; NULL if registers are unlimited
    bool is_allocated;
} BlockFacts;

void block_facts_free(BlockFacts *facts);

// The interface knows two kinds of register file.
static inline SlotwiseFile plugin_file(RegisterFile file)
{
    return file_kind(file) == FILE_VECTOR ? SLOTWISE_VECTOR : SLOTWISE_SCALAR;
}

// Free both with g_free.
SlotwiseOp *plugin_describe_ops(const Graph *graph);
SlotwiseEdge *plugin_describe_edges(const Graph *graph);

static inline bool plugin_schedules_blocks(const Scheduler *scheduler)
{
    return scheduler->plugin && plugin_find(scheduler->plugin, BLOCK_SCHEDULER_ENTRY);
}

// An answer that is found has passed the checker. ATTEMPT_INVALID fills in the error.
Attempt plugin_schedule_block(const Scheduler *scheduler, const Graph *graph,
                              const BlockFacts *facts, Schedule *schedule, Error *error);
