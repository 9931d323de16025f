// The smallest code for a schedule that has been chosen for its cycles.
#pragma once

#include "sched/loop/choice.h"

// Rewrites the choice, at the same II, as kernel-only code or else on rotating registers, if the
// machine has the means, the registers suffice and it costs next to no cycles.
void steady_compact(SteadyChoice *choice);
