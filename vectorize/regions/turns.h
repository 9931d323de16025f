// Runs a kernel with sub-groups one work-item at a time. Each call by which lanes meet ends the
// work-item's turn, as a barrier does, and a scheduler on the core (turns_abi.h) says who is next:
//
//     y = lane_read(x, 2);    =>    turns_wait(x); return place 1;
//                                   place 1: y = turns_read(2);
//
// The places are numbered in program order, with a loop's own side by side and one more at its
// latch, and the lanes at the earliest place go on together. So the same lanes meet as under the
// vectorizer's masks. This is the minimum-PC rule of Collange, "Stack-less SIMT reconvergence at
// low cost", 2011.
//
// It is slow, and shares nothing with the vectorizer, which suits the reference run. Measured code
// takes turns only if a sub-group may wait for another, which no loop over sub-groups allows.
#pragma once

#include "vectorize/regions/regions.h"

// Whether the work-item function must take turns.
bool turns_are_needed(const Compilation *compilation, LLVMValueRef function);

// In place of regions_cut. There are no regions, and the signature is the code itself: it goes on
// at the place in REGION_NEXT, and leaves there the one that it reached.
Regions turns_cut(Compilation *compilation, LLVMValueRef function);

// Calls one of the scheduler's functions.
LLVMValueRef turns_build_call(LLVMBuilderRef builder, const char *name, LLVMTypeRef result,
                              LLVMValueRef *arguments, int count);
