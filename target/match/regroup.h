// Regroups sums, and chains of `and`, `or` or `xor`, so that the terms of an operation stand
// together. The optimizer scatters them, and target/prepare makes trees where `mac` wants chains:
//
//     (a * b + c * d) + (e * f + s)    =>    (a * b + (c * d + e * f)) + s
//
// A sum that goes round a loop, as s may, joins last unless the loop has time for the whole chain.
#pragma once

#include "target/cost/model.h"

#include <llvm-c/Types.h>

// `depth` is that of matching_depth.
bool regroup_sums(LLVMValueRef function, const CostModel *model, int depth);
