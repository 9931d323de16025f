// Hardware loops, on IR. A loop whose trip count is known on entry gets a counter that runs down
// from it, and its latch tests nothing else:
//
//     for (i = 0; i < n; i++)              for (i = 0, left = n; left != 0; i++, left--)
//         a[i] = 0;                 =>         a[i] = 0;
//
// The old counter goes if only the test needed it. The new one is ordinary code, which the back end
// hands to the hardware once it is sure that selection has added no call to the loop
// (target/backend/URISCHardwareLoops.cpp). A trip count of 2^32 is 0 in both.
#pragma once

#include "target/cost/model.h"
#include "target/ir/ir.h"
#include "target/shim/shim.h"

// Whether the machine has hardware loops, and the loop makes no call and would gain by one.
bool hardware_can_count(const CostModel *model, const IrLoop *loop);

// Takes the innermost loops of each nest, as many as the machine has levels, and marks them
// LOOP_COUNTED. Needs loop-simplify form; the caller cleans up.
bool count_loops_down(LLVMValueRef function, const CostModel *model);

// Adds a counter to the loop from `header` to the builder's block, and returns whether the loop
// goes on.
LLVMValueRef build_countdown(LLVMBuilderRef latch, LLVMBasicBlockRef preheader,
                             LLVMBasicBlockRef header, LLVMValueRef trips);
