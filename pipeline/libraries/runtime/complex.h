// Complex multiplication and division for one floating type, with the infinities of C11's Annex G:
// a number with an infinite part is infinite, whatever its other part is.
#pragma once

#include <stdbool.h>

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define DEFINE_COMPLEX(T, f, multiply, divide)                                                     \
    _Complex T multiply(T a, T b, T c, T d);                                                       \
    _Complex T divide(T a, T b, T c, T d);                                                         \
                                                                                                   \
    static bool is_infinite(T real, T imaginary)                                                   \
    {                                                                                              \
        return __builtin_isinf(real) || __builtin_isinf(imaginary);                                \
    }                                                                                              \
                                                                                                   \
    /* A part of an infinite number becomes 1 or 0, so that only the direction is left. */         \
    static T tamed(T part, bool of_infinite)                                                       \
    {                                                                                              \
        if (of_infinite || __builtin_isnan(part))                                                  \
            return __builtin_copysign##f(__builtin_isinf(part) ? 1 : 0, part);                     \
        return part;                                                                               \
    }                                                                                              \
                                                                                                   \
    static _Complex T scaled_product(T scale, T a, T b, T c, T d)                                  \
    {                                                                                              \
        const bool left = is_infinite(a, b);                                                       \
        const bool right = is_infinite(c, d);                                                      \
        a = tamed(a, left), b = tamed(b, left), c = tamed(c, right), d = tamed(d, right);          \
        return __builtin_complex(scale * (a * c - b * d), scale * (a * d + b * c));                \
    }                                                                                              \
                                                                                                   \
    _Complex T multiply(T a, T b, T c, T d)                                                        \
    {                                                                                              \
        const T real = a * c - b * d;                                                              \
        const T imaginary = a * d + b * c;                                                         \
        if (__builtin_isnan(real) && __builtin_isnan(imaginary) &&                                 \
            (is_infinite(a, b) || is_infinite(c, d) || is_infinite(a * c, b * d) ||                \
             is_infinite(a * d, b * c)))                                                           \
            return scaled_product(__builtin_inf##f(), a, b, c, d);                                 \
        return __builtin_complex(real, imaginary);                                                 \
    }                                                                                              \
                                                                                                   \
    /* Smith's method: dividing through by the larger part keeps the squares from overflowing. */  \
    _Complex T divide(T a, T b, T c, T d)                                                          \
    {                                                                                              \
        const bool flat = __builtin_fabs##f(c) >= __builtin_fabs##f(d);                            \
        const T ratio = flat ? d / c : c / d;                                                      \
        const T norm = flat ? c + d * ratio : c * ratio + d;                                       \
        const T real = (flat ? a + b * ratio : a * ratio + b) / norm;                              \
        const T imaginary = (flat ? b - a * ratio : b * ratio - a) / norm;                         \
        if (!__builtin_isnan(real) || !__builtin_isnan(imaginary))                                 \
            return __builtin_complex(real, imaginary);                                             \
        if (c == 0 && d == 0)                                                                      \
            return __builtin_complex(a / c, b / c);                                                \
        if (is_infinite(a, b) && __builtin_isfinite(c) && __builtin_isfinite(d))                   \
            return scaled_product(__builtin_inf##f(), a, b, c, -d);                                \
        if (is_infinite(c, d) && __builtin_isfinite(a) && __builtin_isfinite(b))                   \
            return scaled_product(0, a, b, c, -d);                                                 \
        return __builtin_complex(real, imaginary);                                                 \
    }
// NOLINTEND(bugprone-macro-parentheses)
