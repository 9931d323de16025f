// Integer powers and complex arithmetic, for the format whose header came first. The complex
// operations recover the infinities and zeros that annex G of the C standard asks for.

typedef union Number {
    Real value;
    Bits bits;
} Number;

typedef struct Point {
    Real x;
    Real y;
} Point;

Real ROUTINE(integer_power)(Real base, int exponent)
{
    uint32_t left = magnitude_of(exponent);
    Real power = left & 1 ? base : 1;
    while (left >>= 1) {
        base *= base;
        if (left & 1)
            power *= base;
    }
    return exponent < 0 ? 1 / power : power;
}

INLINE Real real_of(Bits bits)
{
    return (Number){.bits = bits}.value;
}

INLINE Bits bits_of(Real value)
{
    return (Number){.value = value}.bits;
}

INLINE bool is_lost(Point z)
{
    return RARELY(__builtin_isnan(z.x) && __builtin_isnan(z.y));
}

static bool is_far(Point z)
{
    return __builtin_isinf(z.x) || __builtin_isinf(z.y);
}

static bool is_bounded(Point z)
{
    return __builtin_isfinite(z.x) && __builtin_isfinite(z.y);
}

// One part of the direction in which a point lies. `far` says that the point is infinite.
static Real part_of_direction(Real part, bool far)
{
    Bits sign = bits_of(part) & SIGN_BIT;
    if (__builtin_isinf(part))
        return real_of(sign | ONE);
    return far || __builtin_isnan(part) ? real_of(sign) : part;
}

static Point direction_of(Point z)
{
    return (Point){part_of_direction(z.x, is_far(z)), part_of_direction(z.y, is_far(z))};
}

INLINE Point times(Point z, Point w)
{
    return (Point){z.x * w.x - z.y * w.y, z.x * w.y + z.y * w.x};
}

INLINE Point times_conjugate(Point z, Point w)
{
    return (Point){z.x * w.x + z.y * w.y, z.y * w.x - z.x * w.y};
}

INLINE Complex scaled(Point z, Real factor)
{
    return __builtin_complex(z.x * factor, z.y * factor);
}

Complex ROUTINE(complex_multiply)(Real a, Real b, Real c, Real d)
{
    Point z = {a, b};
    Point w = {c, d};
    Point product = times(z, w);
    if (is_lost(product) &&
        (is_far(z) || is_far(w) || is_far((Point){a * c, b * d}) || is_far((Point){a * d, b * c})))
        return scaled(times(direction_of(z), direction_of(w)), real_of(INFINITE));
    return __builtin_complex(product.x, product.y);
}

// Smith's method, which never squares the divisor.
static Point over(Point z, Point w)
{
    if (absolute(bits_of(w.x)) < absolute(bits_of(w.y))) {
        z = (Point){z.y, -z.x};
        w = (Point){w.y, -w.x};
    }
    Real ratio = w.y / w.x;
    Real length = w.y * ratio + w.x;
    return (Point){(z.y * ratio + z.x) / length, (z.y - z.x * ratio) / length};
}

Complex ROUTINE(complex_divide)(Real a, Real b, Real c, Real d)
{
    Point z = {a, b};
    Point w = {c, d};
    Point quotient = over(z, w);
    if (is_lost(quotient)) {
        if (c == 0 && d == 0 && !is_lost(z))
            return scaled(z, real_of((bits_of(c) & SIGN_BIT) | INFINITE));
        if (is_far(z) && is_bounded(w))
            return scaled(times_conjugate(direction_of(z), w), real_of(INFINITE));
        if (is_far(w) && is_bounded(z))
            return scaled(times_conjugate(z, direction_of(w)), 0);
    }
    return __builtin_complex(quotient.x, quotient.y);
}
