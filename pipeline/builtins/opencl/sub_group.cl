// Sub-groups: their sizes and ids, and the functions that move and combine values. A sub-group is a
// run of linear local ids, and only a group's last one may be short.
#include "pipeline/builtins/opencl/combine.h"
#include "pipeline/builtins/opencl/exchange.h"

BUILTIN uint get_max_sub_group_size(void)
{
    return whole_sub_group_size();
}

BUILTIN uint get_sub_group_id(void)
{
    return get_local_linear_id() / whole_sub_group_size();
}

BUILTIN uint get_sub_group_local_id(void)
{
    return get_local_linear_id() % whole_sub_group_size();
}

BUILTIN uint get_sub_group_size(void)
{
    const uint size = whole_sub_group_size();
    const uint last = group_items() % size;
    return last != 0 && get_sub_group_id() == group_items() / size ? last : size;
}

static uint sub_groups_in(uint items)
{
    return (items + whole_sub_group_size() - 1) / whole_sub_group_size();
}

BUILTIN uint get_num_sub_groups(void)
{
    return sub_groups_in(group_items());
}

BUILTIN uint get_enqueued_num_sub_groups(void)
{
    return sub_groups_in(get_enqueued_local_size(0) * get_enqueued_local_size(1) *
                         get_enqueued_local_size(2));
}

BUILTIN void sub_group_barrier(cl_mem_fence_flags flags)
{
    (void)flags;
    order_lanes();
}

BUILTIN void sub_group_barrier(cl_mem_fence_flags flags, memory_scope scope)
{
    (void)flags, (void)scope;
    order_lanes();
}

#define SHUFFLE(T, name, exchange, operand)                                                        \
    BUILTIN T name(T x, uint lane)                                                                 \
    {                                                                                              \
        return exchange(x, operand, (T)0);                                                         \
    }
#define BY_COMPONENT(N, T, name)                                                                   \
    BUILTIN T##N name(T##N x, uint lane)                                                           \
    {                                                                                              \
        FOR_EACH_LANE(i, N) x[i] = read_lane(x[i], lane, (T)0);                                    \
        return x;                                                                                  \
    }
#define BROADCAST(T, name)                                                                         \
    SHUFFLE(T, name, read_lane, lane) FOR_EACH_VECTOR_WIDTH(BY_COMPONENT, T, name)
#define SHUFFLES(T, unused)                                                                        \
    BROADCAST(T, sub_group_broadcast)                                                              \
    BROADCAST(T, sub_group_non_uniform_broadcast)                                                  \
    SHUFFLE(T, sub_group_shuffle, read_lane, lane)                                                 \
    SHUFFLE(T, sub_group_shuffle_xor, xor_lane, lane)                                              \
    SHUFFLE(T, sub_group_shuffle_down, shift_lane, lane)                                           \
    SHUFFLE(T, sub_group_shuffle_up, shift_lane, -lane)
FOR_EACH_ELEMENT_TYPE(SHUFFLES, )

// Written out, so that each distance is a constant whether or not loops are unrolled.
#define STEP(T, operation, exchange, sign, distance, neutral)                                      \
    if (whole_sub_group_size() > (distance)) {                                                     \
        const T other = exchange(x, sign distance, (T)(neutral));                                  \
        x = (T)COMBINE_##operation(other, x);                                                      \
    }
#define STEPS(T, operation, exchange, sign, neutral)                                               \
    STEP(T, operation, exchange, sign, 1, neutral)                                                 \
    STEP(T, operation, exchange, sign, 2, neutral)                                                 \
    STEP(T, operation, exchange, sign, 4, neutral)                                                 \
    STEP(T, operation, exchange, sign, 8, neutral)                                                 \
    STEP(T, operation, exchange, sign, 16, neutral)                                                \
    STEP(T, operation, exchange, sign, 32, neutral)

// A reduction is a butterfly. In a short sub-group only the first lane gets all the values, and
// reading that one also tells the vectorizer that the result is the same in all. The scans are
// Hillis and Steele's.
#define COLLECTIVES(T, operation, neutral, empty)                                                  \
    BUILTIN T sub_group_reduce_##operation(T x)                                                    \
    {                                                                                              \
        STEPS(T, operation, xor_lane, +, neutral)                                                  \
        return read_lane(x, 0, (T)(neutral));                                                      \
    }                                                                                              \
    BUILTIN T sub_group_scan_inclusive_##operation(T x)                                            \
    {                                                                                              \
        STEPS(T, operation, shift_lane, -, neutral)                                                \
        return x;                                                                                  \
    }                                                                                              \
    BUILTIN T sub_group_scan_exclusive_##operation(T x)                                            \
    {                                                                                              \
        return shift_lane(sub_group_scan_inclusive_##operation(x), -1, (T)(empty));                \
    }
FOR_EACH_NARROW_OPERATION(COLLECTIVES)
FOR_EACH_WIDE_OPERATION(COLLECTIVES)
