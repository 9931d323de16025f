// Conversions between single precision and integers, and from double precision.
#include "pipeline/libraries/arithmetic/f32.h"

#include "pipeline/libraries/arithmetic/to_integer.inc"

INLINE uint32_t from_word(uint32_t sign, uint32_t magnitude)
{
    if (magnitude == 0)
        return 0;
    int zeros = __builtin_clz(magnitude);
    return round_onto(sign | (uint32_t)(BIAS + 32 - zeros) << 23, magnitude << zeros);
}

INLINE uint32_t from_pair(uint32_t sign, uint64_t magnitude)
{
    if (high_word(magnitude) == 0)
        return from_word(sign, (uint32_t)magnitude);
    int zeros = __builtin_clz(high_word(magnitude));
    uint64_t normal = pair_shift_left(magnitude, zeros);
    return round_onto(sign | (uint32_t)(BIAS + 64 - zeros) << 23,
                      high_word(normal) | ((uint32_t)normal != 0));
}

uint32_t f32_from_i32(int32_t a)
{
    return from_word((uint32_t)a & SIGN_BIT, magnitude_of(a));
}

uint32_t f32_from_u32(uint32_t a)
{
    return from_word(0, a);
}

uint32_t f32_from_i64(int64_t a)
{
    return from_pair(high_word((uint64_t)a) & SIGN_BIT, pair_magnitude_of(a));
}

uint32_t f32_from_u64(uint64_t a)
{
    return from_pair(0, a);
}

uint32_t f32_from_f64(uint64_t a)
{
    enum { DOUBLE_BIAS = 1023 };
    uint32_t sign = high_word(a) & SIGN_BIT;
    Unpacked number = {(int)(high_word(a) << 1 >> 21) - DOUBLE_BIAS + BIAS,
                       (uint32_t)(a >> 21) | TOP_BIT | ((uint32_t)a << 11 != 0)};
    if (RARELY(!is_normal_exponent(number.exponent)))
        return a << 1 > word_pair(0xffe00000, 0) ? CANONICAL_NAN : pack(sign, number);
    return round_onto(sign | (uint32_t)(number.exponent + 1) << 23, number.significand);
}
