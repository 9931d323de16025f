// The runs of LLVM's optimizations that the kernel compiler makes. Jump threading and partial
// redundancy elimination are left out: both copy uniform work into the arms of a divergent branch,
// which makes it look varying.
#pragma once

#include "vectorize/kernel/compilation.h"

#define INSTCOMBINE "instcombine<no-verify-fixpoint>"

// All of them, for code fresh from the front end.
Transform simplify_thoroughly;

// After constants or new facts have been put into optimized code.
Transform simplify_again;

// Orders sums and products so that the position in a row comes last. It loses wrap flags.
Transform simplify_for_row;

// For the loops over groups and work-items, with their bodies in place.
Transform simplify_launcher;
