// Conversions to integers, for the format whose header came first.

INLINE uint64_t pair_significand(Bits a)
{
    return (uint64_t)(Bits)(a << EXPONENT_WIDTH | SIGN_BIT) << (64 - WIDTH);
}

// The result for a number that is too small or too large, or a NaN.
INLINE uint64_t saturated(Bits a, uint64_t lowest, uint64_t highest)
{
    if (exponent_field(a) < BIAS || is_nan(a))
        return 0;
    return is_negative(a) ? lowest : highest;
}

// With the sign above the exponent, a negative number is out of range like a large one.
INLINE uint32_t unsigned_power(Bits a)
{
    return (uint32_t)(a >> FRACTION_WIDTH) - BIAS;
}

int32_t ROUTINE(to_i32)(Bits a)
{
    uint32_t power = exponent_field(a) - BIAS;
    if (power >= 31)
        return (int32_t)saturated(a, TOP_BIT, INT32_MAX);
    return (int32_t)negate_if(high_word(pair_significand(a)) >> (31 - power),
                              sign_mask(top_word(a)));
}

uint32_t ROUTINE(to_u32)(Bits a)
{
    if (unsigned_power(a) >= 32)
        return (uint32_t)saturated(a, 0, UINT32_MAX);
    return high_word(pair_significand(a)) >> (31 - unsigned_power(a));
}

int64_t ROUTINE(to_i64)(Bits a)
{
    uint32_t power = exponent_field(a) - BIAS;
    if (power >= 63)
        return (int64_t)saturated(a, (uint64_t)INT64_MIN, INT64_MAX);
    uint64_t magnitude = pair_significand(a) >> (63 - power);
    return (int64_t)(is_negative(a) ? -magnitude : magnitude);
}

uint64_t ROUTINE(to_u64)(Bits a)
{
    if (unsigned_power(a) >= 64)
        return saturated(a, 0, UINT64_MAX);
    return pair_significand(a) >> (63 - unsigned_power(a));
}
