// Conversions to and from half precision, which is only a storage format.
#include "pipeline/libraries/arithmetic/f32.h"

enum {
    HALF_BIAS = 15,
    HALF_SIGN_BIT = 0x8000,
    HALF_LEADING_BIT = 0x400,
    HALF_INFINITE = 0x7c00,
    HALF_CANONICAL_NAN = 0x7e00,
};

uint32_t f32_from_f16(uint32_t a)
{
    uint32_t sign = (a & HALF_SIGN_BIT) << 16;
    uint32_t magnitude = a & (HALF_SIGN_BIT - 1);
    if (RARELY(magnitude >= HALF_INFINITE))
        return magnitude == HALF_INFINITE ? sign | INFINITE : CANONICAL_NAN;
    if (magnitude >= HALF_LEADING_BIT)
        return sign | ((magnitude << 13) + ((BIAS - HALF_BIAS) << 23));
    return magnitude == 0 ? sign : normalize_and_pack(sign, BIAS + 31 - 24, magnitude);
}

uint64_t f64_from_f16(uint32_t a)
{
    return f64_from_f32(f32_from_f16(a));
}

// The significand's leading bit is at the top, and its last bit is sticky.
INLINE uint32_t pack_half(uint32_t sign, int power, uint32_t significand)
{
    uint32_t head = sign >> 16 & HALF_SIGN_BIT;
    if (power > HALF_BIAS)
        return head | HALF_INFINITE;
    if (power > -HALF_BIAS)
        head |= (uint32_t)(power + HALF_BIAS - 1) << 10;
    else
        significand = shift_right_sticky(significand, 1 - HALF_BIAS - power);
    return round_up_by(head + (significand >> 21), significand << 11);
}

uint32_t f16_from_f32(uint32_t a)
{
    if (RARELY(is_nan(a)))
        return HALF_CANONICAL_NAN;
    return pack_half(a, exponent_field(a) - BIAS, top_significand(a));
}

uint32_t f16_from_f64(uint64_t a)
{
    if (RARELY(a << 1 > word_pair(0xffe00000, 0)))
        return HALF_CANONICAL_NAN;
    uint32_t high = high_word(a);
    return pack_half(high, (int)(high << 1 >> 21) - 1023, high << 11 | TOP_BIT | !!(uint32_t)a);
}
