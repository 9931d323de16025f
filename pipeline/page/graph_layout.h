// Where Graphviz puts the nodes and edges of a dependence graph. The page draws them itself.
#pragma once

#include "sched/graph/graph.h"

#include <jansson.h>

// Gives {box: "0,0,WIDTH,HEIGHT", nodes: ["X,Y"], edges: {INDEX: spline}} in Graphviz's notation,
// for the ops and `edges`. In a large graph, the edges have no splines. NULL if `dot` fails.
json_t *graph_layout(const Graph *graph, const EdgeArray *edges, Error *error);
