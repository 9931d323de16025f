// From a trace back to sequential ops on registers, with whatever spills and copies that takes.
#pragma once

#include "sched/registers/parallel_move.h"
#include "sched/registers/spiller.h"

typedef struct Lowered {
    OpArray ops;
    ARRAY(Place) held; // where the holds of the branches find their values, all in order
    int red_zone_bytes;
} Lowered;

// The trace must be untied and have no distances, and is left with its spill code. The holds of its
// branches may be anywhere; those at its end are brought to their registers. `steps`, which may be
// NULL, are for the spiller. Returns false if the red zone or a file is
// too small. Either way, free the result.
bool trace_lower(Trace *trace, const SpillStepArray *steps, int loop, Lowered *lowered);
void lowered_free(Lowered *lowered);

// The middle step alone: fills in a register for each value, or returns false if they run out.
// Values from before the trace keep theirs, and so do those that `keeps_register` marks, if it is
// not NULL.
bool trace_assign_registers(const Trace *trace, const bool *keeps_register, int *registers);
