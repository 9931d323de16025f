// The double-precision square root, from the reciprocal root and one step on the remainder.
#include "pipeline/libraries/arithmetic/estimates.h"
#include "pipeline/libraries/arithmetic/f64.h"

uint64_t f64_sqrt(uint64_t a)
{
    Unpacked number = {(int)(high_word(a) >> 20), a << 11 | SIGN_BIT};
    if (RARELY(!is_normal_exponent(number.exponent))) {
        if (a - 1 >= LEADING_BIT)
            return special_root(a);
        number = unpack(a);
    }
    uint64_t square = number.significand >> (number.exponent & 1);
    uint32_t reciprocal = reciprocal_root_refined(high_word(square));
    uint32_t first = multiply_high(high_word(square), reciprocal);
    uint64_t error = (square >> 2) - (uint64_t)first * first;
    // The step falls short by up to a half, besides what the shift drops; a quarter is given back.
    uint32_t second = (multiply_high((uint32_t)(error >> 5), reciprocal) + 4) >> 4;
    uint64_t root = ((uint64_t)first << 22) + second;
    // A root is never halfway between two numbers.
    int64_t rest = (int64_t)((square << 42) - root * root);
    uint32_t head = (uint32_t)(number.exponent + BIAS - 2) >> 1 << 20;
    return word_pair(head, 0) + root + (rest > (int64_t)root);
}
