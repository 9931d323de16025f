// Single-precision multiplication.
#include "pipeline/libraries/arithmetic/f32.h"

OUT_OF_LINE uint32_t multiply_rare(uint32_t a, uint32_t b)
{
    if (!is_ordinary(a) || !is_ordinary(b))
        return special_product(a, b);
    Unpacked left = unpack(a);
    Unpacked right = unpack(b);
    uint64_t product = (uint64_t)left.significand * right.significand;
    return normalize_and_pack((a ^ b) & SIGN_BIT, left.exponent + right.exponent - BIAS + 1,
                              high_word(product) | ((uint32_t)product != 0));
}

uint32_t f32_multiply(uint32_t a, uint32_t b)
{
    uint32_t left = a & INFINITE;
    uint32_t right = b & INFINITE;
    if (RARELY(larger(left, right) == INFINITE))
        return multiply_rare(a, b);
    if (RARELY(smaller(left, right) == 0))
        return is_zero(a) || is_zero(b) ? (a ^ b) & SIGN_BIT : multiply_rare(a, b);
    // The exponent is 2 too high here, so that one signed comparison checks both of its limits.
    uint32_t exponent = left + right - ((BIAS - 2u) << 23);
    if (RARELY((int32_t)exponent < 3 << 23))
        return multiply_rare(a, b);

    uint32_t head = ((a ^ b) & SIGN_BIT) | exponent;
    uint32_t product = multiply_high(top_significand(a), top_significand(b));
    if (!has_top_bit(product)) {
        product <<= 1;
        head -= LEADING_BIT;
    }
    uint32_t raised = product + 0x80;
    uint32_t result = head + shift_right_signed(raised, 8);
    if (RARELY((raised & 0xff) == 0) && top_significand(a) * top_significand(b) == 0)
        return result & ~1u;
    return result;
}
