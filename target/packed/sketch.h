// Code that is built beside the code that it may replace, to be priced and then kept or dropped.
#pragma once

#include "target/cost/model.h"
#include "target/ir/ir.h"
#include "target/ir/pointer_map.h"

// All that is in `blocks` and not in `others`. With no others, it is the blocks themselves.
typedef struct Sketch {
    BlockArray blocks; // in reverse post-order
    PointerSet others;
} Sketch;

static inline bool sketch_has(const Sketch *sketch, LLVMValueRef instruction)
{
    return !pointer_set_has(&sketch->others, instruction);
}

// The cycles of its part of a block, once unused instructions are gone.
double sketch_cycles(const Sketch *sketch, const CostModel *model, LLVMBasicBlockRef block);

void sketch_erase_unused(const Sketch *sketch, LLVMBasicBlockRef block);
void sketch_erase(const Sketch *sketch);

// Moves each instruction down to its first user, so that the registers of a wide vector are worked
// through one after another, and few are live at once.
void sketch_order_by_use(const Sketch *sketch);

void sketch_free(Sketch *sketch);
