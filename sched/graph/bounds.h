// Lower bounds on a loop's initiation interval (II), and what sets them.
#pragma once

#include "sched/graph/paths.h"

typedef struct Bounds {
    int res_mii;
    SlotSet full_slots; // the slots that overflow below res_mii; none if a busy unit does
    int rec_mii;        // 0 if the graph has no cycle
    EdgeArray critical_cycle;
} Bounds;

Bounds bounds_find(const Graph *graph);
void bounds_free(Bounds *bounds);

static inline int bounds_mii(const Bounds *bounds)
{
    return bounds->res_mii > bounds->rec_mii ? bounds->res_mii : bounds->rec_mii;
}

// What limits the loop, as a phrase. Free it with g_free.
char *bounds_describe(const Graph *graph, const Bounds *bounds);

// The recurrence bound of each component. Free the result with g_free.
int *component_recurrence_bounds(const Graph *graph, const Components *components);
