// Removes the branches inside a computation that one operation does. If-conversion leaves a branch
// whose sides are dear, since it does not know that they will cost nothing:
//
//     if (x < 255) r = popcount(y); else r = abs(z);    =>    r = x < 255 ? popcount(y) : abs(z);
//
// All such branches are removed from a copy of the function, to see which of them a match takes
// whole.
#pragma once

#include "target/cost/model.h"

#include <llvm-c/Types.h>

bool flatten_matched_branches(LLVMValueRef function, const CostModel *model);
