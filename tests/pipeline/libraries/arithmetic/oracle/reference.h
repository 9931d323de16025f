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
uint64_t bits_of_f32(float value);
uint64_t bits_of_f64(double value);

#define OPERATION(name, kind, result, routine, reference) uint64_t expected_##name(Operands in);
#include "tests/pipeline/libraries/arithmetic/oracle/operations.def"
#undef OPERATION
