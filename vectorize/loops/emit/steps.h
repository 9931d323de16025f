// Builds a loop that runs several iterations in each step, as a function of its own, so that it can
// be priced and then installed or thrown away:
//
//     {each carried value, the iterations done} steps(invariants..., i32 count)
#pragma once

#include "support/ir_listings.h"
#include "vectorize/loops/analysis/arrangement.h"

typedef enum StepStyle {
    STEPS_IN_LANES, // `count` is a multiple of the width, and the scalar loop does the rest
    STEPS_MASKED,   // the last step runs with as many lanes as are left
    STEPS_JAMMED,   // like the first, but in scalar registers: unroll-and-jam
} StepStyle;

typedef struct Steps {
    LLVMValueRef function; // NULL if the body cannot be widened
    ValueArray invariants;
    StepStyle style;
    IrListings listings; // of the body, if the pass settings want any
} Steps;

Steps steps_build(const Arrangement *arrangement, StepStyle style);
void steps_free(Steps *steps);
