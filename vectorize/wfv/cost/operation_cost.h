// What the back end makes of one instruction.
#pragma once

#include "vectorize/wfv/wfv.h"

typedef struct OperationCost {
    Unit unit;
    double count; // of operations
    double latency;
} OperationCost;

// `width` is how many times wider than it is the instruction will become.
OperationCost operation_cost(const Machine *machine, LLVMValueRef instruction, int width);
int registers_for(const Machine *machine, int elements);
