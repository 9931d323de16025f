// Whether the ops of a word fit its slots, by counting alone (Hall's theorem): no class of slots
// may have more ops confined to it than it has slots.
#pragma once

#include "sched/graph/graph.h"

typedef struct SlotClasses {
    int count;
    SlotSet slots[1 << MAX_SLOTS];
} SlotClasses;

// The classes that matter for the graph, where each op of a busy unit is confined to one slot.
SlotClasses slot_classes_find(const Graph *graph);

// Gives slots to a schedule whose words are known to fit. Ops of busy units keep the ones they
// have.
bool slot_classes_assign(const Graph *graph, Schedule *schedule);
