// Moves one op from the top of a block to the end of all its predecessors, if that is safe.
//
// Above a branch, the op also runs when the branch goes the other way. So its result may need a
// new register, and a load must be kept from faulting in one of the ways of speculation.h.
#pragma once

#include "sched/motion/flow.h"

// An edge into the block.
typedef struct Inlet {
    int from;
    int position;     // where in that block the next op goes
    bool has_branch;  // the op at `position` is the branch that chooses this edge
    bool is_taken;    // and the edge is that of its target
    int condition;    // a register that is nonzero just if the edge is chosen, or NO_REGISTER
    RegisterSet kept; // what an op at `position` must not write
    RegisterSet near; // what it had better not, since code close by does
} Inlet;

typedef struct Crossing {
    const Flow *flow;
    int block;
    bool may_add_conditions;
    ARRAY(Inlet) inlets;
} Crossing;

// False if some edge into the block cannot take ops. Either way, free it.
bool crossing_open(const Flow *flow, int block, bool may_add_conditions, Crossing *crossing);
void crossing_free(Crossing *crossing);

// Whether the op may move. It must depend on no op before it.
bool crossing_allows(const Crossing *crossing, int op);
// Leaves a copy in the op's place, and adds its register to those that are live into the block.
// Returns false if the registers ran out; then the code is still right.
bool crossing_move(Crossing *crossing, int op);
