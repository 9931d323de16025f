// Components that are only summed, as in a dot product, need not be sorted into lanes first: adding
// after each round of shuffles halves the vectors that the next round takes. The same goes for the
// other associative operations on integers.
#pragma once

#include "vectorize/wfv/emit/widener.h"

bool components_are_reduced(const LLVMValueRef *components, int span);

// If they are, turns their vectors in memory order into values that give the same total in their
// places, and returns true.
bool reduce_components(const Widener *widener, const LLVMValueRef *components,
                       LLVMValueRef *vectors, int span);
