// Networks of shuffles, each of which is one operation on the machine.
//
// Several values of each lane that lie side by side in memory are in "memory order" when `span`
// vectors, end to end, hold value m of lane l at l * span + m. In "lane order" vector m holds value
// m of every lane.
#pragma once

#include "vectorize/wfv/lanes/widener.h"

enum { NO_ELEMENT = -1, MAX_SPAN = MAX_LANES };

// The lanes that fit one register, and no more than there are.
int lanes_per_register(const Widener *widener);
// Whether elements of that size may end up several to a lane (target/packed/pack.h).
bool may_be_packed(const Widener *widener, int bytes);

LLVMValueRef shuffle_pair(LLVMBuilderRef builder, LLVMValueRef left, LLVMValueRef right,
                          const int32_t *picks, int count);
LLVMValueRef shuffle_slice(LLVMBuilderRef builder, LLVMValueRef vector, int first, int count);
LLVMValueRef shuffle_join(LLVMBuilderRef builder, const LLVMValueRef *parts, int count);
// Picks elements from any number of vectors of one type, laid end to end.
LLVMValueRef shuffle_gather(const Widener *widener, const LLVMValueRef *sources,
                            const int32_t *picks, int count);

// Moves the even elements of the whole to its first half and the odd ones to its second; log2(span)
// such rounds transpose it. This and the next two work in place.
void shuffle_unzip(const Widener *widener, LLVMValueRef *vectors, int span);
void shuffle_to_lane_order(const Widener *widener, LLVMValueRef *vectors, int span);
void shuffle_to_memory_order(const Widener *widener, LLVMValueRef *vectors, int span);
// How many shuffles either takes for each register, if only `used` of the values matter.
int shuffle_count(int span, int used);
