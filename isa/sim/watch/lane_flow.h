// Which lanes of the vector operations in a stretch of a run did any work. Masks are ordinary
// values here, and most operations ignore them, so no operation shows this by itself. But an idle
// lane's result is never used: it ends in a select that takes the other side, or in a masked store.
//
//     vmul v2, v1, 3         needed in lanes 1 - - -
//     vadd v2, v2, 1                         1 - - -     so these two use a quarter of their lanes
//     vsel v1, v0, v2, v1    v0 is           1 0 0 0
//
// So the stretch is recorded, and then read backwards with a set of needed lanes for each register.
// This is the dynamic deadness of Butts and Sohi (ASPLOS 2002), lane by lane. It needs nothing from
// the compiler but which accesses are spills, and so holds for any vectorizer and for assembly.
#pragma once

#include "isa/sim/core/core.h"

// Lanes as they were seen in the stretches, each weighted by how much of the run it stands for.
typedef struct LaneSums {
    double all;
    double idle;
    double masked_off;
} LaneSums;

typedef struct LaneFlow LaneFlow;

LaneFlow *lane_flow_new(void);
void lane_flow_free(LaneFlow *flow);

// Records the word that the core is about to issue. Uncounted words come last, and only use
// results.
void lane_flow_add(LaneFlow *flow, const Simulator *core, const DecodedWord *word,
                   const WordTags *tags, bool is_counted);

// Ends the stretch, and adds to `sums`, which has a LaneSums for each Operation by its address.
// Unless the run has ended, the lanes that are still in registers and spill slots count as needed.
void lane_flow_finish(LaneFlow *flow, int lanes, bool run_has_ended, double weight,
                      GHashTable *sums);
