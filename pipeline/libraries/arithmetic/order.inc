// Comparisons, minimum and maximum, for the format whose header came first.

INLINE bool either_is_nan(Bits a, Bits b)
{
    return RARELY(is_nan(a) || is_nan(b));
}

// Numbers are ordered like their bits, backwards if both are negative. Here -0 is below +0.
INLINE bool is_below(Bits a, Bits b)
{
    return is_negative(a & b) ? a > b : (SignedBits)a < (SignedBits)b;
}

// `sign` if a < b, 0 if not, and `unordered` if either is a NaN.
INLINE int if_less(Bits a, Bits b, int sign, int unordered)
{
    // One test sets aside infinities, NaNs and pairs that may be zeros.
    uint32_t larger_top = larger(top_word(a) << 1, top_word(b) << 1);
    if (RARELY(!is_normal_exponent((int)(larger_top >> (32 - EXPONENT_WIDTH))))) {
        if (either_is_nan(a, b))
            return unordered;
        if (is_zero(a | b))
            return 0;
    }
    return is_below(a, b) ? sign : 0;
}

int ROUTINE(not_equal)(Bits a, Bits b)
{
    return a == b ? is_nan(a) : !is_zero(a | b);
}

int ROUTINE(equal)(Bits a, Bits b)
{
    return ROUTINE(not_equal)(a, b);
}

int ROUTINE(less)(Bits a, Bits b)
{
    return if_less(a, b, -1, 1);
}

int ROUTINE(less_or_equal)(Bits a, Bits b)
{
    return if_less(b, a, 1, 1);
}

int ROUTINE(greater)(Bits a, Bits b)
{
    return if_less(b, a, 1, -1);
}

int ROUTINE(greater_or_equal)(Bits a, Bits b)
{
    return if_less(a, b, -1, -1);
}

int ROUTINE(unordered)(Bits a, Bits b)
{
    return either_is_nan(a, b);
}

INLINE Bits other_than_nan(Bits a, Bits b)
{
    if (!is_nan(a))
        return a;
    return is_nan(b) ? CANONICAL_NAN : b;
}

Bits ROUTINE(min)(Bits a, Bits b)
{
    if (either_is_nan(a, b))
        return other_than_nan(a, b);
    return is_below(a, b) ? a : b;
}

Bits ROUTINE(max)(Bits a, Bits b)
{
    if (either_is_nan(a, b))
        return other_than_nan(a, b);
    return is_below(a, b) ? b : a;
}

Bits ROUTINE(minimum_number)(Bits a, Bits b)
{
    return ROUTINE(min)(a, b);
}

Bits ROUTINE(maximum_number)(Bits a, Bits b)
{
    return ROUTINE(max)(a, b);
}

Bits ROUTINE(minimum)(Bits a, Bits b)
{
    return either_is_nan(a, b) ? CANONICAL_NAN : ROUTINE(min)(a, b);
}

Bits ROUTINE(maximum)(Bits a, Bits b)
{
    return either_is_nan(a, b) ? CANONICAL_NAN : ROUTINE(max)(a, b);
}
