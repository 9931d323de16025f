// The operations across the lanes of a vector that carried values need; see analysis/carried.h.
#pragma once

#include "vectorize/loops/analysis/carried.h"

// The value that the operation of a reduction or a scan leaves others unchanged by. That of a
// pointer's scan is the null pointer.
LLVMValueRef lanes_neutral(const Carried *carried);

// What the lanes of a reduction or a choice start from, and what a reduction's lanes add up to.
LLVMValueRef lanes_first(LLVMBuilderRef builder, const Carried *carried, LLVMValueRef start,
                         int width);
LLVMValueRef lanes_reduce(LLVMBuilderRef builder, const Carried *carried, LLVMValueRef lanes,
                          const Machine *machine);

// The value of the lane that the scalar loop would have chosen. `times` says in which step each
// lane last chose, or 0. `keys` is NULL if there is no key.
LLVMValueRef lanes_choose(LLVMBuilderRef builder, const Carried *carried, LLVMValueRef lanes,
                          LLVMValueRef keys, LLVMValueRef times);

// Gives each lane `*total` plus the increments of the lanes below it, and adds them all to it.
LLVMValueRef lanes_scan(LLVMBuilderRef builder, const Carried *carried, LLVMValueRef increments,
                        LLVMValueRef *total);

// Moves the lanes up, and fills in the highest ones of `earlier`.
LLVMValueRef lanes_shift(LLVMBuilderRef builder, LLVMValueRef earlier, LLVMValueRef lanes,
                         int distance);
LLVMValueRef lanes_get(LLVMBuilderRef builder, LLVMValueRef lanes, int lane);

// Whether a sum's first value is added once its lanes have been summed, which `packed` does in one
// operation. An outer loop's running total then does not wait for that.
bool lanes_start_from_zero(const Carried *carried, const Machine *machine);
