// Finds dot products and sums of absolute differences among ordinary sums, of scalars or of 32-bit
// lanes. Their factors are numbers of 8 or 16 bits: fields of words, narrow loads, constants, or
// anything whose range is that small.
//
//     s = (int16_t)a * (int16_t)b + (a >> 16) * (b >> 16) + c;    =>    s = dot16(a, b, c);
//
// Terms whose first factors lie in one word, or can be loaded as one, go together; the others are
// paired, which takes an operation to put them side by side. Compare Chen, Mendis, Carbin and
// Amarasinghe, "VeGen: A Vectorizer Generator for SIMD and Beyond", ASPLOS 2021.
#pragma once

#include "target/packed/sketch.h"
#include "target/shim/shim.h"

// Sums share their factors, so those of a block are rewritten all or none, whichever is cheaper.
// Returns whether they were.
bool form_dot_products(const Sketch *sketch, LLVMBasicBlockRef block, const CostModel *model,
                       Analyses *analyses);
