// The double-precision fused multiply-add. The exact product has 106 bits, so the sum takes 128.
#include "pipeline/libraries/arithmetic/f64.h"

INLINE Quad quad_shift_right_sticky(Quad value, int count)
{
    if (count >= 64)
        return (Quad){0, shift_right_sticky(value.high, count - 64) | (value.low != 0)};
    if (count >= 32) {
        value =
            (Quad){value.high >> 32, value.high << 32 | value.low >> 32 | !!(uint32_t)value.low};
        count -= 32;
    }
    uint32_t scale = 2u << (31 - count); // a product with it keeps what the shift drops
    uint32_t words[] = {(uint32_t)value.low, high_word(value.low), (uint32_t)value.high,
                        high_word(value.high)};
    return (Quad){word_pair(words[3] >> count, words[2] >> count | words[3] * scale),
                  word_pair(words[1] >> count | words[2] * scale,
                            words[0] >> count | words[1] * scale | (words[0] * scale != 0))};
}

INLINE Quad quad_add(Quad a, Quad b)
{
    return (Quad){a.high + b.high + (a.low + b.low < a.low), a.low + b.low};
}

INLINE Quad quad_subtract(Quad a, Quad b)
{
    return (Quad){a.high - b.high - (a.low < b.low), a.low - b.low};
}

INLINE uint64_t pack_quad(uint64_t sign, int exponent, Quad sum)
{
    for (; RARELY(high_word(sum.high) == 0); exponent -= 32) {
        if ((sum.high | sum.low) == 0)
            return 0;
        sum = (Quad){sum.high << 32 | sum.low >> 32, sum.low << 32};
    }
    int zeros = __builtin_clz(high_word(sum.high));
    uint32_t next = high_word(sum.low);
    uint32_t below = next >> 1 >> (31 - zeros) | ((next << zeros | (uint32_t)sum.low) != 0);
    Unpacked result = {exponent - zeros, pair_shift_left(sum.high, zeros) | below};
    if (RARELY(!is_normal_exponent(result.exponent)))
        return pack(sign, result);
    return round_onto(high_word(sign) | (uint32_t)(result.exponent - 1) << 20, result.significand);
}

INLINE uint64_t fuse(uint64_t sign, Unpacked a, Unpacked b, uint64_t c_sign, Unpacked c)
{
    // Both terms start below 2^126, which leaves room for a carry and a sign.
    Quad product = multiply_pairs(a.significand, b.significand >> 2);
    Quad addend = {c.significand >> 2, 0};
    int exponent = a.exponent + b.exponent - BIAS + 1;
    if (exponent >= c.exponent) {
        addend = quad_shift_right_sticky(addend, exponent - c.exponent);
    } else {
        product = quad_shift_right_sticky(product, c.exponent - exponent);
        exponent = c.exponent;
    }
    Quad sum =
        is_negative(sign ^ c_sign) ? quad_subtract(product, addend) : quad_add(product, addend);
    if (is_negative(sum.high)) {
        sum = quad_subtract((Quad){0, 0}, sum);
        sign = c_sign;
    }
    return pack_quad(sign & SIGN_BIT, exponent + 2, sum);
}

OUT_OF_LINE uint64_t fma_rare(uint64_t a, uint64_t b, uint64_t c)
{
    if (!is_ordinary(a) || !is_ordinary(b) || !is_ordinary(c))
        return special_fma(a, b, c);
    return fuse(a ^ b, unpack(a), unpack(b), c, unpack(c));
}

uint64_t f64_fma(uint64_t a, uint64_t b, uint64_t c)
{
    Unpacked left = {exponent_field(a), a << 11 | SIGN_BIT};
    Unpacked right = {exponent_field(b), b << 11 | SIGN_BIT};
    Unpacked addend = {exponent_field(c), c << 11 | SIGN_BIT};
    uint32_t lowest = smaller(smaller(left.exponent, right.exponent), addend.exponent);
    uint32_t highest = larger(larger(left.exponent, right.exponent), addend.exponent);
    if (RARELY(lowest == 0 || highest == TOP_EXPONENT))
        return fma_rare(a, b, c);
    return fuse(a ^ b, left, right, c, addend);
}
