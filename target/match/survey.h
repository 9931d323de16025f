// Lists the subgraphs of a function that an operation of their own would make shorter, for
// `slotwise suggest` and for people. Each line has the form
//
//     ; subgraph FUNCTION SHARE EXPRESSION
//
// where SHARE is the part of the function's cycles that the operation would save if it cost nothing
// but a slot, by the cost model's guess of how often each block runs.
#pragma once

#include "target/cost/model.h"

#include <llvm-c/Types.h>

void survey_print(LLVMValueRef function, const CostModel *model); // on stderr
