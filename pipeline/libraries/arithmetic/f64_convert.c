// Conversions between double precision and integers, and from single precision.
#include "pipeline/libraries/arithmetic/f64.h"

#include "pipeline/libraries/arithmetic/to_integer.inc"

// magnitude * 2^power, which is exact.
INLINE uint64_t from_word(uint32_t sign, uint32_t magnitude, int power)
{
    if (magnitude == 0)
        return word_pair(sign, 0);
    int zeros = __builtin_clz(magnitude);
    uint32_t head = sign | (uint32_t)(BIAS + 30 + power - zeros) << 20;
    return word_pair(head + (magnitude << zeros >> 11), magnitude << zeros << 21);
}

INLINE uint64_t from_pair(uint32_t sign, uint64_t magnitude)
{
    if (high_word(magnitude) == 0)
        return from_word(sign, (uint32_t)magnitude, 0);
    int zeros = __builtin_clz(high_word(magnitude));
    return round_onto(sign | (uint32_t)(BIAS + 62 - zeros) << 20,
                      pair_shift_left(magnitude, zeros));
}

uint64_t f64_from_i32(int32_t a)
{
    return from_word((uint32_t)a & TOP_BIT, magnitude_of(a), 0);
}

uint64_t f64_from_u32(uint32_t a)
{
    return from_word(0, a, 0);
}

uint64_t f64_from_i64(int64_t a)
{
    return from_pair(high_word((uint64_t)a) & TOP_BIT, pair_magnitude_of(a));
}

uint64_t f64_from_u64(uint64_t a)
{
    return from_pair(0, a);
}

uint64_t f64_from_f32(uint32_t a)
{
    enum { SINGLE_BIAS = 127, SINGLE_LEADING_BIT = 1 << 23, SINGLE_INFINITE = 0xff << 23 };
    uint32_t sign = a & TOP_BIT;
    uint32_t magnitude = a ^ sign;
    if (RARELY(magnitude < SINGLE_LEADING_BIT))
        return from_word(sign, magnitude, 1 - SINGLE_BIAS - 23);
    if (RARELY(magnitude >= SINGLE_INFINITE))
        return magnitude == SINGLE_INFINITE ? word_pair(sign, 0) | INFINITE : CANONICAL_NAN;
    return word_pair(sign | ((magnitude >> 3) + ((BIAS - SINGLE_BIAS) << 20)), a << 29);
}
