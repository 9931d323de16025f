// Bounds on integers, by interval arithmetic. C promotes narrow data to int, so only these say that
// `(a + b) >> 1` of two bytes never needs more than nine bits. Flags such as `nsw` are not used, so
// a bound also holds where the source would overflow.
#pragma once

#include "target/ir/pointer_map.h"
#include "target/packed/values.h"

typedef struct Interval {
    int64_t low, high; // both are included
} Interval;

// The answers so far. A zeroed one is empty.
typedef struct Ranges {
    PointerIndex numbers;
    ARRAY(Interval) known;
    int depth;
} Ranges;

// Of every element, read as a signed or an unsigned number. element_bits must not be 0.
Interval range_of(Ranges *ranges, LLVMValueRef value, bool is_signed);
void ranges_free(Ranges *ranges);

Interval interval_of_bits(int bits, bool is_signed);

static inline bool interval_holds(Interval outer, Interval inner)
{
    return outer.low <= inner.low && inner.high <= outer.high;
}

static inline bool interval_fits(Interval interval, int bytes, bool is_signed)
{
    return interval_holds(interval_of_bits(bytes * BYTE_BITS, is_signed), interval);
}

// The fewest of 1, 2 and 4 bytes that hold it.
int interval_bytes(Interval interval, bool is_signed);
