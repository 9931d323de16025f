// The work-item functions and barriers of OpenCL C 2.0 that follow from the earlier ones.
#include "pipeline/builtins/opencl/overloads.h"

BUILTIN size_t get_local_linear_id(void)
{
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
           get_local_id(0);
}

static size_t place_in_range(uint dimension)
{
    return get_global_id(dimension) - get_global_offset(dimension);
}

BUILTIN size_t get_global_linear_id(void)
{
    return (place_in_range(2) * get_global_size(1) + place_in_range(1)) * get_global_size(0) +
           place_in_range(0);
}

BUILTIN void work_group_barrier(cl_mem_fence_flags flags)
{
    barrier(flags);
}

BUILTIN void work_group_barrier(cl_mem_fence_flags flags, memory_scope scope)
{
    (void)scope;
    barrier(flags);
}
