// Guesses at how often branches are taken and loops repeat, from how kernels are usually written.
#pragma once

#include "target/shim/shim.h"
#include "vectorize/wfv/wfv.h"

typedef struct Likelihood {
    double chance;    // for one work-item
    bool by_position; // it depends on ids and sizes alone, so neighbours mostly agree
} Likelihood;

// `arguments` describes every parameter of the function.
Likelihood likely_edge(LLVMBasicBlockRef from, LLVMBasicBlockRef to, const WfvArgument *arguments);
double likely_trips(Analyses *analyses, const IrLoop *loop);

// These leave the guesses in widened code, where they can no longer be made.
void record_trips(LLVMValueRef latch_branch, double trips);
LLVMMetadataRef trips_property(LLVMContextRef context, double trips);
