// Double-precision addition. The smaller operand is added straight to the bits of the larger,
// which needs no unpacking as long as the exponent stays the same.
#include "pipeline/libraries/arithmetic/f64.h"

// From this exponent up, an operand that is near enough to count is normal, and so is the result.
enum { LOWEST_FAST_EXPONENT = 56, FARTHEST = 54 };

// A significand in units of the larger operand's last bit.
typedef struct Aligned {
    uint64_t whole;
    uint32_t fraction; // its last bit is sticky
} Aligned;

OUT_OF_LINE uint64_t add_rare(uint64_t a, uint64_t b)
{
    return add_any(a, b);
}

INLINE Aligned align(uint64_t small, uint32_t distance)
{
    uint32_t high = high_word(integer_significand(small));
    uint32_t low = (uint32_t)small;
    uint32_t count = distance & 31;
    uint32_t scale = 2u << (31 - count); // a product with it keeps what the shift drops
    uint32_t middle = high * scale | low >> count;
    if (distance < 32)
        return (Aligned){word_pair(high >> count, middle), low * scale};
    return (Aligned){high >> count, middle | smaller(low * scale, 1)};
}

INLINE uint64_t add_aligned(uint64_t big, Aligned small)
{
    uint64_t sum = big + small.whole;
    uint32_t next_power = ((high_word(big) >> 20) + 1) << 20;
    if (high_word(sum) < next_power)
        return round_up_by(sum, small.fraction);
    // What is above the power of two counts half.
    uint64_t rounded_up = sum - ((sum - word_pair(next_power, 0)) >> 1);
    return small.fraction == 0 ? rounded_up & ~(sum & 1) : rounded_up;
}

INLINE uint64_t subtract_aligned(uint64_t big, Aligned small)
{
    uint32_t fraction = -small.fraction;
    uint64_t difference = big - small.whole - (fraction != 0);
    uint32_t head = high_word(big) >> 20;
    if (high_word(difference) >> 20 == head)
        return round_up_by(difference, fraction);

    int64_t significand = (int64_t)(difference - word_pair((head - 1) << 20, 0));
    if (RARELY(significand < 0)) {
        // The high words were equal, so nothing was shifted out.
        significand = -significand;
        head ^= 1 << EXPONENT_WIDTH;
    }
    if (RARELY(high_word((uint64_t)significand) == 0)) {
        uint64_t rest = word_pair((uint32_t)significand, fraction);
        if (rest == 0)
            return 0;
        int zeros = __builtin_clzll(rest);
        return word_pair((head - 22 - zeros) << 20, 0) + (rest << zeros >> 11);
    }
    uint32_t count = __builtin_clz(high_word((uint64_t)significand)) - 11;
    uint64_t kept = pair_shift_left((uint64_t)significand, count) | fraction >> (32 - count);
    return round_up_by(word_pair((head - 1 - count) << 20, 0) + kept, fraction << count);
}

// The high word of `big` is no smaller in magnitude than that of `small`.
INLINE uint64_t add_ordered(uint64_t big, uint64_t small)
{
    uint32_t exponent = exponent_field(big);
    uint32_t distance = exponent - exponent_field(small);
    if (RARELY(exponent - LOWEST_FAST_EXPONENT >= TOP_EXPONENT - 1 - LOWEST_FAST_EXPONENT))
        return is_zero(big) && is_zero(small) ? big & small : add_rare(big, small);
    if (distance > FARTHEST)
        return big;
    if (is_negative(big ^ small))
        return subtract_aligned(big, align(small, distance));
    return add_aligned(big, align(small, distance));
}

uint64_t f64_add(uint64_t a, uint64_t b)
{
    if (high_word(a) << 1 < high_word(b) << 1)
        return add_ordered(b, a);
    return add_ordered(a, b);
}

uint64_t f64_subtract(uint64_t a, uint64_t b)
{
    return f64_add(a, b ^ SIGN_BIT);
}
