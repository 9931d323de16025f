#include "pipeline/builtins/opencl/overloads.h"

// libclc's pow overflows inside for a huge exponent, and then gives infinity for zero. From 2 to the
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
