// What a pipelined loop's kernel does to its registers at the end of its last word.
#pragma once

#include "isa/machine/rings.h"
#include "sched/code/register_set.h"

C_LINKAGE_BEGIN

enum {
    ROTATING_FILES = FILE_VECTOR + 1,
    MOST_MARKS = ROTATING_FILES + 2, // with the stages and the end of a hardware loop
};

typedef struct Rotation {
    Ring rings[ROTATING_FILES];
    // The stage predicates, in scalar registers. With them, the block's closing branch only decides
    // whether another iteration starts, and is taken for as long as any stage has work.
    Ring stages;
    // Read before the loop has written them, but only for iterations that do not exist.
    RegisterSet unset;
} Rotation;

// Where the contents of a register go. These take NULL for a block that rotates nothing.
int rotation_target(const Rotation *rotation, int reg);
RegisterSet rotation_live_before(const Rotation *rotation, RegisterSet live_after);
RegisterSet rotation_registers(const Rotation *rotation); // with the stage predicates
int rotation_marks(const Rotation *rotation);             // how many it takes to write down

C_LINKAGE_END
