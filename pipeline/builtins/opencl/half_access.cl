// vload_half, vstore_half and their vector, aligned and rounding forms.
#include "pipeline/builtins/opencl/half.h"
#include "pipeline/builtins/opencl/overloads.h"

#define ALIGNED_STRIDE(N) ((N) == 3 ? 4 : (N))

#define LOAD_SCALAR(space, name)                                                                   \
    BUILTIN float name(size_t offset, const space half *p)                                         \
    {                                                                                              \
        return half_to_float(((const space ushort *)p)[offset]);                                   \
    }
#define LOAD_VECTOR(space, name, N, stride)                                                        \
    BUILTIN float##N name(size_t offset, const space half *p)                                      \
    {                                                                                              \
        float##N result = 0;                                                                       \
        FOR_EACH_LANE(i, N)                                                                        \
        result[i] = half_to_float(((const space ushort *)p)[offset * (stride) + i]);               \
        return result;                                                                             \
    }
#define LOADS(N, unused)                                                                           \
    FOR_EACH_SPACE(LOAD_VECTOR, vload_half##N, N, N)                                               \
    FOR_EACH_SPACE(LOAD_VECTOR, vloada_half##N, N, ALIGNED_STRIDE(N))

FOR_EACH_SPACE(LOAD_SCALAR, vload_half)
FOR_EACH_VECTOR_WIDTH(LOADS, )

#define STORE_SCALAR(space, name, T, rounding)                                                     \
    BUILTIN void name(T data, size_t offset, space half *p)                                        \
    {                                                                                              \
        ((space ushort *)p)[offset] = half_from_##T(data, rounding);                               \
    }
#define STORE_VECTOR(space, name, T, rounding, N, stride)                                          \
    BUILTIN void name(T##N data, size_t offset, space half *p)                                     \
    {                                                                                              \
        FOR_EACH_LANE(i, N)                                                                        \
        ((space ushort *)p)[offset * (stride) + i] = half_from_##T(data[i], rounding);             \
    }
#define STORE_VECTORS(N, T, suffix, rounding)                                                      \
    FOR_EACH_WRITABLE_SPACE(STORE_VECTOR, vstore_half##N##suffix, T, rounding, N, N)               \
    FOR_EACH_WRITABLE_SPACE(STORE_VECTOR, vstorea_half##N##suffix, T, rounding, N, ALIGNED_STRIDE(N))
#define STORES_OF(T, suffix, rounding)                                                             \
    FOR_EACH_WRITABLE_SPACE(STORE_SCALAR, vstore_half##suffix, T, rounding)                        \
    FOR_EACH_VECTOR_WIDTH(STORE_VECTORS, T, suffix, rounding)
#define STORES(suffix, rounding)                                                                   \
    STORES_OF(float, suffix, rounding) STORES_OF(double, suffix, rounding)

STORES(, TO_NEAREST)
STORES(_rte, TO_NEAREST)
STORES(_rtz, TO_ZERO)
STORES(_rtp, UPWARD)
STORES(_rtn, DOWNWARD)
