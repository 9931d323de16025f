// The operations of reductions and scans.
#pragma once

#define COMBINE_add(a, b) ((a) + (b))
#define COMBINE_min(a, b) min(a, b)
#define COMBINE_max(a, b) max(a, b)

// Calls `define` with a type, an operation, the value that changes nothing, and the result of an
// exclusive scan over no work-items. The last two differ for sums, since 0.0 + -0.0 is 0.0.
#define FOR_EACH_OPERATION(define, T, least, most)                                                 \
    define(T, add, (T) - 0.0f, 0) define(T, min, most, most) define(T, max, least, least)

#define FOR_EACH_WIDE_OPERATION(define)                                                            \
    FOR_EACH_OPERATION(define, int, INT_MIN, INT_MAX)                                              \
    FOR_EACH_OPERATION(define, uint, 0, UINT_MAX)                                                  \
    FOR_EACH_OPERATION(define, long, LONG_MIN, LONG_MAX)                                           \
    FOR_EACH_OPERATION(define, ulong, 0, ULONG_MAX)                                                \
    FOR_EACH_OPERATION(define, float, -INFINITY, INFINITY)                                         \
    FOR_EACH_OPERATION(define, double, -INFINITY, INFINITY)

#define FOR_EACH_NARROW_OPERATION(define)                                                          \
    FOR_EACH_OPERATION(define, char, CHAR_MIN, CHAR_MAX)                                           \
    FOR_EACH_OPERATION(define, uchar, 0, UCHAR_MAX)                                                \
    FOR_EACH_OPERATION(define, short, SHRT_MIN, SHRT_MAX)                                          \
    FOR_EACH_OPERATION(define, ushort, 0, USHRT_MAX)
