// Pareto fronts over two costs, of which less is better.
#pragma once

#include "bench/data/grouping.h"

typedef struct CostPair {
    double x, y;
} CostPair;

typedef ARRAY(CostPair) CostPairs;

// The indices of the points that no other beats, by rising x. Of equal points the first counts, and
// one with a NAN never does.
IntArray front_of(const CostPair *points, int count);

// The area that the points dominate, below `limit` in both costs.
double front_hypervolume(const CostPair *points, int count, CostPair limit);
