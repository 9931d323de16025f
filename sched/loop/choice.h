// The choice of a kernel for a loop's body: its spills, its II, its schedule and its registers.
#pragma once

#include "sched/loop/kernel.h"
#include "sched/schedulers/scheduler.h"

typedef struct KernelChoice {
    bool exists;
    double cycles; // expected, for one iteration
    SchedulerKind author;
    bool optimal;
    Graph graph;
    Kernel kernel;

    // These two also say why there is none.
    int smallest_ii; // that could be had with registers enough; 0 if no schedule was found
    bool short_of_registers;
} KernelChoice;

// Looks for a kernel that takes fewer than `cycles_to_beat`. Fails only if a scheduler returns an
// invalid schedule. Either way, free the choice.
bool kernel_choose(const Body *body, const Scheduler *scheduler, double cycles_to_beat,
                   KernelChoice *choice, Error *error);
void kernel_choice_free(KernelChoice *choice);
