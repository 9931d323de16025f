// libclc's mul24 first cuts its operands to 24 bits. Wider ones are implementation-defined, and
// the core multiplies 32 bits as fast.
#include "pipeline/builtins/opencl/overloads.h"

#define MULTIPLY_24(N, T)                                                                          \
    BUILTIN T##N mul24(T##N a, T##N b)                                                             \
    {                                                                                              \
        return as_##T##N(as_uint##N(a) * as_uint##N(b));                                           \
    }                                                                                              \
    BUILTIN T##N mad24(T##N a, T##N b, T##N c)                                                     \
    {                                                                                              \
        return as_##T##N(as_uint##N(a) * as_uint##N(b) + as_uint##N(c));                           \
    }

FOR_EACH_WIDTH(MULTIPLY_24, int)
FOR_EACH_WIDTH(MULTIPLY_24, uint)
