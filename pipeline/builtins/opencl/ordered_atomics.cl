// The atomics of OpenCL C 2.0, after those of C11. One core sees all accesses in order, so scopes
// mean nothing, and an order only has to restrain the compiler. Each function is a relaxed access,
// with a fence before it if it releases and one after it if it acquires.
#include "pipeline/builtins/opencl/overloads.h"

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#pragma clang diagnostic ignored "-Wunused-parameter"

#define INLINE static inline __attribute__((always_inline))

INLINE void release(memory_order order)
{
    if (order != memory_order_relaxed && order != memory_order_acquire)
        __atomic_thread_fence(__ATOMIC_RELEASE);
}

INLINE void acquire(memory_order order)
{
    if (order != memory_order_relaxed && order != memory_order_release)
        __atomic_thread_fence(__ATOMIC_ACQUIRE);
}

BUILTIN void atomic_work_item_fence(cl_mem_fence_flags flags, memory_order order,
                                    memory_scope scope)
{
    release(order);
    acquire(order);
}

// What mem_fence and its relatives mean from OpenCL C 2.0 on; builtins.c sends their calls here.
void __slotwise_full_fence(cl_mem_fence_flags flags);
void __slotwise_full_fence(cl_mem_fence_flags flags)
{
    atomic_work_item_fence(flags, memory_order_acq_rel, memory_scope_work_group);
}

#define UNWRAP(...) __VA_ARGS__

// Defines a function's three forms, and is followed by the body of that with an order and no scope.
#define WITH_ORDERS(Result, name, parameters, arguments)                                           \
    BUILTIN Result name##_explicit(UNWRAP parameters, memory_order order);                         \
    BUILTIN Result name##_explicit(UNWRAP parameters, memory_order order, memory_scope scope)      \
    {                                                                                              \
        return name##_explicit(UNWRAP arguments, order);                                           \
    }                                                                                              \
    BUILTIN Result name(UNWRAP parameters)                                                         \
    {                                                                                              \
        return name##_explicit(UNWRAP arguments, memory_order_seq_cst);                            \
    }                                                                                              \
    BUILTIN Result name##_explicit(UNWRAP parameters, memory_order order)

// `Bits` is the integer type as which a T is accessed.
#define UPDATE(space, T, Bits, Operand, name, operation)                                           \
    WITH_ORDERS(T, atomic_##name, (volatile space atomic_##T * p, Operand value), (p, value))      \
    {                                                                                              \
        release(order);                                                                            \
        const Bits old = __atomic_##operation((space Bits *)p, as_##Bits(value), __ATOMIC_RELAXED);\
        acquire(order);                                                                            \
        return as_##T(old);                                                                        \
    }

// It never fails without cause, so the weak one is the strong one.
#define COMPARE_EXCHANGE(expected_space, space, T, Bits, name)                                     \
    BUILTIN bool name##_explicit(volatile space atomic_##T *p, expected_space T *expected,         \
                                 T value, memory_order order, memory_order on_failure)             \
    {                                                                                              \
        Bits seen = as_##Bits(*expected);                                                          \
        release(order);                                                                            \
        const bool stored = __atomic_compare_exchange_n((space Bits *)p, &seen, as_##Bits(value),  \
                                                        false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);\
        acquire(on_failure == memory_order_relaxed ? order : on_failure);                          \
        if (!stored)                                                                               \
            *expected = as_##T(seen);                                                              \
        return stored;                                                                             \
    }                                                                                              \
    BUILTIN bool name##_explicit(volatile space atomic_##T *p, expected_space T *expected,         \
                                 T value, memory_order order, memory_order on_failure,             \
                                 memory_scope scope)                                               \
    {                                                                                              \
        return name##_explicit(p, expected, value, order, on_failure);                             \
    }                                                                                              \
    BUILTIN bool name(volatile space atomic_##T *p, expected_space T *expected, T value)           \
    {                                                                                              \
        return name##_explicit(p, expected, value, memory_order_seq_cst, memory_order_seq_cst);    \
    }
#define COMPARE_EXCHANGES(space, T, Bits, name)                                                    \
    COMPARE_EXCHANGE(generic, space, T, Bits, name)                                                \
    COMPARE_EXCHANGE(global, space, T, Bits, name)                                                 \
    COMPARE_EXCHANGE(local, space, T, Bits, name)

#define ACCESSES(space, T, Bits)                                                                   \
    BUILTIN void atomic_init(volatile space atomic_##T *p, T value)                                \
    {                                                                                              \
        *(space T *)p = value;                                                                     \
    }                                                                                              \
    WITH_ORDERS(T, atomic_load, (volatile space atomic_##T * p), (p))                              \
    {                                                                                              \
        const Bits value = __atomic_load_n((volatile space Bits *)p, __ATOMIC_RELAXED);            \
        acquire(order);                                                                            \
        return as_##T(value);                                                                      \
    }                                                                                              \
    WITH_ORDERS(void, atomic_store, (volatile space atomic_##T * p, T value), (p, value))          \
    {                                                                                              \
        release(order);                                                                            \
        __atomic_store_n((volatile space Bits *)p, as_##Bits(value), __ATOMIC_RELAXED);            \
    }                                                                                              \
    UPDATE(space, T, Bits, T, exchange, exchange_n)                                                \
    COMPARE_EXCHANGES(space, T, Bits, atomic_compare_exchange_strong)                              \
    COMPARE_EXCHANGES(space, T, Bits, atomic_compare_exchange_weak)

#define INTEGER(space, T)                                                                          \
    ACCESSES(space, T, T)                                                                          \
    UPDATE(space, T, T, T, fetch_add, fetch_add)                                                   \
    UPDATE(space, T, T, T, fetch_sub, fetch_sub)                                                   \
    UPDATE(space, T, T, T, fetch_and, fetch_and)                                                   \
    UPDATE(space, T, T, T, fetch_or, fetch_or)                                                     \
    UPDATE(space, T, T, T, fetch_xor, fetch_xor)                                                   \
    UPDATE(space, T, T, T, fetch_min, fetch_min)                                                   \
    UPDATE(space, T, T, T, fetch_max, fetch_max)

// An atomic_uintptr_t also moves by a ptrdiff_t, and an atomic_flag is an atomic_int.
#define ATOMICS_IN(space)                                                                          \
    INTEGER(space, int)                                                                            \
    INTEGER(space, uint)                                                                           \
    INTEGER(space, long)                                                                           \
    INTEGER(space, ulong)                                                                          \
    ACCESSES(space, float, uint)                                                                   \
    ACCESSES(space, double, ulong)                                                                 \
    UPDATE(space, uint, uint, ptrdiff_t, fetch_add, fetch_add)                                     \
    UPDATE(space, uint, uint, ptrdiff_t, fetch_sub, fetch_sub)                                     \
    WITH_ORDERS(bool, atomic_flag_test_and_set, (volatile space atomic_flag * p), (p))             \
    {                                                                                              \
        return atomic_exchange_explicit(p, 1, order);                                              \
    }                                                                                              \
    WITH_ORDERS(void, atomic_flag_clear, (volatile space atomic_flag * p), (p))                    \
    {                                                                                              \
        atomic_store_explicit(p, 0, order);                                                        \
    }

// A private pointer's functions have the same symbols as a generic one's.
ATOMICS_IN(generic)
ATOMICS_IN(global)
ATOMICS_IN(local)
