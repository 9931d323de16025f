// Running sums in a loop of one block.
#pragma once

#include "target/cost/model.h"

#include <llvm-c/Types.h>

// A scalar that only gains the sum of a vector's lanes in each iteration, as the rows of a block
// make it do, becomes a vector that is summed after the loop. Returns whether there was one.
bool keep_sums_in_lanes(LLVMBasicBlockRef block, const Machine *machine);

// A dot product is slow to add to. So a running sum gets each iteration's products by an addition,
// and this folds that into the first of them where the loop has the time.
void accumulate_in_dot_products(LLVMBasicBlockRef block, const CostModel *model);
