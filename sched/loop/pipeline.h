// Software pipelining of one innermost loop, from its bounds to its code.
#pragma once

#include "sched/code/spill_slots.h"
#include "sched/schedulers/scheduler.h"

typedef struct PipelineRequest {
    const Scheduler *scheduler;
    const char *refusal; // a reason to pipeline nothing, or NULL
    const SpillSlotLiveness *spill_slots;
    double share; // see steady_compact
} PipelineRequest;

// Fills in the loop's graph and bounds, and pipelines it; layout_place_pipelines must follow. A
// loop for which nothing better is found is left exactly as it was. Needs the function's liveness.
// Fails only if a scheduler returns an invalid schedule.
bool pipeline_loop(Function *function, int loop, const PipelineRequest *request, Error *error);
