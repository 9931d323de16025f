// The commonest functions of floats, in fixed point. They are so cheap that their native_ and half_
// forms are the same code.
#include "pipeline/builtins/opencl/fixed_arctangent.h"
#include "pipeline/builtins/opencl/fixed_exponential.h"
#include "pipeline/builtins/opencl/fixed_sine.h"
#include "pipeline/builtins/opencl/overloads.h"

#define UNARY_VECTOR(N, name)                                                                      \
    BUILTIN float##N name(float##N x)                                                              \
    {                                                                                              \
        FOR_EACH_LANE(i, N) x[i] = name(x[i]);                                                     \
        return x;                                                                                  \
    }
#define UNARY_NAMED(name, result)                                                                  \
    BUILTIN float name(float argument)                                                             \
    {                                                                                              \
        const uint x = as_uint(argument);                                                          \
        return as_float(result);                                                                   \
    }                                                                                              \
    FOR_EACH_VECTOR_WIDTH(UNARY_VECTOR, name)
#define UNARY(name, result)                                                                        \
    UNARY_NAMED(name, result) UNARY_NAMED(native_##name, result) UNARY_NAMED(half_##name, result)

UNARY(exp, fixed_exponential(x, LOG2_OF_E))
UNARY(exp2, fixed_exponential(x, UNPACKED_ONE))
UNARY(exp10, fixed_exponential(x, LOG2_OF_10))
UNARY(log, fixed_logarithm(x, LN_OF_2))
UNARY(log2, fixed_logarithm(x, UNPACKED_ONE))
UNARY(log10, fixed_logarithm(x, LOG10_OF_2))
UNARY(rsqrt, fixed_rsqrt(x))
UNARY(sin, fixed_sin(x))
UNARY(cos, fixed_cos(x))
UNARY(tan, as_float(fixed_sin(x)) / as_float(fixed_cos(x)))

UNARY_NAMED(tanh, fixed_tanh(x))
UNARY_NAMED(atan, fixed_atan2(x, ONE_BITS))

#define BINARY_VECTOR(N, name)                                                                     \
    BUILTIN float##N name(float##N x, float##N y)                                                  \
    {                                                                                              \
        FOR_EACH_LANE(i, N) x[i] = name(x[i], y[i]);                                               \
        return x;                                                                                  \
    }
#define BINARY(name, function)                                                                     \
    BUILTIN float name(float x, float y)                                                           \
    {                                                                                              \
        return as_float(function(as_uint(x), as_uint(y)));                                         \
    }                                                                                              \
    FOR_EACH_VECTOR_WIDTH(BINARY_VECTOR, name)

BINARY(atan2, fixed_atan2)
BINARY(pow, fixed_pow)
BINARY(powr, fixed_powr)
BINARY(native_powr, fixed_powr)
BINARY(half_powr, fixed_powr)

#define SINCOS(space, N)                                                                           \
    BUILTIN float##N sincos(float##N x, space float##N *cosine)                                    \
    {                                                                                              \
        *cosine = cos(x);                                                                          \
        return sin(x);                                                                             \
    }
#define SINCOS_OF_WIDTH(N, unused) FOR_EACH_WRITABLE_SPACE(SINCOS, N)
FOR_EACH_WIDTH(SINCOS_OF_WIDTH, )
