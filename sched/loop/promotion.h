// Takes back the register allocator's spills in a loop. It spilled for the order that the ops had
// then, and for calls that are not on the likeliest path; the pipeliner spills again what it must.
#pragma once

#include "sched/code/spill_slots.h"
#include "sched/loop/body.h"

// The slots of a body that was created with no promotions.
PromotionArray promotions_find(const Body *body, const SlotLiveness *liveness);
