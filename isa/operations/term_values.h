// What each kind of term gives. A value is 64 bits: a whole number extended by its type, or the
// bits of a float.
//
// All of this is always inlined. The functions that the build writes for the built-in meanings call
// it with constant kinds and types, and shrink to the few host instructions that are left.
#pragma once

#include "isa/operations/meaning.h"

#include <math.h>
#include <string.h>

#define ALWAYS_INLINE __attribute__((always_inline)) static inline

enum { CANONICAL_NAN = 0x7fc00000 };

ALWAYS_INLINE float float_of_bits(uint64_t bits)
{
    const uint32_t low = (uint32_t)bits;
    float real;
    memcpy(&real, &low, sizeof real);
    return real;
}

ALWAYS_INLINE uint32_t bits_of_float(float real)
{
    uint32_t bits;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

ALWAYS_INLINE uint64_t term_wrap(TermType type, uint64_t value)
{
    // clang-format off
    switch (type) {
    case TYPE_INT8: return (uint64_t)(int8_t)value;
    case TYPE_UINT8: return (uint8_t)value;
    case TYPE_INT16: return (uint64_t)(int16_t)value;
    case TYPE_UINT16: return (uint16_t)value;
    case TYPE_INT32: return (uint64_t)(int32_t)value;
    case TYPE_UINT32: case TYPE_FLOAT: return (uint32_t)value;
    default: return value;
    }
    // clang-format on
}

// Cuts towards zero and saturates. A NaN gives 0.
ALWAYS_INLINE uint64_t whole_of_float(TermType type, float real)
{
    const bool is_signed = term_type_is_signed(type);
    const uint64_t highest = UINT64_MAX >> (64 - term_type_bits(type) + is_signed);
    const uint64_t half_of_limit = highest / 2 + 1;
    const float limit = 2 * (float)half_of_limit;
    if (isnan(real))
        return 0;
    if (real >= limit)
        return highest;
    if (is_signed)
        return real <= -limit ? ~highest : (uint64_t)(int64_t)real;
    return real <= 0 ? 0 : (uint64_t)real;
}

ALWAYS_INLINE uint64_t apply_to_floats(TermKind kind, TermType type, float x, float y)
{
    // clang-format off
    switch (kind) {
    case TERM_CONVERT: return whole_of_float(type, x);
    case TERM_SQRT: return bits_of_float(sqrtf(x));
    case TERM_ADD: return bits_of_float(x + y);
    case TERM_SUB: return bits_of_float(x - y);
    case TERM_MUL: return bits_of_float(x * y);
    case TERM_DIV: return bits_of_float(x / y);
    case TERM_EQ: return x == y;
    case TERM_NE: return x != y;
    case TERM_LT: return x < y;
    default: return x <= y;
    }
    // clang-format on
}

// Division by zero gives all ones and leaves the dividend. The host would trap on the most negative
// number over -1, which wraps like any other negation.
ALWAYS_INLINE uint64_t divide_wholes(bool wants_remainder, bool is_signed, uint64_t x, uint64_t y)
{
    if (y == 0)
        return wants_remainder ? x : UINT64_MAX;
    if (!is_signed)
        return wants_remainder ? x % y : x / y;
    if (y == UINT64_MAX)
        return wants_remainder ? 0 : -x;
    return (uint64_t)(wants_remainder ? (int64_t)x % (int64_t)y : (int64_t)x / (int64_t)y);
}

// In the type's own width, which the host's vector instructions can compare.
ALWAYS_INLINE bool is_below(TermType type, uint64_t x, uint64_t y)
{
    if (term_type_bits(type) < 64)
        return term_type_is_signed(type) ? (int32_t)x < (int32_t)y : (uint32_t)x < (uint32_t)y;
    return term_type_is_signed(type) ? (int64_t)x < (int64_t)y : x < y;
}

// `type` is that of the operands.
ALWAYS_INLINE uint64_t apply_to_wholes(TermKind kind, TermType type, uint64_t x, uint64_t y)
{
    const bool is_signed = term_type_is_signed(type);
    const int bits = term_type_bits(type);
    const uint64_t own_bits = x & UINT64_MAX >> (64 - bits);
    const uint64_t count = y & (uint64_t)(bits - 1);
    // clang-format off
    switch (kind) {
    case TERM_CLZ: return (uint64_t)(x ? __builtin_clzll(own_bits) - (64 - bits) : bits);
    case TERM_POPCOUNT: return (uint64_t)__builtin_popcountll(own_bits);
    case TERM_ADD: return x + y;
    case TERM_SUB: return x - y;
    case TERM_MUL: return x * y;
    case TERM_DIV: case TERM_REM: return divide_wholes(kind == TERM_REM, is_signed, x, y);
    case TERM_AND: return x & y;
    case TERM_OR: return x | y;
    case TERM_XOR: return x ^ y;
    case TERM_SHL: return x << count;
    case TERM_SHR: return is_signed ? (uint64_t)((int64_t)x >> count) : x >> count;
    case TERM_MIN: return is_below(type, x, y) ? x : y;
    case TERM_MAX: return is_below(type, x, y) ? y : x;
    case TERM_EQ: return x == y;
    case TERM_NE: return x != y;
    case TERM_LT: return is_below(type, x, y);
    case TERM_LE: return !is_below(type, y, x);
    default: return x;
    }
    // clang-format on
}

// The value of a term of `type` whose operands are x, y and z, the first of them of `x_type`.
ALWAYS_INLINE uint64_t term_apply(TermKind kind, TermType type, TermType x_type, uint64_t x,
                                  uint64_t y, uint64_t z)
{
    if (kind == TERM_SELECT)
        return x ? y : z;
    if (kind == TERM_FMA)
        return bits_of_float(fmaf(float_of_bits(x), float_of_bits(y), float_of_bits(z)));
    if (x_type == TYPE_FLOAT)
        return apply_to_floats(kind, type, float_of_bits(x), float_of_bits(y));
    if (kind == TERM_CONVERT && type == TYPE_FLOAT)
        return bits_of_float(term_type_is_signed(x_type) ? (float)(int64_t)x : (float)x);
    return term_wrap(type, apply_to_wholes(kind, x_type, x, y));
}

// What a register gets of a meaning's last term.
ALWAYS_INLINE uint32_t term_result(TermType type, uint64_t value)
{
    return type == TYPE_FLOAT && isnan(float_of_bits(value)) ? CANONICAL_NAN : (uint32_t)value;
}
