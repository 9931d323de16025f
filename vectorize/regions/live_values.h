// The values that live across barriers, and how each gets to the other side.
#pragma once

#include "vectorize/kernel/compilation.h"

typedef enum Carriage {
    CARRY_RECOMPUTED, // from its operands, which are carried too
    CARRY_ONCE,       // one copy for the group
    CARRY_SAVED,      // one copy for each work-item
} Carriage;

typedef struct LiveValue {
    LLVMValueRef value;
    Carriage carriage;
    IntArray barriers; // that it lives across, in ascending order
    int slot;          // among those of its carriage; saved values may share one
} LiveValue;

typedef struct LiveValues {
    ARRAY(LiveValue) values; // a recomputed one comes after its operands
    TypeArray once_types;    // by slot
    TypeArray saved_types;
} LiveValues;

// Each barrier must be the last thing that its block does. Nothing in the entry block is carried.
LiveValues live_values_find(const Compilation *compilation, LLVMValueRef function,
                            const ValueArray *barriers);
void live_values_free(LiveValues *live);
