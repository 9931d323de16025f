// What the analysis found, as a listing for `slotwise explain --html`.
#pragma once

#include "vectorize/wfv/analysis/analysis.h"

// Lists the prepared function with each instruction's shape, and then `widened`.
void list_widening(const Analysis *analysis, LLVMValueRef widened, IrListings *listings);
