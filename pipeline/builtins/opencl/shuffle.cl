// Through a private array. A constant mask still folds to a plain shuffle, and a computed one costs a
// load for each lane, where libclc's costs a comparison for each pair of lanes.
#include "pipeline/builtins/opencl/overloads.h"

#define SHUFFLES(M, N, T, Index)                                                                   \
    BUILTIN T##M shuffle(T##N x, Index##M mask)                                                    \
    {                                                                                              \
        T from[N];                                                                                 \
        T##M result;                                                                               \
        FOR_EACH_LANE(i, N) from[i] = x[i];                                                        \
        FOR_EACH_LANE(i, M) result[i] = from[(uint)mask[i] % N];                                   \
        return result;                                                                             \
    }                                                                                              \
    BUILTIN T##M shuffle2(T##N x, T##N y, Index##M mask)                                           \
    {                                                                                              \
        T from[2 * N];                                                                             \
        T##M result;                                                                               \
        FOR_EACH_LANE(i, N) from[i] = x[i], from[N + i] = y[i];                                    \
        FOR_EACH_LANE(i, M) result[i] = from[(uint)mask[i] % (2 * N)];                             \
        return result;                                                                             \
    }
#define FROM_WIDTH(...)                                                                            \
    SHUFFLES(2, __VA_ARGS__) SHUFFLES(4, __VA_ARGS__) SHUFFLES(8, __VA_ARGS__)                     \
    SHUFFLES(16, __VA_ARGS__)
// From two or four lanes there are few comparisons, so those stay libclc's.
#define OF_TYPE(T, Index) FROM_WIDTH(8, T, Index) FROM_WIDTH(16, T, Index)

OF_TYPE(char, uchar)
OF_TYPE(uchar, uchar)
OF_TYPE(short, ushort)
OF_TYPE(ushort, ushort)
OF_TYPE(int, uint)
OF_TYPE(uint, uint)
OF_TYPE(float, uint)
OF_TYPE(long, ulong)
OF_TYPE(ulong, ulong)
OF_TYPE(double, ulong)
