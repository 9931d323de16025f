// A guess at which of a loop's loads the pipeliner will have to keep behind the stores of the
// iteration before. The path from such a load to such a store is a recurrence too.
#pragma once

#include "target/ir/pointer_map.h"
#include "target/shim/shim.h"

enum { MAX_ORDERED_STORES = 16 };

typedef struct MemoryOrder {
    int store_count;
    LLVMValueRef stores[MAX_ORDERED_STORES]; // of a loop with more, an even sample
    PointerIndex waits;                      // by load, a bit for each of those that it may meet
} MemoryOrder;

// Free its `waits`.
MemoryOrder find_memory_order(Analyses *analyses, const IrLoop *loop);
