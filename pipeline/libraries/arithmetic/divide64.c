// Division of 64-bit integers, by steps that divide two words by one with an exact reciprocal
// (Moller and Granlund, "Improved division by invariant integers").
#include "pipeline/libraries/arithmetic/word_division.h"

typedef struct PairDivision {
    uint64_t quotient;
    uint64_t remainder;
} PairDivision;

// (2^64 - 1) / divisor - 2^32, for a divisor whose top bit is set.
INLINE uint32_t exact_reciprocal(uint32_t divisor)
{
    uint32_t estimate = reciprocal_refined(divisor);
    uint32_t error = (uint32_t)(~((uint64_t)estimate * divisor) >> 8);
    uint32_t near = (estimate << 1) + (multiply_high(error, estimate) >> 22);
    return near - high_word((uint64_t)near * divisor + divisor) - divisor;
}

// The divisor's top bit is set, and it is above the dividend's high word.
INLINE WordDivision divide_step(uint64_t dividend, uint32_t divisor, uint32_t reciprocal)
{
    uint64_t estimate = (uint64_t)reciprocal * high_word(dividend) + dividend;
    uint32_t quotient = high_word(estimate) + 1;
    uint32_t remainder = (uint32_t)dividend - quotient * divisor;
    if (remainder > (uint32_t)estimate) {
        quotient--;
        remainder += divisor;
    }
    if (RARELY(remainder >= divisor))
        return (WordDivision){quotient + 1, remainder - divisor};
    return (WordDivision){quotient, remainder};
}

INLINE PairDivision divide_by_word(uint64_t dividend, uint32_t divisor)
{
    if (high_word(dividend) == 0) {
        WordDivision result = divide_words((uint32_t)dividend, divisor);
        return (PairDivision){result.quotient, result.remainder};
    }
    int zeros = __builtin_clz(divisor);
    uint32_t normal = divisor << zeros;
    uint32_t reciprocal = exact_reciprocal(normal);
    uint64_t shifted = pair_shift_left(dividend, zeros);
    WordDivision upper = {0, high_word(shifted)};
    if (high_word(dividend) >= divisor) {
        uint32_t spilled = high_word(dividend) >> 1 >> (31 - zeros);
        upper = divide_step(word_pair(spilled, high_word(shifted)), normal, reciprocal);
    }
    WordDivision lower =
        divide_step(word_pair(upper.remainder, (uint32_t)shifted), normal, reciprocal);
    return (PairDivision){word_pair(upper.quotient, lower.quotient), lower.remainder >> zeros};
}

// The divisor's top 32 bits give the quotient, or one more.
INLINE PairDivision divide_by_pair(uint64_t dividend, uint64_t divisor)
{
    if (dividend < divisor)
        return (PairDivision){0, dividend};
    int zeros = __builtin_clz(high_word(divisor));
    uint32_t top = high_word(pair_shift_left(divisor, zeros));
    uint32_t estimate = divide_step(dividend >> 1, top, exact_reciprocal(top)).quotient;
    uint32_t quotient = (estimate >> (31 - zeros)) - 1;
    uint64_t rest = dividend - quotient * divisor;
    if (rest >= divisor)
        return (PairDivision){quotient + 1, rest - divisor};
    return (PairDivision){quotient, rest};
}

INLINE PairDivision divide_pairs(uint64_t dividend, uint64_t divisor)
{
    if (high_word(divisor) != 0)
        return divide_by_pair(dividend, divisor);
    if (RARELY((uint32_t)divisor == 0))
        return (PairDivision){UINT64_MAX, dividend};
    return divide_by_word(dividend, (uint32_t)divisor);
}

uint64_t u64_divide(uint64_t dividend, uint64_t divisor)
{
    return divide_pairs(dividend, divisor).quotient;
}

uint64_t u64_remainder(uint64_t dividend, uint64_t divisor)
{
    return divide_pairs(dividend, divisor).remainder;
}

int64_t i64_divide(int64_t dividend, int64_t divisor)
{
    if ((dividend | divisor) >= 0 || RARELY(divisor == 0))
        return (int64_t)u64_divide((uint64_t)dividend, (uint64_t)divisor);
    uint64_t quotient = u64_divide(pair_magnitude_of(dividend), pair_magnitude_of(divisor));
    return (int64_t)((dividend ^ divisor) < 0 ? -quotient : quotient);
}

int64_t i64_remainder(int64_t dividend, int64_t divisor)
{
    if ((dividend | divisor) >= 0)
        return (int64_t)u64_remainder((uint64_t)dividend, (uint64_t)divisor);
    uint64_t remainder = u64_remainder(pair_magnitude_of(dividend), pair_magnitude_of(divisor));
    return (int64_t)(dividend < 0 ? -remainder : remainder);
}
