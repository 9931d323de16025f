// Which values are the same for all work-items of a group, and which blocks they all run together.
// It errs towards varying: so is everything between a varying branch and the point where all of its
// paths have met again.
#pragma once

#include "target/ir/ir.h"
#include "target/ir/pointer_map.h"

typedef struct Uniformity {
    PointerSet varying;
    PointerSet divergent_blocks;
} Uniformity;

Uniformity uniformity_analyse(LLVMValueRef function);
void uniformity_free(Uniformity *uniformity);

static inline bool uniformity_varies(const Uniformity *uniformity, LLVMValueRef value)
{
    return pointer_set_has(&uniformity->varying, value);
}
