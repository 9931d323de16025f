// Single-precision division: a multiplication by the reciprocal, corrected by its remainder.
#include "pipeline/libraries/arithmetic/estimates.h"
#include "pipeline/libraries/arithmetic/f32.h"

OUT_OF_LINE uint32_t divide_rare(uint32_t a, uint32_t b)
{
    if (!is_ordinary(a) || !is_ordinary(b))
        return special_quotient(a, b);
    Unpacked left = unpack(a);
    Unpacked right = unpack(b);
    uint32_t divisor = right.significand >> 8;
    uint32_t quotient = multiply_high(left.significand, reciprocal_refined(right.significand)) >> 5;
    uint32_t rest = (left.significand << 18) - quotient * divisor;
    quotient += rest >= divisor;
    return normalize_and_pack((a ^ b) & SIGN_BIT, left.exponent - right.exponent + BIAS + 4,
                              quotient << 1 | (rest != 0 && rest != divisor));
}

uint32_t f32_divide(uint32_t a, uint32_t b)
{
    uint32_t left = a & INFINITE;
    uint32_t right = b & INFINITE;
    if (RARELY(larger(left, right) == INFINITE))
        return divide_rare(a, b);
    if (RARELY(smaller(left, right) == 0))
        return is_zero(a) && right != 0 ? (a ^ b) & SIGN_BIT : divide_rare(a, b);
    // The exponent is 1 too high here, so that one signed comparison checks both of its limits.
    uint32_t exponent = left - right + ((BIAS + 1u) << 23);
    if (RARELY((int32_t)exponent < 3 << 23))
        return divide_rare(a, b);

    uint32_t dividend = top_significand(a);
    uint32_t divisor = top_significand(b);
    uint32_t head = ((a ^ b) & SIGN_BIT) | exponent;
    if (dividend >= divisor) {
        dividend >>= 1;
        head += LEADING_BIT;
    }
    uint32_t quotient = multiply_high(dividend, reciprocal_refined(divisor)) >> 7;
    // A normal quotient is never halfway between two numbers.
    uint32_t twice_rest = (dividend << 17) - quotient * (divisor >> 7);
    return head - (3u << 23) + quotient + (twice_rest > divisor >> 8);
}
