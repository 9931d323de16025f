// Single-precision addition. The smaller operand is added straight to the bits of the larger,
// which needs no unpacking as long as the exponent stays the same.
#include "pipeline/libraries/arithmetic/f32.h"

// From this exponent up, an operand that is near enough to count is normal, and so is the result.
enum { LOWEST_FAST_EXPONENT = 27 };

OUT_OF_LINE uint32_t add_rare(uint32_t a, uint32_t b)
{
    return add_any(a, b);
}

// When one operand is too small to change the other.
INLINE uint32_t keep(uint32_t big)
{
    return RARELY(is_nan(big)) ? CANONICAL_NAN : big;
}

INLINE uint32_t add_magnitudes(uint32_t a, uint32_t b)
{
    uint32_t big = larger(a, b);
    uint32_t small = smaller(a, b);
    uint32_t head = big >> 23;
    uint32_t distance = head - (small >> 23);
    if (RARELY(distance > 24))
        return keep(big);
    if (RARELY(((head + 2) & 0xff) < LOWEST_FAST_EXPONENT + 2))
        return big << 1 == 0 ? big : add_rare(a, b);

    uint32_t significand = top_significand(small);
    uint32_t sum = big + (significand >> 8 >> distance);
    uint32_t fraction = significand << (24 - distance);
    uint32_t next_power = (head + 1) << 23;
    if (sum < next_power)
        return round_up_by(sum, fraction);
    // What is above the power of two counts half.
    uint32_t rounded_up = sum - ((sum - next_power) >> 1);
    return fraction == 0 ? rounded_up & ~(sum & 1) : rounded_up;
}

INLINE uint32_t subtract_smaller(uint32_t big, uint32_t small)
{
    uint32_t exponent = big << 1 >> 24;
    uint32_t distance = exponent - (small << 1 >> 24);
    if (RARELY(((exponent + 1) & 0xff) < LOWEST_FAST_EXPONENT + 1))
        return add_rare(big, small);
    uint32_t aligned = top_significand(small);
    if (distance <= 8)
        aligned >>= distance;
    else if (distance <= 25)
        aligned = aligned >> distance | smaller(aligned << (32 - distance), 1);
    else
        return big;
    uint32_t difference = top_significand(big) - aligned;
    int zeros = __builtin_clz(difference);
    return round_onto(((big >> 23) + 1 - zeros) << 23, difference << zeros);
}

INLINE uint32_t add(uint32_t a, uint32_t b)
{
    if (!has_top_bit(a ^ b))
        return add_magnitudes(a, b);
    if (a << 1 > b << 1)
        return subtract_smaller(a, b);
    if (RARELY(a << 1 == b << 1))
        return is_finite(a) ? 0 : CANONICAL_NAN;
    return subtract_smaller(b, a);
}

uint32_t f32_add(uint32_t a, uint32_t b)
{
    return add(a, b);
}

uint32_t f32_subtract(uint32_t a, uint32_t b)
{
    return add(a, b ^ SIGN_BIT);
}
