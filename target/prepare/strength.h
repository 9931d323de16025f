#pragma once

#include "target/prepare/counted_loop.h"

// Gives each of the loop's streams a stepping pointer or a shared index, whichever takes fewer
// operations, and lets one of them count the iterations. The caller cleans up.
void reduce_strength(const CountedLoop *loop);

// After the clean-up: hides the inductions of every loop marked LOOP_REDUCED from LLVM's strength
// reduction, which would only make them worse.
void protect_inductions(LLVMValueRef function);
