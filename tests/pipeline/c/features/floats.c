#include "check.h"

#include <complex.h>
#include <float.h>
#include <math.h>

TEST(arithmetic_rounds_to_nearest)
{
    CHECK(OPAQUE(0.1) + OPAQUE(0.2) == 0.30000000000000004);
    CHECK(OPAQUE(16777216.0F) + OPAQUE(1.0F) == 16777216.0F);
    CHECK(OPAQUE(1.0F) / OPAQUE(3.0F) == 0x1.555556p-2F && OPAQUE(1.0) / 3 == 0x1.5555555555555p-2);
    CHECK(OPAQUE(FLT_MIN) * OPAQUE(0.5F) == 0x1p-127F && isinf(OPAQUE(DBL_MAX) * 2));
    CHECK(OPAQUE(1.5L) - OPAQUE(0.25L) == 1.25L);
    CHECK(signbit(-OPAQUE(0.0)) && fabsf(OPAQUE(-2.0F)) == 2 && copysign(3, OPAQUE(-1.0F)) == -3);
}

TEST(a_nan_is_unordered)
{
    const float nan = OPAQUE(NAN);
    const double one = OPAQUE(1.0);
    CHECK(!(nan < 1) && !(nan <= 1) && !(nan > 1) && !(nan >= 1) && nan != OPAQUE(NAN));
    CHECK(!(one < nan) && !(one >= nan) && isunordered(one, nan) && !islessgreater(one, nan));
    CHECK(OPAQUE(-0.0) == OPAQUE(0.0) && fmin(one, nan) == 1 && fmaxf(nan, OPAQUE(2.0F)) == 2);
    CHECK(fpclassify(OPAQUE(0x1p-140F)) == FP_SUBNORMAL && isnormal(one));
}

TEST(conversions)
{
    CHECK((int)OPAQUE(-2.9) == -2 && (unsigned)OPAQUE(4e9F) == 4000000000U);
    CHECK((int64_t)OPAQUE(-1e18) == -1000000000000000000LL);
    CHECK((uint64_t)OPAQUE(0x1p63F) == 1ULL << 63 && (uint8_t)OPAQUE(200.7F) == 200);
    CHECK((float)OPAQUE(16777217) == 16777216.0F && (double)OPAQUE(UINT32_MAX) == 4294967295.0);
    CHECK((float)OPAQUE(UINT64_MAX) == 0x1p64F && (double)OPAQUE(INT64_MIN) == -0x1p63);
    CHECK((float)OPAQUE(0.1) == 0.1F && (double)OPAQUE(0.1F) == 0x1.99999ap-4);
}

TEST(functions_that_the_compiler_knows)
{
    CHECK(sqrt(OPAQUE(2.0)) == 0x1.6a09e667f3bcdp0 && sqrtf(OPAQUE(9.0F)) == 3);
    CHECK(floor(OPAQUE(-2.5)) == -3 && ceilf(OPAQUE(-2.5F)) == -2 && trunc(OPAQUE(-2.5)) == -2);
    CHECK(round(OPAQUE(2.5)) == 3 && rint(OPAQUE(2.5)) == 2 && lrintf(OPAQUE(3.5F)) == 4);
    CHECK(fma(OPAQUE(0x1.0000001p0), 0x1.0000001p0, -0x1.0000002p0) == 0x1p-56);
    CHECK(fmod(OPAQUE(7.5), 2) == 1.5 && ldexp(OPAQUE(3.0), OPAQUE(4)) == 48);
    CHECK(__builtin_powi(OPAQUE(2.0), OPAQUE(-3)) == 0.125 && lround(OPAQUE(-2.5)) == -3);
    int exponent;
    double whole;
    CHECK(frexp(OPAQUE(48.0), &exponent) == 0.75 && exponent == 6);
    CHECK(modf(OPAQUE(2.25), &whole) == 0.25 && whole == 2);
}

TEST(complex_numbers)
{
    const double complex a = __builtin_complex(OPAQUE(1.0), OPAQUE(2.0));
    const float complex b = __builtin_complex(OPAQUE(4.0F), OPAQUE(-2.0F));
    const double complex infinite = __builtin_complex(OPAQUE((double)INFINITY), (double)NAN);
    CHECK(a * b == 8 + 6 * I && a / b == 0.5 * I && b / b == 1);
    CHECK(isinf(creal(infinite * a)) && isinf(creal(infinite / a)) && a / infinite == 0);
    CHECK(isinf(creal(a / __builtin_complex(OPAQUE(0.0), OPAQUE(0.0)))));
}
