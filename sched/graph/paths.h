// Orders, strongly connected components and longest paths of a graph.
#pragma once

#include "sched/graph/graph.h"

enum { NO_PATH = INT32_MIN / 2 };

// The ops in an order that every edge of distance zero follows, or NULL if such edges form a cycle.
// Free it with g_free.
int *graph_topological_order(const Graph *graph);

// The ops of one cycle of distance zero; none if there is no such cycle.
IntArray graph_zero_distance_cycle(const Graph *graph);

// Components are numbered so that every edge leads to the same or a later one.
typedef struct Components {
    int count;
    int *of_op;
    int *first; // component n is members[first[n]] up to members[first[n + 1]]
    int *members;
} Components;

Components components_find(const Graph *graph);
void components_free(Components *components);

static inline int component_size(const Components *components, int component)
{
    return components->first[component + 1] - components->first[component];
}

typedef enum Direction { FORWARD, BACKWARD } Direction;

// Raises `length` until it is the longest path to each op (FORWARD) or from it (BACKWARD), starting
// from the values given; NO_PATH marks an op that starts none. `ii` is at least the recurrence
// bound; with 0, only the edges of distance zero count.
void graph_longest_paths(const Graph *graph, int ii, Direction direction, int *length);

// The same with every op starting at 0. Free the result with g_free.
int *graph_depths(const Graph *graph, int ii, Direction direction);
