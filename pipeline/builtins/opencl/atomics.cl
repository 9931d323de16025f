// The atomics of 64 bits, which libclc lacks. Its increments and decrements wrap at a limit, which
// costs a test, and keeps the lanes' updates from being merged.
#include "pipeline/builtins/opencl/overloads.h"

#define UPDATE(space, T, name, operation)                                                          \
    BUILTIN T atom_##name(volatile space T *p, T value)                                            \
    {                                                                                              \
        return __atomic_##operation((space T *)p, value, __ATOMIC_RELAXED);                        \
    }
#define STEP(space, T, name, change)                                                               \
    BUILTIN T atom_##name(volatile space T *p)                                                     \
    {                                                                                              \
        return atom_add(p, (T)(change));                                                           \
    }
#define ATOMICS(space, T)                                                                          \
    UPDATE(space, T, add, fetch_add)                                                               \
    UPDATE(space, T, sub, fetch_sub)                                                               \
    UPDATE(space, T, and, fetch_and)                                                               \
    UPDATE(space, T, or, fetch_or)                                                                 \
    UPDATE(space, T, xor, fetch_xor)                                                               \
    UPDATE(space, T, min, fetch_min)                                                               \
    UPDATE(space, T, max, fetch_max)                                                               \
    UPDATE(space, T, xchg, exchange_n)                                                             \
    STEP(space, T, inc, 1)                                                                         \
    STEP(space, T, dec, -1)                                                                        \
    BUILTIN T atom_cmpxchg(volatile space T *p, T expected, T value)                               \
    {                                                                                              \
        __atomic_compare_exchange_n((space T *)p, &expected, value, false, __ATOMIC_RELAXED,       \
                                    __ATOMIC_RELAXED);                                             \
        return expected;                                                                           \
    }

ATOMICS(global, long)
ATOMICS(global, ulong)
ATOMICS(local, long)
ATOMICS(local, ulong)

#define WORD_STEP(space, T, name, change)                                                          \
    BUILTIN T name(volatile space T *p)                                                            \
    {                                                                                              \
        return __atomic_fetch_add((space T *)p, (T)(change), __ATOMIC_RELAXED);                    \
    }
#define WORD_STEPS(space, T)                                                                       \
    WORD_STEP(space, T, atomic_inc, 1)                                                             \
    WORD_STEP(space, T, atom_inc, 1)                                                               \
    WORD_STEP(space, T, atomic_dec, -1)                                                            \
    WORD_STEP(space, T, atom_dec, -1)

WORD_STEPS(global, int)
WORD_STEPS(global, uint)
WORD_STEPS(local, int)
WORD_STEPS(local, uint)
