// Division of 32-bit words: two multiplications by a reciprocal, then one correction.
#pragma once

#include "pipeline/libraries/arithmetic/estimates.h"

typedef struct WordDivision {
    uint32_t quotient;
    uint32_t remainder;
} WordDivision;

// The divisor is not zero.
INLINE WordDivision divide_words(uint32_t dividend, uint32_t divisor)
{
    int zeros = __builtin_clz(divisor);
    uint32_t reciprocal = reciprocal_estimate(divisor << zeros);
    uint32_t first = multiply_high(dividend, reciprocal) >> (31 - zeros);
    uint32_t rest = dividend - first * divisor;
    uint32_t second = multiply_high(rest, reciprocal) >> (31 - zeros);
    rest -= second * divisor;
    return (WordDivision){first + second + (rest >= divisor), smaller(rest, rest - divisor)};
}
