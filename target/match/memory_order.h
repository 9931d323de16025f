// A guess at which of a loop's loads the pipeliner will have to keep behind the stores of the
// iteration before. The path from such a load to such a store is a recurrence too.
#pragma once

#include "target/ir/pointer_map.h"
#include "target/shim/shim.h"

// Adds those loads and stores to `ordered`.
void find_ordered_accesses(Analyses *analyses, const IrLoop *loop, PointerSet *ordered);
