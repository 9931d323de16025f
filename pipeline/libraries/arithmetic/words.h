// Operations on 32-bit words that the core does in one step, and on pairs of words.
#pragma once

#include "pipeline/libraries/arithmetic/routines.h"

#include <stdbool.h>

#define INLINE static inline __attribute__((always_inline))
#define OUT_OF_LINE static __attribute__((noinline, cold))
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define TOP_BIT 0x80000000u

INLINE uint32_t high_word(uint64_t pair)
{
    return (uint32_t)(pair >> 32);
}

INLINE uint64_t word_pair(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

INLINE uint32_t multiply_high(uint32_t a, uint32_t b)
{
    return high_word((uint64_t)a * b);
}

INLINE uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

INLINE uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

INLINE bool has_top_bit(uint32_t word)
{
    return (int32_t)word < 0;
}

INLINE uint32_t shift_right_signed(uint32_t word, int count)
{
    return (uint32_t)((int32_t)word >> count);
}

// All ones if the top bit is set, otherwise zero.
INLINE uint32_t sign_mask(uint32_t word)
{
    return shift_right_signed(word, 31);
}

INLINE uint32_t negate_if(uint32_t word, uint32_t mask)
{
    return (word ^ mask) - mask;
}

INLINE uint32_t magnitude_of(int32_t value)
{
    return value < 0 ? -(uint32_t)value : (uint32_t)value;
}

INLINE uint64_t pair_magnitude_of(int64_t value)
{
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

// The bits that `word >> count` drops, at the top of a word. The count is 0 to 31.
INLINE uint32_t dropped_bits(uint32_t word, uint32_t count)
{
    return word << 1 << (31 - count);
}

// Shifts left by 0 to 31, which costs less than a shift of a pair by any count.
INLINE uint64_t pair_shift_left(uint64_t pair, uint32_t count)
{
    uint32_t low = (uint32_t)pair;
    return word_pair(high_word(pair) << count | low >> 1 >> (31 - count), low << count);
}
