// Selects the machine's defined operations in ordinary code. With `mac` and `saturate`:
//
//     p = mul x, y
//     s = add p, z                 s = mac(x, y, z)
//     l = smax s, -32768     =>    r = sath(s)
//     r = smin l, 32767
//
// Every cut of every value is compared with every operation (recognize.h). The matches are then
// tried, those that save most operations first, and kept if their region gains cycles (region.h).
#pragma once

#include "support/pass_runner.h"
#include "target/cost/model.h"

#include <llvm-c/Types.h>

// Runs PASS_MATCH_OPERATIONS. Its dump ends with the subgraphs that are left (survey.h).
void match_operations(LLVMValueRef function, const CostModel *model, PassRunner *runner,
                      bool optimizes);

// Runs PASS_FORESEE_OPERATIONS. The calls would hide addresses and inductions from the loop passes,
// so this only marks what will be matched, for the cost model (defined_cost.h). It does replace the
// cones that hold division or 64-bit arithmetic, which target/arithmetic would take apart.
bool foresee_operations(LLVMValueRef function, const CostModel *model, PassRunner *runner);
