// Half-precision numbers as their bits, converted by integer operations without branches.
#pragma once

typedef enum Rounding { TO_NEAREST, TO_ZERO, UPWARD, DOWNWARD } Rounding;

enum {
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_QUIET_NAN = 0x7e00,
    HALF_FRACTION_BITS = 10,
    FLOAT_FRACTION_BITS = 23,
    FLOAT_INFINITY = 0x7f800000,
    EXTRA_FRACTION_BITS = FLOAT_FRACTION_BITS - HALF_FRACTION_BITS,
    HALF_TO_FLOAT_BIAS = 127 - 15,
    FLOAT_TO_DOUBLE_BIAS = 1023 - 127,
};

static inline float half_to_float(uint bits)
{
    const uint magnitude = bits & (HALF_SIGN - 1);
    // A subnormal is shifted until it looks like a number with the smallest exponent.
    const int shift =
        __builtin_elementwise_max(__builtin_clzg(magnitude, 32) - (31 - HALF_FRACTION_BITS), 0);
    const uint widened = magnitude << shift << EXTRA_FRACTION_BITS;
    uint result = widened + ((uint)(HALF_TO_FLOAT_BIAS - shift) << FLOAT_FRACTION_BITS);
    result = magnitude >= HALF_INFINITY ? widened | FLOAT_INFINITY : result;
    result = magnitude == 0 ? 0 : result;
    return as_float(result | (bits & HALF_SIGN) << 16);
}

static inline ushort half_from_float(float value, Rounding rounding)
{
    const uint sign = as_uint(value) >> 16 & HALF_SIGN;
    const uint magnitude = as_uint(value) & INT_MAX;
    const int exponent = (int)(magnitude >> FLOAT_FRACTION_BITS) - HALF_TO_FLOAT_BIAS;
    const uint hidden = 1U << FLOAT_FRACTION_BITS;
    const uint significand = (magnitude & (hidden - 1)) | (magnitude >= hidden ? hidden : 0);

    // Past this shift, what is dropped is less than half of the smallest subnormal anyway.
    const int lost = __builtin_elementwise_min(__builtin_elementwise_max(1 - exponent, 0),
                                               HALF_FRACTION_BITS + 2);
    const int shift = EXTRA_FRACTION_BITS + lost;
    const uint truncated =
        (significand >> shift) + (__builtin_elementwise_max(exponent - 1, 0) << HALF_FRACTION_BITS);
    const uint dropped = significand & ((1U << shift) - 1);

    const bool nearest = rounding == TO_NEAREST;
    const bool away = rounding == (sign ? DOWNWARD : UPWARD);
    const bool up = nearest ? dropped + (truncated & 1) > 1U << (shift - 1) : away && dropped != 0;
    uint result =
        __builtin_elementwise_min(truncated + up, (uint)HALF_INFINITY - !(nearest || away));
    result = magnitude == FLOAT_INFINITY ? HALF_INFINITY : result;
    result = magnitude > FLOAT_INFINITY ? HALF_QUIET_NAN : result;
    return result | sign;
}

// Goes through a float whose last bit says whether anything was cut off, so it rounds only once.
static inline ushort half_from_double(double value, Rounding rounding)
{
    const uint low = as_uint2(value).x;
    const uint high = as_uint2(value).y;
    const int exponent = high >> 20 & 0x7ff;
    const uint fraction = (high & 0xfffff) << 3 | low >> 29 | (low << 3 != 0);
    int narrow = __builtin_elementwise_min(
        __builtin_elementwise_max(exponent - FLOAT_TO_DOUBLE_BIAS, 1), 0xfe);
    narrow = exponent == 0 ? 0 : exponent == 0x7ff ? 0xff : narrow;
    return half_from_float(as_float((high & INT_MIN) | narrow << FLOAT_FRACTION_BITS | fraction),
                           rounding);
}
