// Double precision, for the code that is written once for both formats.
#pragma once

#include "pipeline/libraries/arithmetic/words.h"

typedef uint64_t Bits;
typedef int64_t SignedBits;
typedef double Real;
typedef double _Complex Complex;

enum { WIDTH = 64, FRACTION_WIDTH = 52 };

#define ROUTINE(name) f64_##name
#define LEADING_ZEROS __builtin_clzll

#include "pipeline/libraries/arithmetic/format.h"

// The significand of a normal number, as a 53-bit integer.
INLINE uint64_t integer_significand(uint64_t a)
{
    return (a & (LEADING_BIT - 1)) | LEADING_BIT;
}

// Rounds a significand whose leading bit is at the top and whose last bit is sticky, and adds it
// to a high word that holds a sign and an exponent that is 1 too low.
INLINE uint64_t round_onto(uint32_t head, uint64_t significand)
{
    uint64_t kept = word_pair(head, 0) + (significand >> 11);
    return round_up_by(kept, (uint32_t)significand << 21);
}

typedef struct Quad {
    uint64_t high;
    uint64_t low;
} Quad;

INLINE Quad multiply_pairs(uint64_t a, uint64_t b)
{
    uint64_t lowest = (uint64_t)(uint32_t)a * (uint32_t)b;
    uint64_t first = (uint64_t)high_word(a) * (uint32_t)b + high_word(lowest);
    uint64_t second = (uint64_t)(uint32_t)a * high_word(b) + (uint32_t)first;
    uint64_t high = (uint64_t)high_word(a) * high_word(b) + high_word(first) + high_word(second);
    return (Quad){high, word_pair((uint32_t)second, (uint32_t)lowest)};
}
