// The single-precision fused multiply-add. The exact product has 48 bits, so a pair holds the sum.
#include "pipeline/libraries/arithmetic/f32.h"

// A word shifted right within a pair by 2 or more, with a sticky last bit.
INLINE uint64_t align_addend(uint32_t significand, uint32_t count)
{
    if (count < 32)
        return word_pair(significand >> count, significand << (32 - count));
    return shift_right_sticky(significand, (int)count - 32);
}

INLINE uint64_t align_product(uint64_t product, uint32_t count)
{
    uint32_t low = (uint32_t)product;
    if (count >= 32)
        return shift_right_sticky(high_word(product), (int)count - 32) | (low != 0);
    uint32_t kept = low >> count | high_word(product) << (32 - count);
    return word_pair(high_word(product) >> count, kept | (low << (32 - count) != 0));
}

INLINE uint32_t fuse(uint32_t sign, Unpacked a, Unpacked b, uint32_t c_sign, Unpacked c)
{
    // Both terms start below 2^62, which leaves room for a carry and a sign.
    uint64_t product = (uint64_t)a.significand * (b.significand >> 2);
    int exponent = a.exponent + b.exponent - BIAS + 1;
    uint64_t addend = word_pair(c.significand >> 2, 0);
    if (exponent >= c.exponent) {
        addend = align_addend(c.significand, exponent - c.exponent + 2);
    } else {
        product = align_product(product, c.exponent - exponent);
        exponent = c.exponent;
    }
    uint64_t sum = product + addend;
    if (has_top_bit(sign ^ c_sign)) {
        sum = product - addend;
        if ((int64_t)sum < 0) {
            sum = -sum;
            sign = c_sign;
        }
    }
    if (RARELY(high_word(sum) == 0))
        return sum == 0 ? 0 : normalize_and_pack(sign & SIGN_BIT, exponent - 30, (uint32_t)sum);
    int zeros = __builtin_clz(high_word(sum));
    uint32_t low = (uint32_t)sum;
    Unpacked result = {exponent + 2 - zeros,
                       high_word(sum) << zeros | low >> (32 - zeros) | (low << zeros != 0)};
    if (RARELY(!is_normal_exponent(result.exponent)))
        return pack(sign & SIGN_BIT, result);
    return round_onto((sign & SIGN_BIT) | (uint32_t)(result.exponent + 1) << 23,
                      result.significand);
}

OUT_OF_LINE uint32_t fma_rare(uint32_t a, uint32_t b, uint32_t c)
{
    if (!is_ordinary(a) || !is_ordinary(b) || !is_ordinary(c))
        return special_fma(a, b, c);
    return fuse(a ^ b, unpack(a), unpack(b), c, unpack(c));
}

uint32_t f32_fma(uint32_t a, uint32_t b, uint32_t c)
{
    Unpacked left = {exponent_field(a), top_significand(a)};
    Unpacked right = {exponent_field(b), top_significand(b)};
    Unpacked addend = {exponent_field(c), top_significand(c)};
    uint32_t lowest = smaller(smaller(left.exponent, right.exponent), addend.exponent);
    uint32_t highest = larger(larger(left.exponent, right.exponent), addend.exponent);
    if (RARELY(lowest == 0 || highest == TOP_EXPONENT))
        return fma_rare(a, b, c);
    return fuse(a ^ b, left, right, c, addend);
}
