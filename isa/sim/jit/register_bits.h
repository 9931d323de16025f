// A set of the core's registers, by operand_register_index.
#pragma once

#include "isa/decode/operation.h"

enum { REGISTER_BITS_PARTS = REGISTER_INDEXES / 64 };

typedef struct RegisterBits {
    uint64_t parts[REGISTER_BITS_PARTS];
} RegisterBits;

#define NO_REGISTERS ((RegisterBits){{0}})
#define ALL_REGISTERS register_bits_all()

static inline RegisterBits register_bits_all(void)
{
    RegisterBits all;
    for (int part = 0; part < REGISTER_BITS_PARTS; part++)
        all.parts[part] = UINT64_MAX;
    return all;
}

static inline bool register_bits_hold(RegisterBits set, int index)
{
    return set.parts[index / 64] >> index % 64 & 1;
}

// Adds nothing unless the operand is a register.
static inline void register_bits_add(RegisterBits *set, Operand operand)
{
    const int index = operand_is_register(operand) ? operand_register_index(operand) : 0;
    set->parts[index / 64] |= (uint64_t)operand_is_register(operand) << index % 64;
}

static inline RegisterBits register_bits_union(RegisterBits left, RegisterBits right)
{
    for (int part = 0; part < REGISTER_BITS_PARTS; part++)
        left.parts[part] |= right.parts[part];
    return left;
}

static inline RegisterBits register_bits_common(RegisterBits left, RegisterBits right)
{
    for (int part = 0; part < REGISTER_BITS_PARTS; part++)
        left.parts[part] &= right.parts[part];
    return left;
}

static inline RegisterBits register_bits_without(RegisterBits left, RegisterBits right)
{
    for (int part = 0; part < REGISTER_BITS_PARTS; part++)
        left.parts[part] &= ~right.parts[part];
    return left;
}
