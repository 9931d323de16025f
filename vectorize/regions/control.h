// What a region leaves for the whole group (the next region, and the values saved once) rarely
// needs a work-item to compute it. This slices that part out, so that it runs once and the
// work-items' code has neither the stores nor the branches that choose a barrier.
#pragma once

#include "vectorize/regions/regions.h"

// The stores of such outputs in a region's function.
ValueArray control_outputs(const Compilation *compilation, LLVMValueRef function);

// A copy of the function that makes only those stores, or NULL if they depend on a work-item.
LLVMValueRef control_slice(Compilation *compilation, LLVMValueRef function);
