// One core sees its own accesses in order, and has no cache to warm.
#include "pipeline/builtins/opencl/overloads.h"

#pragma clang diagnostic ignored "-Wunused-parameter"

BUILTIN void mem_fence(cl_mem_fence_flags flags) {}
BUILTIN void read_mem_fence(cl_mem_fence_flags flags) {}
BUILTIN void write_mem_fence(cl_mem_fence_flags flags) {}

#define PREFETCH(N, T)                                                                             \
    BUILTIN void prefetch(const global T##N *p, size_t count) {}
#define OF_TYPE(T, unused) FOR_EACH_WIDTH(PREFETCH, T)
FOR_EACH_ELEMENT_TYPE(OF_TYPE, )
