// Double-precision multiplication.
#include "pipeline/libraries/arithmetic/f64.h"

OUT_OF_LINE uint64_t multiply_rare(uint64_t a, uint64_t b)
{
    if (!is_ordinary(a) || !is_ordinary(b))
        return special_product(a, b);
    Unpacked left = unpack(a);
    Unpacked right = unpack(b);
    Quad product = multiply_pairs(left.significand, right.significand);
    return normalize_and_pack((a ^ b) & SIGN_BIT, left.exponent + right.exponent - BIAS + 1,
                              product.high | (product.low != 0));
}

uint64_t f64_multiply(uint64_t a, uint64_t b)
{
    uint32_t left = high_word(a) & high_word(INFINITE);
    uint32_t right = high_word(b) & high_word(INFINITE);
    if (RARELY(larger(left, right) == high_word(INFINITE)))
        return multiply_rare(a, b);
    if (RARELY(smaller(left, right) == 0))
        return is_zero(a) || is_zero(b) ? (a ^ b) & SIGN_BIT : multiply_rare(a, b);
    uint32_t exponent = left + right - ((BIAS + 1u) << 20);
    if (RARELY(exponent >= (TOP_EXPONENT - 2u) << 20))
        return multiply_rare(a, b);

    // Scaled like this, the high pair of the product has 52 or 53 bits.
    Quad product = multiply_pairs(integer_significand(a), b << 11 | SIGN_BIT);
    uint32_t head = (high_word(a ^ b) & TOP_BIT) | exponent;
    uint32_t fraction = high_word(product.low);
    uint32_t sticky = smaller((uint32_t)product.low, 1);
    if (high_word(product.high) >> 20)
        return round_up_by(word_pair(head + (1u << 20), 0) + product.high, fraction | sticky);
    return round_up_by(word_pair(head, 0) + (product.high << 1 | fraction >> 31),
                       fraction << 1 | sticky);
}
