// Dependences between loads and stores.
#pragma once

#include "sched/code/function.h"

// A value as some other value, named by a number of the caller's choice, plus a constant.
typedef struct Affine {
    int root;
    uint32_t offset;
    bool regular; // the root grows by `stride` from each iteration of a loop to the next
    uint32_t stride;
} Affine;

enum { ZERO_ROOT = INT32_MIN };

typedef struct AffineSources {
    Affine of[MAX_SOURCES];
} AffineSources;

static inline Affine affine_zero(void)
{
    return (Affine){.root = ZERO_ROOT, .regular = true};
}

// Orders the accesses among `ops`, which are the graph's, within one pass over them and, for a
// `loop`, from each pass to later ones. Edges that others imply are left out.
void memory_add_edges(const Function *function, const Op *ops, const AffineSources *sources,
                      bool loop, Graph *graph);
