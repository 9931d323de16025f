// target/cost answers two questions for every pass that weighs a choice, so that all of them weigh
// alike. What does it cost? See operation_cost.h for one instruction and workload.h for many. How
// often does it run? See likelihood.h for branches, trips.h for loops and frequencies.h for blocks.
#pragma once

#include "isa/machine/clusters.h"
#include "support/heuristics.h"

C_LINKAGE_BEGIN

typedef struct CostModel {
    const Machine *machine;
    const Heuristics *heuristics;
} CostModel;

// The registers that hold a value with that many 32-bit elements. One that does not fill whole
// vector registers is taken apart into scalars.
static inline int registers_for(const Machine *machine, int elements)
{
    return elements % machine->lanes == 0 ? elements / machine->lanes : elements;
}

// All but zero and the stack pointer.
static inline int allocatable_scalars(const Machine *machine)
{
    return machine->registers - 2;
}

// The clusters that the schedulers spread a loop over.
static inline int working_clusters(const CostModel *model)
{
    return __builtin_popcount(machine_working_clusters(model->machine));
}

// What all clusters together can hold, if each has that many registers.
static inline int registers_in_clusters(const CostModel *model, int each)
{
    const double share = heuristic_real(model->heuristics, HEURISTIC_OTHER_CLUSTERS_SHARE);
    return each + (int)(share * each * (working_clusters(model) - 1));
}

// Those left for the values of a loop's body.
static inline int scalars_for_body(const CostModel *model)
{
    const int taken = heuristic_whole(model->heuristics, HEURISTIC_LOOP_REGISTERS);
    return registers_in_clusters(model, allocatable_scalars(model->machine)) - taken;
}

C_LINKAGE_END
