// Strength reduction of addresses, with replacement of the loop's test (Cooper, Simpson and Vick,
// "Operator Strength Reduction", TOPLAS 2001, describes both). An address that is recomputed from
// the counter in every iteration becomes a pointer that steps, or a base plus a shared index.
//
//     for (i = 0; i < n; i++)              for (p = a; p != a + n * w; p += w)
//         sum += a[i * w];          =>         sum += *p;
//
// LLVM has such a pass. It does not know that conditional stores have no indexed form, it ignores
// what its set-up costs in the enclosing loops, and it gives up on long bodies. It still takes
// the loops that this pass leaves.
#pragma once

#include "target/prepare/counted_loop.h"

// Gives each of the loop's streams a stepping pointer or a shared index, whichever takes fewer
// operations, and lets one of them count the iterations. The caller cleans up.
void reduce_strength(const CountedLoop *loop);

// After the clean-up: hides the inductions of every loop marked LOOP_REDUCED, and the counter of
// every one marked LOOP_COUNTED, from LLVM's strength reduction, which would only make them worse.
void protect_inductions(LLVMValueRef function);
