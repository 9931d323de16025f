// Single precision, for the code that is written once for both formats.
#pragma once

#include "pipeline/libraries/arithmetic/words.h"

typedef uint32_t Bits;
typedef int32_t SignedBits;
typedef float Real;
typedef float _Complex Complex;

enum { WIDTH = 32, FRACTION_WIDTH = 23 };

#define ROUTINE(name) f32_##name
#define LEADING_ZEROS __builtin_clz

#include "pipeline/libraries/arithmetic/format.h"

// The significand of a normal number, with its leading bit at the top of the word.
INLINE uint32_t top_significand(uint32_t a)
{
    return a << 8 | TOP_BIT;
}

// Rounds such a significand, whose last bit is sticky, and adds it to a sign and an exponent that
// is 1 too high. The signed shift takes that 1 away, and a carry out of the word gives it back.
INLINE uint32_t round_onto(uint32_t head, uint32_t significand)
{
    uint32_t raised = significand + 0x80;
    uint32_t result = head + shift_right_signed(raised, 8);
    if (RARELY((raised & 0xff) == 0))
        return result & ~1u;
    return result;
}
