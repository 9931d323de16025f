// Multiplication and shifts of 64-bit integers, which the back end calls when it saves space.
#include "pipeline/libraries/arithmetic/words.h"

uint64_t u64_multiply(uint64_t a, uint64_t b)
{
    uint32_t crossed = high_word(a) * (uint32_t)b + (uint32_t)a * high_word(b);
    return (uint64_t)(uint32_t)a * (uint32_t)b + word_pair(crossed, 0);
}

uint64_t u64_shift_left(uint64_t value, int count)
{
    if (count & 32)
        return word_pair((uint32_t)value << (count & 31), 0);
    return pair_shift_left(value, count & 31);
}

uint64_t u64_shift_right(uint64_t value, int count)
{
    uint32_t high = high_word(value);
    uint32_t within = count & 31;
    if (count & 32)
        return high >> within;
    return word_pair(high >> within, (uint32_t)value >> within | dropped_bits(high, within));
}

int64_t i64_shift_right(int64_t value, int count)
{
    uint32_t high = high_word((uint64_t)value);
    uint32_t within = count & 31;
    if (count & 32)
        return (int32_t)high >> within;
    return (int64_t)word_pair(shift_right_signed(high, within),
                              (uint32_t)value >> within | dropped_bits(high, within));
}
