// Runs a plan on the simulator.
#pragma once

#include "pipeline/check/monitor.h"
#include "pipeline/launch/plan/walk.h"
#include "pipeline/measure/loaded_kernel.h"
#include "pipeline/measure/totals.h"

typedef struct SimulatedKernel {
    KernelProgram compiled;
    LoadedKernel *loaded;
    int planned; // its index in the plan
    Extent group_size;
} SimulatedKernel;

typedef struct Simulation {
    Runner runner;
    const Plan *plan;
    SimOptions options;
    KernelOptions compile;
    // Those of the plan, and then their code for the partial groups that have been met.
    ARRAY(SimulatedKernel) kernels;
    uint32_t *variables; // the address of those of each source; 0 until a kernel needs them
    uint32_t *addresses; // of the plan's buffers
    FigureTotals *totals;
    Monitor *monitor;  // of a reference build; else NULL
    Findings findings; // its, of the last launch
    bool ran_too_long;
} Simulation;

// Compiles the plan's kernels and fills the buffers; plan_walk with `runner` then runs them.
// The kernel and the group size in `compile` are ignored, as is the space in `simulate`.
Simulation *simulation_new(const Plan *plan, const KernelOptions *compile,
                           const SimOptions *simulate, Error *error);
void simulation_free(Simulation *simulation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Simulation, simulation_free)
