// Reciprocals and reciprocal square roots in fixed point: a polynomial, then Newton's method.
// Unless it is lifted, none is above the true value, so that one remainder settles the last bit.
#pragma once

#include "pipeline/libraries/arithmetic/words.h"

// 2^63 / divisor to 17 bits, for a divisor whose top bit is set.
INLINE uint32_t reciprocal_estimate(uint32_t divisor)
{
    // For d in [0.5, 1) and b = 1.465 - d, 4b(1.001 - db) is 1/d to 8 bits.
    uint32_t factor = 0x76ff0000 - divisor;
    uint32_t first = multiply_high(factor, 0x540000 - multiply_high(divisor, factor));
    return multiply_high(first, 0x7fffffff - multiply_high(divisor, first)) << 3;
}

// The same, less than 5 below the true value.
INLINE uint32_t reciprocal_refined(uint32_t divisor)
{
    uint32_t estimate = reciprocal_estimate(divisor);
    return multiply_high(estimate, ~multiply_high(divisor, estimate)) << 1;
}

// 2^47 / sqrt(square) to 13 bits, for a square of at least 2^30, raised by `lift` parts in 2^27.
INLINE uint32_t reciprocal_root_estimate(uint32_t square, uint32_t lift)
{
    // The cubic of least relative error on [0.25, 1), times 2^29.
    uint32_t first = 0xc75bc000 - multiply_high(square, 0x4e07c000);
    first = 0xbd264000 - multiply_high(square, first);
    first = 0x63988000 - multiply_high(square, first);
    uint32_t unit = multiply_high(multiply_high(square, first), first);
    return multiply_high(first, (3u << 26) - 2 + lift - unit) << 7;
}

// The same to 27 bits. The lift centres the first step's error, which gains two bits here.
INLINE uint32_t reciprocal_root_refined(uint32_t square)
{
    uint32_t estimate = reciprocal_root_estimate(square, 5000);
    uint32_t unit = multiply_high(multiply_high(square, estimate), estimate);
    return multiply_high(estimate, (3u << 30) - 3 - unit) << 1;
}
