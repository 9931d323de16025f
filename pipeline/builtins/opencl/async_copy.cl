// Asynchronous copies. A group's first work-item does the whole copy at once, and waiting for it is
// a barrier.
#include "pipeline/builtins/opencl/overloads.h"

static bool is_first_item(void)
{
    return (get_local_id(0) | get_local_id(1) | get_local_id(2)) == 0;
}

#define COPY(T, to_space, from_space, to_stride, from_stride)                                      \
    BUILTIN event_t async_work_group_strided_copy(to_space T *to, const from_space T *from,        \
                                                  size_t count, size_t stride, event_t event)      \
    {                                                                                              \
        if (is_first_item())                                                                       \
            for (size_t i = 0; i < count; i++)                                                     \
                to[i * (to_stride)] = from[i * (from_stride)];                                     \
        return event;                                                                              \
    }                                                                                              \
    BUILTIN event_t async_work_group_copy(to_space T *to, const from_space T *from, size_t count,  \
                                          event_t event)                                           \
    {                                                                                              \
        if (is_first_item())                                                                       \
            __builtin_memcpy(to, from, count * sizeof(T));                                         \
        return event;                                                                              \
    }
#define COPIES(N, T) COPY(T##N, local, global, 1, stride) COPY(T##N, global, local, stride, 1)
#define OF_TYPE(T, unused) FOR_EACH_WIDTH(COPIES, T)
FOR_EACH_ELEMENT_TYPE(OF_TYPE, )

BUILTIN void wait_group_events(int count, event_t *events)
{
    (void)count, (void)events;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}
