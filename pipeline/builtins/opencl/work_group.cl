// The work-group collective functions. Each work-item leaves its value in local memory, and between
// two barriers the first combines them all. One core gains nothing from a tree, and the order of a
// float's operations is then the same on every machine.
//
// Each may follow another at once: before its first barrier, a work-item writes only its own place.
#include "pipeline/builtins/opencl/combine.h"
#include "pipeline/builtins/opencl/overloads.h"
#include "pipeline/builtins/opencl/primitives.h"

#define SCRATCH(T) ((local T *)(sizeof(T) == sizeof(uint) ? scratch_32() : scratch_64()))

static bool is_first_item(void)
{
    return get_local_id(0) == 0 && get_local_id(1) == 0 && get_local_id(2) == 0;
}

// Four partial results, which lanes can hold and which do not wait for each other.
#define REDUCE(T, operation, neutral)                                                              \
    BUILTIN T work_group_reduce_##operation(T x)                                                   \
    {                                                                                              \
        local T *values = SCRATCH(T);                                                              \
        const uint count = group_items();                                                          \
        values[get_local_linear_id()] = x;                                                         \
        barrier(CLK_LOCAL_MEM_FENCE);                                                              \
        if (is_first_item()) {                                                                     \
            T result = neutral;                                                                    \
            if (count >= 4) {                                                                      \
                T##4 parts = vload4(0, values);                                                    \
                for (uint i = 1; i < count / 4; i++)                                               \
                    parts = COMBINE_##operation(parts, vload4(i, values));                         \
                result = COMBINE_##operation(COMBINE_##operation(parts.x, parts.z),                \
                                             COMBINE_##operation(parts.y, parts.w));               \
            }                                                                                      \
            for (uint i = count & ~3u; i < count; i++)                                             \
                result = COMBINE_##operation(result, values[i]);                                   \
            values[count] = result;                                                                \
        }                                                                                          \
        barrier(CLK_LOCAL_MEM_FENCE);                                                              \
        return values[count];                                                                      \
    }

#define SCAN(T, operation, kind, first, stored)                                                    \
    BUILTIN T work_group_scan_##kind##_##operation(T x)                                            \
    {                                                                                              \
        local T *values = SCRATCH(T);                                                              \
        values[get_local_linear_id()] = x;                                                         \
        barrier(CLK_LOCAL_MEM_FENCE);                                                              \
        if (is_first_item()) {                                                                     \
            T before = first;                                                                      \
            for (uint i = 0; i < group_items(); i++) {                                             \
                const T after = COMBINE_##operation(before, values[i]);                            \
                values[i] = stored;                                                                \
                before = after;                                                                    \
            }                                                                                      \
        }                                                                                          \
        barrier(CLK_LOCAL_MEM_FENCE);                                                              \
        return values[get_local_linear_id()];                                                      \
    }

#define COLLECTIVES(T, operation, neutral, empty)                                                  \
    REDUCE(T, operation, neutral)                                                                  \
    SCAN(T, operation, inclusive, neutral, after)                                                  \
    SCAN(T, operation, exclusive, empty, before)
FOR_EACH_WIDE_OPERATION(COLLECTIVES)

#define BROADCAST(T)                                                                               \
    BUILTIN T work_group_broadcast(T value, size_t x, size_t y, size_t z)                          \
    {                                                                                              \
        local T *values = SCRATCH(T);                                                              \
        const size_t source = (z * get_local_size(1) + y) * get_local_size(0) + x;                 \
        if (get_local_id(0) == x && get_local_id(1) == y && get_local_id(2) == z)                  \
            values[source] = value;                                                                \
        barrier(CLK_LOCAL_MEM_FENCE);                                                              \
        value = values[source];                                                                    \
        barrier(CLK_LOCAL_MEM_FENCE);                                                              \
        return value;                                                                              \
    }                                                                                              \
    BUILTIN T work_group_broadcast(T value, size_t x, size_t y)                                    \
    {                                                                                              \
        return work_group_broadcast(value, x, y, 0);                                               \
    }                                                                                              \
    BUILTIN T work_group_broadcast(T value, size_t x)                                              \
    {                                                                                              \
        return work_group_broadcast(value, x, 0, 0);                                               \
    }
BROADCAST(int)
BROADCAST(uint)
BROADCAST(long)
BROADCAST(ulong)
BROADCAST(float)
BROADCAST(double)

BUILTIN int work_group_any(int predicate)
{
    return work_group_reduce_max((uint)predicate) != 0;
}

BUILTIN int work_group_all(int predicate)
{
    return work_group_reduce_min((uint)predicate) != 0;
}
