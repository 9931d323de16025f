// cl_khr_integer_dot_product. Four products of bytes cannot overflow, so only the accumulator's
// addition saturates.
#include "pipeline/builtins/opencl/overloads.h"

#define DOT(Result, Left, Right, signs)                                                            \
    BUILTIN Result dot(Left##4 a, Right##4 b)                                                      \
    {                                                                                              \
        return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;                                      \
    }                                                                                              \
    BUILTIN Result dot_acc_sat(Left##4 a, Right##4 b, Result sum)                                  \
    {                                                                                              \
        return add_sat(dot(a, b), sum);                                                            \
    }                                                                                              \
    BUILTIN Result dot_4x8packed_##signs##_##Result(uint a, uint b)                                \
    {                                                                                              \
        return dot(as_##Left##4(a), as_##Right##4(b));                                             \
    }                                                                                              \
    BUILTIN Result dot_acc_sat_4x8packed_##signs##_##Result(uint a, uint b, Result sum)            \
    {                                                                                              \
        return dot_acc_sat(as_##Left##4(a), as_##Right##4(b), sum);                                \
    }

DOT(uint, uchar, uchar, uu)
DOT(int, char, char, ss)
DOT(int, uchar, char, us)
DOT(int, char, uchar, su)
