// Rounding to whole numbers, for the format whose header came first. An increment is added to the
// number's bits and the fraction masked off; a carry raises the exponent by itself.

typedef enum Direction { TO_ZERO, DOWN, UP, TO_NEAREST_AWAY, TO_NEAREST_EVEN } Direction;

INLINE bool leads_outwards(Direction direction, Bits a)
{
    return direction == (is_negative(a) ? DOWN : UP);
}

INLINE bool rounds_to_one(Direction direction, Bits a)
{
    if (direction == TO_NEAREST_AWAY)
        return exponent_field(a) == BIAS - 1;
    if (direction == TO_NEAREST_EVEN)
        return absolute(a) > ONE - LEADING_BIT;
    return leads_outwards(direction, a) && !is_zero(a);
}

INLINE Bits round_to_whole(Direction direction, Bits a)
{
    int power = exponent_field(a) - BIAS;
    if (power < 0)
        return (a & SIGN_BIT) | (rounds_to_one(direction, a) ? ONE : 0);
    if (power >= FRACTION_WIDTH)
        return is_nan(a) ? CANONICAL_NAN : a;
    Bits fraction = (LEADING_BIT - 1) >> power;
    Bits increment = leads_outwards(direction, a) ? fraction : 0;
    if (direction == TO_NEAREST_AWAY)
        increment = (fraction >> 1) + 1;
    if (direction == TO_NEAREST_EVEN) // the bias is odd, so this holds between 1 and 2 as well
        increment = (fraction >> 1) + ((a & (fraction + 1)) != 0);
    return (a + increment) & ~fraction;
}

Bits ROUTINE(floor)(Bits a)
{
    return round_to_whole(DOWN, a);
}

Bits ROUTINE(ceil)(Bits a)
{
    return round_to_whole(UP, a);
}

Bits ROUTINE(trunc)(Bits a)
{
    return round_to_whole(TO_ZERO, a);
}

Bits ROUTINE(round)(Bits a)
{
    return round_to_whole(TO_NEAREST_AWAY, a);
}

Bits ROUTINE(rint)(Bits a)
{
    return round_to_whole(TO_NEAREST_EVEN, a);
}

Bits ROUTINE(nearbyint)(Bits a)
{
    return ROUTINE(rint)(a);
}

Bits ROUTINE(roundeven)(Bits a)
{
    return ROUTINE(rint)(a);
}
