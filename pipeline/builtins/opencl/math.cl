// The math functions in which libclc's own will not do.
#include "pipeline/builtins/opencl/overloads.h"

// libclc's overflows inside for a huge exponent, and then gives infinity for zero. From 2 to the
// 64th on, every exponent is even and gives the same result as that one.
double libclc_pow(double x, double y) __asm__("__libclc__Z3powdd");

static double limited_pow(double x, double y)
{
    const double limit = 0x1p64;
    return libclc_pow(x, fabs(y) > limit && isfinite(y) ? copysign(limit, y) : y);
}

BUILTIN double pow(double x, double y)
{
    return limited_pow(x, y);
}

#define POW(N, unused)                                                                             \
    BUILTIN double##N pow(double##N x, double##N y)                                                \
    {                                                                                              \
        for (int i = 0; i < N; i++)                                                                \
            x[i] = limited_pow(x[i], y[i]);                                                        \
        return x;                                                                                  \
    }
FOR_EACH_VECTOR_WIDTH(POW, )

// libclc leaves these to the hardware, so they would become calls, which do not vectorize.
#define NATIVE(N, name)                                                                            \
    BUILTIN float##N native_##name(float##N x)                                                     \
    {                                                                                              \
        return name(x);                                                                            \
    }
FOR_EACH_WIDTH(NATIVE, sin)
FOR_EACH_WIDTH(NATIVE, cos)
FOR_EACH_WIDTH(NATIVE, tan)
FOR_EACH_WIDTH(NATIVE, exp)
FOR_EACH_WIDTH(NATIVE, exp2)
FOR_EACH_WIDTH(NATIVE, exp10)
FOR_EACH_WIDTH(NATIVE, log)
FOR_EACH_WIDTH(NATIVE, log2)
FOR_EACH_WIDTH(NATIVE, log10)

#define NATIVE_POWR(N, unused)                                                                     \
    BUILTIN float##N native_powr(float##N x, float##N y)                                           \
    {                                                                                              \
        return exp2(log2(x) * y);                                                                  \
    }
FOR_EACH_WIDTH(NATIVE_POWR, )
