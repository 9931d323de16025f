// What only the kernel compiler can give; vectorize/primitives.h says what each does.
#pragma once

#include "vectorize/primitives.h"

uint whole_sub_group_size(void) __asm__(SUB_GROUP_SIZE_FUNCTION);
uint lane_read(uint value, uint operand, uint otherwise) __asm__(LANE_READ_FUNCTION);
uint lane_xor(uint value, uint operand, uint otherwise) __asm__(LANE_XOR_FUNCTION);
uint lane_shift(uint value, uint operand, uint otherwise) __asm__(LANE_SHIFT_FUNCTION);
ulong lanes_with(uint predicate) __asm__(BALLOT_FUNCTION);
void order_lanes(void) __asm__(SUB_GROUP_BARRIER_FUNCTION);
PointerSpace space_of(const void *pointer) __asm__(SPACE_OF_FUNCTION);
local void *scratch_32(void) __asm__(SCRATCH_32_FUNCTION);
local void *scratch_64(void) __asm__(SCRATCH_64_FUNCTION);

static inline uint group_items(void)
{
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
}
