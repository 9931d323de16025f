#include "tests/pipeline/libraries/arithmetic/oracle/operands.h"

#include "tests/pipeline/libraries/arithmetic/oracle/reference.h"

#include <stdbool.h>

enum { EDGE_MAGNITUDES = 26, EDGE_VALUES = 2 * EDGE_MAGNITUDES };

int kind_bits(Kind kind)
{
    static const int bits[KIND_COUNT] = {32, 64, 16, 32, 64};
    return bits[kind];
}

static int fraction_bits(Kind kind)
{
    static const int bits[KIND_COUNT] = {0, 0, 10, 23, 52};
    return bits[kind];
}

static uint64_t low_ones(int count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static uint64_t top_exponent(Kind kind)
{
    return low_ones(kind_bits(kind) - 1 - fraction_bits(kind));
}

static uint64_t edge_float(Kind kind, int number)
{
    uint64_t unit = UINT64_C(1) << fraction_bits(kind);
    uint64_t infinite = top_exponent(kind) * unit;
    uint64_t one = top_exponent(kind) / 2 * unit;
    uint64_t whole = one + fraction_bits(kind) * unit;
    const uint64_t magnitudes[EDGE_MAGNITUDES] = {0,
                                                  1,
                                                  3,
                                                  unit / 2,
                                                  unit - 1,
                                                  unit,
                                                  unit + 1,
                                                  2 * unit - 1,
                                                  one / 2,
                                                  2 * one - whole - unit,
                                                  one - unit,
                                                  one - 1,
                                                  one,
                                                  one + 1,
                                                  one + unit / 2,
                                                  one + unit + unit / 4,
                                                  whole - 1,
                                                  whole,
                                                  one + 31 * unit,
                                                  one + 32 * unit,
                                                  one + 63 * unit,
                                                  infinite - unit,
                                                  infinite - 1,
                                                  infinite,
                                                  infinite + 1,
                                                  infinite + unit / 2};
    uint64_t sign = (uint64_t)(number % 2) << (kind_bits(kind) - 1);
    return (magnitudes[number / 2] | sign) & low_ones(kind_bits(kind));
}

static uint64_t edge_integer(Kind kind, int number)
{
    static const uint64_t magnitudes[EDGE_MAGNITUDES] = {0,
                                                         1,
                                                         2,
                                                         3,
                                                         7,
                                                         31,
                                                         32,
                                                         33,
                                                         63,
                                                         0xffff,
                                                         0x10000,
                                                         0x1000001,
                                                         0x1000003,
                                                         0x40000001,
                                                         0x7fffffff,
                                                         0x80000000,
                                                         0x80000001,
                                                         0xffffffff,
                                                         0x100000000,
                                                         0x100000001,
                                                         0x1ffffffff,
                                                         0x20000000000001,
                                                         0x4000004000000001,
                                                         0x7fffffffffffffff,
                                                         0x8000000000000000,
                                                         0x80000000ffffffff};
    uint64_t magnitude = magnitudes[number / 2];
    return (number % 2 ? -magnitude : magnitude) & low_ones(kind_bits(kind));
}

int operands_edge_count(void)
{
    return EDGE_VALUES * EDGE_VALUES * EDGE_VALUES;
}

Operands operands_edge(Kind kind, int number)
{
    uint64_t (*edge)(Kind, int) = fraction_bits(kind) ? edge_float : edge_integer;
    return (Operands){edge(kind, number % EDGE_VALUES),
                      edge(kind, number / EDGE_VALUES % EDGE_VALUES),
                      edge(kind, number / EDGE_VALUES / EDGE_VALUES)};
}

// SplitMix64.
static uint64_t next(Generator *generator)
{
    uint64_t mixed = generator->state += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
}

static int below(Generator *generator, int limit)
{
    return (int)((next(generator) >> 32) * limit >> 32);
}

// Half of these have long runs of equal bits, which is what makes ties and long carries.
static uint64_t random_bits(Generator *generator, int count)
{
    uint64_t bits = next(generator);
    uint64_t run = low_ones(below(generator, count + 1));
    switch (below(generator, 8)) {
    case 0:
        bits &= ~run;
        break;
    case 1:
        bits |= run;
        break;
    case 2:
        bits = run ^ low_ones(below(generator, count + 1));
        break;
    case 3:
        bits = ~run ^ UINT64_C(1) << below(generator, count);
        break;
    default:
        break;
    }
    return bits & low_ones(count);
}

static uint64_t random_integer(Kind kind, Generator *generator)
{
    int bits = kind_bits(kind);
    uint64_t value =
        random_bits(generator, below(generator, 4) ? 1 + below(generator, bits) : bits);
    return (below(generator, 4) ? value : -value) & low_ones(bits);
}

static uint64_t nudged(Kind kind, Generator *generator, uint64_t value)
{
    return (value + below(generator, 5) - 2) & low_ones(kind_bits(kind));
}

static uint64_t float_near(Kind kind, Generator *generator, int exponent, int spread)
{
    uint64_t field = (exponent + below(generator, 2 * spread + 1) - spread) & top_exponent(kind);
    return (uint64_t)below(generator, 2) << (kind_bits(kind) - 1) | field << fraction_bits(kind) |
           random_bits(generator, fraction_bits(kind));
}

static uint64_t product_of(Kind kind, uint64_t a, uint64_t b)
{
    return kind == KIND_F64 ? bits_of_f64(f64_of(a) * f64_of(b))
                            : bits_of_f32(f32_of(a) * f32_of(b));
}

// Makes some operands cancel, or divide or square into one another almost exactly.
static Operands related(Kind kind, Generator *generator, Operands operands)
{
    uint64_t sign = (uint64_t)below(generator, 2) << (kind_bits(kind) - 1);
    switch (kind == KIND_F16 ? -1 : below(generator, 12)) {
    case 0:
        operands.b = nudged(kind, generator, operands.a ^ sign);
        break;
    case 1:
        operands.b =
            operands.a ^ sign ^ random_bits(generator, 1 + below(generator, fraction_bits(kind)));
        break;
    case 2:
        operands.c = nudged(kind, generator, product_of(kind, operands.a, operands.b) ^ sign);
        break;
    case 3:
        operands.a = nudged(kind, generator, product_of(kind, operands.b, operands.b));
        break;
    case 4:
        operands.a = nudged(kind, generator, product_of(kind, operands.b, operands.c));
        break;
    default:
        break;
    }
    return operands;
}

Operands operands_random(Kind kind, Generator *generator)
{
    if (fraction_bits(kind) == 0) {
        Operands operands = {random_integer(kind, generator), random_integer(kind, generator),
                             random_integer(kind, generator)};
        if (below(generator, 4) == 0)
            operands.a = nudged(kind, generator, operands.b * operands.c);
        return operands;
    }
    int bias = (int)top_exponent(kind) / 2;
    const int centres[] = {bias, bias, bias + 16, 0, bias / 2, bias * 3 / 2, bias - 126, bias - 14};
    const int spreads[] = {1, 4, fraction_bits(kind) + 4, 66, bias};
    int centre = centres[below(generator, 8)];
    int spread = spreads[below(generator, 5)];
    return related(
        kind, generator,
        (Operands){float_near(kind, generator, centre, spread),
                   float_near(kind, generator, below(generator, 4) ? centre : bias, spread),
                   float_near(kind, generator, centre, spread)});
}

Operands operands_moderate(Kind kind, Generator *generator)
{
    if (fraction_bits(kind) == 0)
        return operands_random(kind, generator);
    int bias = (int)top_exponent(kind) / 2;
    int spread = below(generator, 2) ? 2 : fraction_bits(kind) * 2 / 3;
    uint64_t values[3];
    for (int index = 0; index < 3; index++)
        values[index] = float_near(kind, generator, bias, spread);
    Operands operands = related(kind, generator, (Operands){values[0], values[1], values[2]});
    uint64_t sign = UINT64_C(1) << (kind_bits(kind) - 1);
    return (Operands){operands.a & (below(generator, 16) ? UINT64_MAX : sign),
                      operands.b & (below(generator, 16) ? UINT64_MAX : sign),
                      operands.c & (below(generator, 16) ? UINT64_MAX : sign)};
}
