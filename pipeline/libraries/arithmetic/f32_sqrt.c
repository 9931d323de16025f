// The single-precision square root, from the reciprocal root and one step on the remainder.
#include "pipeline/libraries/arithmetic/estimates.h"
#include "pipeline/libraries/arithmetic/f32.h"

uint32_t f32_sqrt(uint32_t a)
{
    Unpacked number = {(int)(a >> 23), top_significand(a)};
    if (RARELY(!is_normal_exponent(number.exponent))) {
        if (a - 1 >= LEADING_BIT)
            return special_root(a);
        number = unpack(a);
    }
    uint32_t square = number.significand >> (number.exponent & 1);
    uint32_t reciprocal = reciprocal_root_estimate(square, 0);
    uint32_t first = multiply_high(square, reciprocal);
    uint32_t error = (square >> 2) - multiply_high(first, first);
    uint32_t root = (first + multiply_high(error << 1, reciprocal)) >> 7;
    // A root is never halfway between two numbers.
    int32_t rest = (int32_t)((square << 16) - root * root);
    return ((uint32_t)(number.exponent + BIAS - 2) >> 1 << 23) + root + (rest > (int32_t)root);
}
