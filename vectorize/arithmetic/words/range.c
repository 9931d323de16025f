#include "vectorize/arithmetic/words/range.h"

#include <glib.h>

enum { WORD_BITS = 32 };

uint32_t operator_evaluate(Operator operation, uint32_t a, uint32_t b)
{
    int32_t left = (int32_t)a;
    int32_t right = (int32_t)b;
    switch (operation) {
    case OPERATOR_ADD:
        return a + b;
    case OPERATOR_AND:
        return a & b;
    case OPERATOR_OR:
        return a | b;
    case OPERATOR_XOR:
        return a ^ b;
    case OPERATOR_MIN:
        return (uint32_t)MIN(left, right);
    case OPERATOR_MAX:
        return (uint32_t)MAX(left, right);
    case OPERATOR_MINU:
        return MIN(a, b);
    case OPERATOR_MAXU:
        return MAX(a, b);
    case OPERATOR_MUL:
        return a * b;
    case OPERATOR_MULH:
        return (uint32_t)((int64_t)left * right >> WORD_BITS);
    case OPERATOR_MULHU:
        return (uint32_t)((uint64_t)a * b >> WORD_BITS);
    case OPERATOR_EQ:
        return a == b;
    case OPERATOR_NE:
        return a != b;
    case OPERATOR_LT:
        return left < right;
    case OPERATOR_LE:
        return left <= right;
    case OPERATOR_LTU:
        return a < b;
    case OPERATOR_LEU:
        return a <= b;
    case OPERATOR_SUB:
        return a - b;
    case OPERATOR_SHL:
        return a << b % WORD_BITS;
    case OPERATOR_SHR:
        return a >> b % WORD_BITS;
    case OPERATOR_SRA:
        return (uint32_t)(left >> b % WORD_BITS);
    case OPERATOR_CLZ:
        return a ? (uint32_t)__builtin_clz(a) : WORD_BITS;
    default:
        return a;
    }
}

Range range_between(int64_t low, int64_t high)
{
    return high - low >= UINT32_MAX ? RANGE_ANY : (Range){(uint32_t)low, (uint32_t)(high - low)};
}

static bool wraps(uint32_t first, uint32_t span)
{
    return first + span < first;
}

uint32_t range_lowest(Range range)
{
    return wraps(range.first, range.span) ? 0 : range.first;
}

uint32_t range_highest(Range range)
{
    return wraps(range.first, range.span) ? UINT32_MAX : range.first + range.span;
}

int32_t range_lowest_signed(Range range)
{
    return wraps(range.first ^ 1u << 31, range.span) ? INT32_MIN : (int32_t)range.first;
}

int32_t range_highest_signed(Range range)
{
    return wraps(range.first ^ 1u << 31, range.span) ? INT32_MAX
                                                     : (int32_t)(range.first + range.span);
}

Range range_union(Range a, Range b)
{
    Range plain = range_between(MIN(range_lowest(a), range_lowest(b)),
                                MAX(range_highest(a), range_highest(b)));
    Range with_sign = range_between(MIN(range_lowest_signed(a), range_lowest_signed(b)),
                                    MAX(range_highest_signed(a), range_highest_signed(b)));
    return plain.span <= with_sign.span ? plain : with_sign;
}

// For an operation that never falls when an operand rises.
static Range rising(Operator operation, Range a, Range b)
{
    return range_between(operator_evaluate(operation, range_lowest(a), range_lowest(b)),
                         operator_evaluate(operation, range_highest(a), range_highest(b)));
}

static Range rising_signed(Operator operation, Range a, Range b)
{
    return range_between(
        (int32_t)operator_evaluate(operation, range_lowest_signed(a), range_lowest_signed(b)),
        (int32_t)operator_evaluate(operation, range_highest_signed(a), range_highest_signed(b)));
}

static Range decided(bool always, bool never)
{
    return range_between(always, !never);
}

static Range range_of_comparison(Operator operation, Range a, Range b)
{
    bool is_signed = operation == OPERATOR_LT || operation == OPERATOR_LE;
    uint32_t a_low = is_signed ? (uint32_t)range_lowest_signed(a) : range_lowest(a);
    uint32_t a_high = is_signed ? (uint32_t)range_highest_signed(a) : range_highest(a);
    uint32_t b_low = is_signed ? (uint32_t)range_lowest_signed(b) : range_lowest(b);
    uint32_t b_high = is_signed ? (uint32_t)range_highest_signed(b) : range_highest(b);
    bool apart = b.first - a.first > a.span && a.first - b.first > b.span;
    if (operation == OPERATOR_EQ)
        return decided(false, apart);
    if (operation == OPERATOR_NE)
        return decided(apart, false);
    return decided(operator_evaluate(operation, a_high, b_low),
                   !operator_evaluate(operation, a_low, b_high));
}

static uint32_t filled_below(uint32_t value)
{
    return value ? UINT32_MAX >> __builtin_clz(value) : 0;
}

static Range range_of_shift(Operator operation, Range a, Range count)
{
    if (range_highest(count) >= WORD_BITS)
        count = range_between(0, WORD_BITS - 1);
    uint32_t least = range_lowest(count);
    uint32_t most = range_highest(count);
    if (operation == OPERATOR_SHR)
        return range_between(range_lowest(a) >> most, range_highest(a) >> least);
    if (operation == OPERATOR_SHL)
        return (uint64_t)range_highest(a) << most > UINT32_MAX ? RANGE_ANY
                                                               : rising(operation, a, count);
    int32_t low = range_lowest_signed(a);
    int32_t high = range_highest_signed(a);
    return range_between(low >> (low < 0 ? least : most), high >> (high < 0 ? most : least));
}

Range range_of_result(Operator operation, Range a, Range b)
{
    uint32_t a_high = range_highest(a);
    uint32_t b_high = range_highest(b);
    switch (operation) {
    case OPERATOR_ADD:
        return range_between(a.first + b.first, (int64_t)(a.first + b.first) + a.span + b.span);
    case OPERATOR_SUB:
        return range_of_result(OPERATOR_ADD, a, (Range){-(b.first + b.span), b.span});
    case OPERATOR_AND:
        return range_between(0, MIN(a_high, b_high));
    case OPERATOR_OR:
        return range_between(MAX(range_lowest(a), range_lowest(b)), filled_below(a_high | b_high));
    case OPERATOR_XOR:
        return range_between(0, filled_below(a_high | b_high));
    case OPERATOR_MIN:
    case OPERATOR_MAX:
        return rising_signed(operation, a, b);
    case OPERATOR_MUL:
        return (uint64_t)a_high * b_high > UINT32_MAX ? RANGE_ANY : rising(operation, a, b);
    case OPERATOR_MINU:
    case OPERATOR_MAXU:
    case OPERATOR_MULHU:
        return rising(operation, a, b);
    case OPERATOR_SHL:
    case OPERATOR_SHR:
    case OPERATOR_SRA:
        return range_of_shift(operation, a, b);
    case OPERATOR_CLZ:
        return range_between(operator_evaluate(operation, a_high, 0),
                             operator_evaluate(operation, range_lowest(a), 0));
    case OPERATOR_BIT:
        return a;
    default:
        return operator_compares(operation) ? range_of_comparison(operation, a, b) : RANGE_ANY;
    }
}
