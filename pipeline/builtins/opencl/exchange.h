// The primitives that pass a word between lanes, for every scalar type: `read_lane`, `xor_lane` and
// `shift_lane`.
#pragma once

#include "pipeline/builtins/opencl/overloads.h"
#include "pipeline/builtins/opencl/primitives.h"

#define HELPER static inline __attribute__((overloadable, unused))

#define EXCHANGE_WORD(T, Bits, name)                                                               \
    HELPER T name##_lane(T x, uint operand, T otherwise)                                           \
    {                                                                                              \
        return as_##T((Bits)lane_##name(as_##Bits(x), operand, as_##Bits(otherwise)));             \
    }
#define EXCHANGE_PAIR(T, name)                                                                     \
    HELPER T name##_lane(T x, uint operand, T otherwise)                                           \
    {                                                                                              \
        const uint low = lane_##name(as_ulong(x), operand, as_ulong(otherwise));                   \
        const ulong high = lane_##name(as_ulong(x) >> 32, operand, as_ulong(otherwise) >> 32);     \
        return as_##T(high << 32 | low);                                                           \
    }
#define EXCHANGES(name)                                                                            \
    EXCHANGE_WORD(char, char, name)                                                                \
    EXCHANGE_WORD(uchar, uchar, name)                                                              \
    EXCHANGE_WORD(short, short, name)                                                              \
    EXCHANGE_WORD(ushort, ushort, name)                                                            \
    EXCHANGE_WORD(int, uint, name)                                                                 \
    EXCHANGE_WORD(uint, uint, name)                                                                \
    EXCHANGE_WORD(float, uint, name)                                                               \
    EXCHANGE_PAIR(long, name)                                                                      \
    EXCHANGE_PAIR(ulong, name)                                                                     \
    EXCHANGE_PAIR(double, name)

EXCHANGES(read)
EXCHANGES(xor)
EXCHANGES(shift)
