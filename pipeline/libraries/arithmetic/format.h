// The fields of a floating-point format, and the general way in and out of it that the fast paths
// fall back on. Include f32.h or f64.h, not this.
#pragma once

enum {
    EXPONENT_WIDTH = WIDTH - 1 - FRACTION_WIDTH,
    TOP_EXPONENT = (1 << EXPONENT_WIDTH) - 1, // that of infinities and NaNs
    BIAS = TOP_EXPONENT / 2,
};

#define SIGN_BIT ((Bits)1 << (WIDTH - 1))
#define LEADING_BIT ((Bits)1 << FRACTION_WIDTH)
#define ONE ((Bits)BIAS << FRACTION_WIDTH)
#define INFINITE ((Bits)TOP_EXPONENT << FRACTION_WIDTH)
#define CANONICAL_NAN (INFINITE | LEADING_BIT >> 1)

// A finite number other than zero. The exponent is biased, and may be out of the format's range.
typedef struct Unpacked {
    int exponent;
    Bits significand; // with its leading bit at the top
} Unpacked;

INLINE uint32_t top_word(Bits a)
{
    return (uint32_t)(a >> (WIDTH - 32));
}

INLINE int exponent_field(Bits a)
{
    return (int)(top_word(a) << 1 >> (32 - EXPONENT_WIDTH));
}

INLINE Bits absolute(Bits a)
{
    return a & ~SIGN_BIT;
}

INLINE bool is_negative(Bits a)
{
    return (SignedBits)a < 0;
}

INLINE bool is_zero(Bits a)
{
    return (top_word(a) << 1 | (WIDTH > 32 ? (uint32_t)a : 0)) == 0;
}

INLINE bool is_finite(Bits a)
{
    return exponent_field(a) != TOP_EXPONENT;
}

INLINE bool is_normal_exponent(int exponent)
{
    return (unsigned)exponent - 1 < TOP_EXPONENT - 1;
}

INLINE bool is_nan(Bits a)
{
    return WIDTH > 32 ? RARELY(!is_finite(a)) && absolute(a) != INFINITE
                      : (Bits)(a << 1) > (Bits)(INFINITE << 1);
}

// Shifts by any count, and sets the last bit if any that is dropped was set.
INLINE Bits shift_right_sticky(Bits value, int count)
{
    if (count >= WIDTH)
        return value != 0;
    return value >> count | (value >> count << count != value);
}

// Rounds to nearest, given the bits below the last one of `kept`, at the top of a word.
INLINE Bits round_up_by(Bits kept, uint32_t fraction)
{
    return kept + ((fraction | ((uint32_t)kept & 1)) > TOP_BIT);
}

INLINE Unpacked unpack(Bits a)
{
    if (exponent_field(a) != 0)
        return (Unpacked){exponent_field(a), a << EXPONENT_WIDTH | SIGN_BIT};
    int zeros = LEADING_ZEROS(absolute(a));
    return (Unpacked){EXPONENT_WIDTH + 1 - zeros, absolute(a) << zeros};
}

// The significand's last bit is sticky.
INLINE Bits pack(Bits sign, Unpacked number)
{
    if (number.exponent >= TOP_EXPONENT)
        return sign | INFINITE;
    if (number.exponent < 1)
        number = (Unpacked){1, shift_right_sticky(number.significand, 1 - number.exponent)};
    Bits head = sign | (Bits)(number.exponent - 1) << FRACTION_WIDTH;
    return round_up_by(head + (number.significand >> EXPONENT_WIDTH),
                       (uint32_t)number.significand << (32 - EXPONENT_WIDTH));
}

// The same for a significand with leading zeros, which lower the exponent.
INLINE Bits normalize_and_pack(Bits sign, int exponent, Bits significand)
{
    int zeros = LEADING_ZEROS(significand);
    return pack(sign, (Unpacked){exponent - zeros, significand << zeros});
}

// The sum of any two numbers.
INLINE Bits add_any(Bits a, Bits b)
{
    Bits big = absolute(a) < absolute(b) ? b : a;
    Bits small = a ^ b ^ big;
    if (!is_finite(big))
        return is_nan(big) || (a ^ b) == SIGN_BIT ? CANONICAL_NAN : big;
    if ((a ^ b) == SIGN_BIT)
        return 0;
    if (is_zero(small))
        return big;
    Unpacked upper = unpack(big);
    Unpacked lower = unpack(small);
    Bits aligned = shift_right_sticky(lower.significand, upper.exponent - lower.exponent + 1);
    Bits sum = (upper.significand >> 1) + (is_negative(a ^ b) ? -aligned : aligned);
    return normalize_and_pack(big & SIGN_BIT, upper.exponent + 1, sum);
}

INLINE bool is_ordinary(Bits a)
{
    return !is_zero(a) && is_finite(a);
}

// The product when either factor is zero, infinite or a NaN.
INLINE Bits special_product(Bits a, Bits b)
{
    Bits sign = (a ^ b) & SIGN_BIT;
    if (is_finite(a) && is_finite(b))
        return sign;
    return is_nan(a) || is_nan(b) || is_zero(a) || is_zero(b) ? CANONICAL_NAN : sign | INFINITE;
}

// The same for a quotient: the divisor is replaced by a number of its reciprocal's kind.
INLINE Bits special_quotient(Bits a, Bits b)
{
    return special_product(a, is_zero(b) || absolute(b) == INFINITE ? b ^ INFINITE : b);
}

// The root of a number that is zero, negative, infinite or a NaN.
INLINE Bits special_root(Bits a)
{
    return is_zero(a) || a == INFINITE ? a : CANONICAL_NAN;
}

// a * b + c when any of them is zero, infinite or a NaN.
INLINE Bits special_fma(Bits a, Bits b, Bits c)
{
    if (!is_ordinary(a) || !is_ordinary(b))
        return ROUTINE(add)(special_product(a, b), c);
    if (is_zero(c))
        return ROUTINE(multiply)(a, b);
    return is_nan(c) ? CANONICAL_NAN : c;
}
