// Double-precision division: two multiplications by a 28-bit reciprocal, then one correction.
#include "pipeline/libraries/arithmetic/estimates.h"
#include "pipeline/libraries/arithmetic/f64.h"

typedef struct Quotient {
    uint64_t digits; // the true quotient is less than 1.5 above
    uint64_t rest;
} Quotient;

// dividend * 2^52 / divisor, for a 53-bit divisor and a dividend of one to two times that.
INLINE Quotient divide_significands(uint64_t dividend, uint64_t divisor)
{
    // Less 2, for the bits of the divisor that the reciprocal has not seen.
    uint32_t reciprocal = reciprocal_refined((uint32_t)(divisor >> 21)) - 2;
    uint32_t first = multiply_high((uint32_t)(dividend >> 22), reciprocal);
    uint64_t rest = (dividend << 30) - first * divisor;
    uint32_t second = multiply_high((uint32_t)(rest >> 25), reciprocal) >> 5;
    return (Quotient){((uint64_t)first << 22) + second, (rest << 22) - second * divisor};
}

OUT_OF_LINE uint64_t divide_rare(uint64_t a, uint64_t b)
{
    if (!is_ordinary(a) || !is_ordinary(b))
        return special_quotient(a, b);
    Unpacked left = unpack(a);
    Unpacked right = unpack(b);
    int is_less = left.significand < right.significand;
    uint64_t divisor = right.significand >> 11;
    Quotient quotient = divide_significands(left.significand >> (11 - is_less), divisor);
    // In halves of the last bit, the remainder is 0 to 2.
    uint64_t halves = quotient.digits << 1;
    uint64_t rest = quotient.rest << 1;
    for (; rest >= divisor; rest -= divisor)
        halves++;
    return pack((a ^ b) & SIGN_BIT, (Unpacked){left.exponent - right.exponent + BIAS - is_less,
                                               halves << 10 | (rest != 0)});
}

uint64_t f64_divide(uint64_t a, uint64_t b)
{
    uint32_t left = high_word(a) & high_word(INFINITE);
    uint32_t right = high_word(b) & high_word(INFINITE);
    if (RARELY(larger(left, right) == high_word(INFINITE)))
        return divide_rare(a, b);
    if (RARELY(smaller(left, right) == 0))
        return is_zero(a) && right != 0 ? (a ^ b) & SIGN_BIT : divide_rare(a, b);
    uint32_t exponent = left - right + ((BIAS - 2u) << 20);
    if (RARELY(exponent >= (TOP_EXPONENT - 2u) << 20))
        return divide_rare(a, b);

    uint64_t dividend = integer_significand(a);
    uint64_t divisor = integer_significand(b);
    uint32_t head = (high_word(a ^ b) & TOP_BIT) | exponent;
    if (dividend < divisor)
        dividend <<= 1;
    else
        head += 1u << 20;
    Quotient quotient = divide_significands(dividend, divisor);
    // A normal quotient is never halfway between two numbers.
    return word_pair(head, 0) + quotient.digits + (quotient.rest > divisor >> 1);
}
