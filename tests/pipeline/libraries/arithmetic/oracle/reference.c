#include "tests/pipeline/libraries/arithmetic/oracle/reference.h"

#include <math.h>

static double f16_of(uint64_t bits)
{
    int exponent = (int)(bits >> 10 & 31);
    int fraction = (int)(bits & 1023);
    double magnitude = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    if (exponent == 31)
        magnitude = fraction ? NAN : INFINITY;
    return bits >> 15 & 1 ? -magnitude : magnitude;
}

static uint64_t bits_of_f16(double value)
{
    if (isnan(value))
        return 0x7e00;
    uint64_t sign = signbit(value) ? 0x8000 : 0;
    if (fabs(value) >= 65536)
        return sign | 0x7c00;
    int power = fabs(value) < 0x1p-14 ? -14 : ilogb(value);
    return sign | (uint64_t)((power + 14) * 1024 + (int)rint(ldexp(fabs(value), 10 - power)));
}

static int64_t to_signed(double value, int64_t highest)
{
    double limit = -(double)(-highest - 1);
    if (value >= limit || value <= -limit)
        return value > 0 ? highest : -highest - 1;
    return isnan(value) ? 0 : (int64_t)value;
}

static uint64_t to_unsigned(double value, uint64_t highest)
{
    if (value >= (double)highest)
        return highest;
    return value > 0 ? (uint64_t)value : 0;
}

static uint64_t signed_quotient(int64_t dividend, int64_t divisor)
{
    if (divisor == 0)
        return UINT64_MAX;
    return divisor == -1 ? -(uint64_t)dividend : (uint64_t)(dividend / divisor);
}

static uint64_t signed_remainder(int64_t dividend, int64_t divisor)
{
    return (uint64_t)dividend - signed_quotient(dividend, divisor) * (uint64_t)divisor;
}

static double least(double a, double b)
{
    if (a == b)
        return signbit(a) ? a : b;
    return a < b || isnan(b) ? a : b;
}

static double greatest(double a, double b)
{
    return -least(-a, -b);
}

#define TO_I32(value) (uint32_t)(value)
#define TO_I64(value) (uint64_t)(value)
#define TO_F16(value) bits_of_f16(value)
#define TO_F32(value) bits_of_f32((float)(value))
#define TO_F64(value) bits_of_f64((double)(value))
#define FROM_I32(bits) (int32_t)(bits)
#define FROM_I64(bits) (int64_t)(bits)
#define FROM_F16(bits) f16_of(bits)
#define FROM_F32(bits) f32_of(bits)
#define FROM_F64(bits) f64_of(bits)

#define OPERATION(name, kind, result, routine, reference)                                          \
    uint64_t expected_##name(Operands in)                                                          \
    {                                                                                              \
        __attribute__((unused)) __typeof__(FROM_##kind(in.a)) x = FROM_##kind(in.a),               \
                                                              y = FROM_##kind(in.b),               \
                                                              z = FROM_##kind(in.c);               \
        return TO_##result(reference);                                                             \
    }
#include "tests/pipeline/libraries/arithmetic/oracle/operations.def"
