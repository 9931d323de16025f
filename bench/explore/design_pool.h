// The designs of a space that are worth a look next. The space is never listed, so its size does
// not matter: they are drawn at random, and found next to designs that did well.
#pragma once

#include "bench/data/grouping.h"

#include <stdint.h>

enum { MAX_DIMENSIONS = 64 };

typedef enum Goal { GOAL_CYCLES, GOAL_AREA, GOAL_ENERGY, GOAL_COUNT } Goal;

// Which value of each dimension a design has.
typedef struct Choice {
    uint16_t of[MAX_DIMENSIONS];
} Choice;

typedef struct Design {
    Choice choice;
    double figures[GOAL_COUNT]; // all but the area are NAN until it has run, and if it failed
} Design;

typedef ARRAY(Design) Designs;

// Make it the first member of a struct that holds its state.
typedef struct DesignSpace {
    int dimensions;
    int sizes[MAX_DIMENSIONS];
    // Gives a design's area, and a text that only equal designs share; NULL if it is impossible.
    char *(*identify)(const struct DesignSpace *space, const Choice *choice, double *area);
} DesignSpace;

double design_space_size(const DesignSpace *space);

typedef struct DesignPool DesignPool;

// It offers only designs that are possible, within the area, and unlike all that were taken.
DesignPool *design_pool_new(const DesignSpace *space, double max_area, uint32_t seed);
void design_pool_free(DesignPool *pool);

// Empties the pool, which the functions below then add to.
const Designs *design_pool_restart(DesignPool *pool);

// A smallest and a largest design.
void design_pool_add_extremes(DesignPool *pool);

void design_pool_add_random(DesignPool *pool, int count);

// Those that differ from it in one dimension, and a few that differ in two.
void design_pool_add_neighbours(DesignPool *pool, const Choice *choice);

// Goes through a small space until the pool has `count` designs, so that it can be exhausted.
void design_pool_add_rest(DesignPool *pool, int count);

void design_pool_take(DesignPool *pool, const Choice *choice);
