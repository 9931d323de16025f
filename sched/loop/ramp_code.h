// Turns ramps into blocks of sequential code, which are packed later like any others.
#pragma once

#include "sched/loop/ramp.h"

enum { MOST_PARKED = 256 };

typedef struct Parked {
    int value;
    int offset;
} Parked;

// Where the values are.
typedef struct Places {
    int contents[REGISTER_COUNT];
    Parked parked[MOST_PARKED];
    int parked_count;
    int parked_bytes;
} Places;

// The saved invariants in the red zone, and nothing in the registers.
Places places_create(const Body *body);

// Appends the ramp's ops to a block, and adds a block to the function for each of its epilogues.
// False if the red zone is too small.
bool ramp_write(Function *function, const Kernel *kernel, const Ramp *ramp, const Places *places,
                int block);
