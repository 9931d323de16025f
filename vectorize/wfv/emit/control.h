// Writes the widened function, block by block, along the routes of partial linearization.
#pragma once

#include "vectorize/wfv/analysis/analysis.h"

// The result takes over the debug scope of the analysed function. `remarks` may be NULL.
LLVMValueRef widen_function(const Analysis *analysis, RemarkArray *remarks);
