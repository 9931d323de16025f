// The fixed-point functions of floats, against the host's functions of doubles.
#include "pipeline/builtins/opencl/fixed_arctangent.h"
#include "pipeline/builtins/opencl/fixed_exponential.h"
#include "pipeline/builtins/opencl/fixed_sine.h"

#include <criterion/criterion.h>
#include <float.h>
#include <glib.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

// Every float whose bits are a multiple of this is tried.
#ifndef STRIDE
#define STRIDE 8191
#endif

static const float edges[] = {0,
                              FLT_TRUE_MIN,
                              FLT_MIN,
                              0.5F,
                              0x1.fffffep-1F,
                              1,
                              0x1.000002p0F,
                              1.5F,
                              2,
                              3,
                              4,
                              127,
                              128,
                              149,
                              150,
                              1000,
                              0x1.fffffep23F,
                              0x1p24F,
                              0x1p31F,
                              (float)M_PI,
                              (float)M_PI_2,
                              0x1.f37c8ap95F, // of all floats, the nearest to a multiple of pi/2
                              FLT_MAX,
                              INFINITY,
                              NAN};

static float as_float(Word bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static Word edge_bits(size_t index)
{
    Word bits;
    memcpy(&bits, &edges[index / 2], sizeof bits);
    return index % 2 ? bits | SIGN_BIT : bits;
}

static double ulps_apart(Word bits, double exact)
{
    const double result = as_float(bits);
    if (isnan(exact) || isnan(result))
        return isnan(exact) && isnan(result) ? 0 : INFINITY;
    if (!signbit(exact) != !signbit(result))
        return INFINITY;
    if (isinf(exact) || exact == 0)
        return result == exact ? 0 : INFINITY;
    // Overflow is rounding to the power of two after the largest float.
    const double size = fmin(fabs(exact), 0x1p128);
    return fabs(fmin(fabs(result), 0x1p128) - size) /
           fmax(ldexp(1, ilogb(size) - 23), FLT_TRUE_MIN);
}

static void expect_within_one_ulp(Word (*ours)(Word), double (*exact)(double))
{
    double worst = 0;
    Word worst_at = 0;
    const size_t edge_count = 2 * G_N_ELEMENTS(edges);
    for (Wide i = 0; i <= edge_count + UINT32_MAX / STRIDE; i++) {
        const Word x = i < edge_count ? edge_bits(i) : (Word)((i - edge_count) * STRIDE);
        const double error = ulps_apart(ours(x), exact(as_float(x)));
        if (error > worst)
            worst = error, worst_at = x;
    }
    cr_expect_leq(worst, 1, "%g ulp at %a", worst, as_float(worst_at));
}

#define UNARY_TEST(name, exact, result)                                                            \
    static Word our_##name(Word x)                                                                 \
    {                                                                                              \
        return result;                                                                             \
    }                                                                                              \
    Test(elementary, name##_is_within_one_ulp)                                                     \
    {                                                                                              \
        expect_within_one_ulp(our_##name, exact);                                                  \
    }

static double rsqrt(double x)
{
    return 1 / sqrt(x);
}

UNARY_TEST(exp, exp, fixed_exponential(x, LOG2_OF_E))
UNARY_TEST(exp2, exp2, fixed_exponential(x, UNPACKED_ONE))
UNARY_TEST(exp10, exp10, fixed_exponential(x, LOG2_OF_10))
UNARY_TEST(log, log, fixed_logarithm(x, LN_OF_2))
UNARY_TEST(log2, log2, fixed_logarithm(x, UNPACKED_ONE))
UNARY_TEST(log10, log10, fixed_logarithm(x, LOG10_OF_2))
UNARY_TEST(rsqrt, rsqrt, fixed_rsqrt(x))
UNARY_TEST(sin, sin, fixed_sin(x))
UNARY_TEST(cos, cos, fixed_cos(x))

UNARY_TEST(atan, atan, fixed_atan2(x, ONE_BITS))
UNARY_TEST(tanh, tanh, fixed_tanh(x))

static void expect_angle(Word y, Word x)
{
    const double error = ulps_apart(fixed_atan2(y, x), atan2(as_float(y), as_float(x)));
    if (error > 1)
        cr_assert_fail("atan2 is %g ulp at %a, %a", error, as_float(y), as_float(x));
}

Test(elementary, atan2_is_within_one_ulp)
{
    for (size_t x = 0; x < 2 * G_N_ELEMENTS(edges); x++)
        for (size_t y = 0; y < 2 * G_N_ELEMENTS(edges); y++)
            expect_angle(edge_bits(y), edge_bits(x));

    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (Word i = 0; i < UINT32_MAX / STRIDE; i++) {
        // From any two numbers to two that differ only in their signs.
        const Word x = g_rand_int(random);
        expect_angle(x ^ (g_rand_int(random) & (SIGN_BIT | UINT32_MAX >> i % 32)), x);
    }
}

static void expect_power(Word x, Word y)
{
    const double base = as_float(x);
    const double power = as_float(y);
    // powr is exp2(y * log2(x)), special cases included.
    const double errors[] = {ulps_apart(fixed_pow(x, y), pow(base, power)),
                             ulps_apart(fixed_powr(x, y), exp2(power * log2(base)))};
    if (errors[0] > 4 || errors[1] > 4)
        cr_assert_fail("pow is %g ulp and powr %g at %a, %a", errors[0], errors[1], base, power);
}

Test(elementary, powers_are_within_four_ulp)
{
    for (size_t x = 0; x < 2 * G_N_ELEMENTS(edges); x++)
        for (size_t y = 0; y < 2 * G_N_ELEMENTS(edges); y++)
            expect_power(edge_bits(x), edge_bits(y));

    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (Word i = 0; i < UINT32_MAX / STRIDE; i++) {
        // Bases near 1 need the most of the logarithm, and powers that nearly overflow show it.
        const Word x =
            i % 2 ? g_rand_int(random) : ONE_BITS + ((int)g_rand_int(random) >> (7 + i % 23));
        const float power =
            (float)(g_rand_double_range(random, -160, 140) / log2(fabs(as_float(x))));
        const float rounded = i % 3 ? power : rintf(power);
        Word y;
        memcpy(&y, &rounded, sizeof y);
        expect_power(x, y);
    }
}

Test(elementary, exact_results_are_exact)
{
    cr_assert_eq(as_float(our_exp(0)), 1);
    cr_assert_eq(as_float(our_cos(0)), 1);
    for (int n = 1; n <= 100; n++) {
        const float values[] = {(float)n, (float)(n * n), ldexpf(1, n), 2};
        Word bits[G_N_ELEMENTS(values)];
        memcpy(bits, values, sizeof bits);
        cr_assert_eq(fixed_pow(bits[0], bits[3]), bits[1]);
        cr_assert_eq(our_exp2(bits[0]), bits[2]);
        cr_assert_eq(our_log2(bits[2]), bits[0]);
    }
}
