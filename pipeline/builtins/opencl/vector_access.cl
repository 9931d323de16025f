// vloadN and vstoreN.
#include "pipeline/builtins/opencl/overloads.h"

#define ELEMENT_ALIGNED(N, T) typedef T##N __attribute__((aligned(sizeof(T)))) Vector

// A vector of three takes the room of four, so it goes element by element.
#define LOAD(space, N, T)                                                                          \
    BUILTIN T##N vload##N(size_t offset, const space T *p)                                         \
    {                                                                                              \
        ELEMENT_ALIGNED(N, T);                                                                     \
        p += offset * N;                                                                           \
        if (N != 3)                                                                                \
            return *(const space Vector *)p;                                                       \
        T##N result = 0;                                                                           \
        FOR_EACH_LANE(i, 3) result[i] = p[i];                                                      \
        return result;                                                                             \
    }

#define STORE(space, N, T)                                                                         \
    BUILTIN void vstore##N(T##N data, size_t offset, space T *p)                                   \
    {                                                                                              \
        ELEMENT_ALIGNED(N, T);                                                                     \
        p += offset * N;                                                                           \
        if (N != 3)                                                                                \
            *(space Vector *)p = data;                                                             \
        else                                                                                       \
            FOR_EACH_LANE(i, 3) p[i] = data[i];                                                    \
    }

#define OF_WIDTH(N, T) FOR_EACH_SPACE(LOAD, N, T) FOR_EACH_WRITABLE_SPACE(STORE, N, T)
#define OF_TYPE(T, unused) FOR_EACH_VECTOR_WIDTH(OF_WIDTH, T)
FOR_EACH_ELEMENT_TYPE(OF_TYPE, )
