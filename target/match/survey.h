// Lists the subgraphs of a function that an operation of their own would make shorter, for
// `slotwise suggest` and for people. The fields are parted by tabs:
//
//     ; line       FILE:LINE  CYCLES
//     ; subgraph   FILE:LINE  CYCLES  EXPRESSION
//
// The first gives the cycles that the cost model expects of a source line in one call, and the
// second those that the operation should save where it ends on that line.
#pragma once

#include "target/cost/model.h"

#include <llvm-c/Types.h>

void survey_print(LLVMValueRef function, const CostModel *model); // on stderr
