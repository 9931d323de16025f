// What a generic pointer points into. Clang turns to_global and its relatives into these calls.
#include "pipeline/builtins/opencl/overloads.h"
#include "pipeline/builtins/opencl/primitives.h"

#define TO_SPACE(space, wanted)                                                                    \
    space void *__to_##space(void *pointer);                                                       \
    space void *__to_##space(void *pointer)                                                        \
    {                                                                                              \
        return space_of(pointer) == (wanted) ? (space void *)pointer : 0;                          \
    }
TO_SPACE(global, POINTS_TO_GLOBAL)
TO_SPACE(local, POINTS_TO_LOCAL)
TO_SPACE(private, POINTS_TO_PRIVATE)

BUILTIN cl_mem_fence_flags get_fence(const void *pointer)
{
    return space_of(pointer) == POINTS_TO_LOCAL ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE;
}

BUILTIN cl_mem_fence_flags get_fence(void *pointer)
{
    return get_fence((const void *)pointer);
}
