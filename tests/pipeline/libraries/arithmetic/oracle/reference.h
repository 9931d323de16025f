// What each operation must give, computed with the host's own arithmetic.
#pragma once

#include "tests/pipeline/libraries/arithmetic/oracle/operands.h"

#include <string.h>

static inline float f32_of(uint64_t bits)
{
    float value;
    memcpy(&value, &(uint32_t){(uint32_t)bits}, sizeof value);
    return value;
}

static inline double f64_of(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Both make a NaN the canonical one.
static inline uint64_t bits_of_f32(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return __builtin_isnan(value) ? 0x7fc00000 : bits;
}

static inline uint64_t bits_of_f64(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return __builtin_isnan(value) ? 0x7ff8000000000000 : bits;
}

#define OPERATION(name, kind, result, routine, reference) uint64_t expected_##name(Operands in);
#include "tests/pipeline/libraries/arithmetic/oracle/operations.def"
#undef OPERATION
