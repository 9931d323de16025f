// What the assembler and the linker agree on. S is the symbol's address, A the addend and P the
// address of the operation or datum being patched.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { ELF_MACHINE_URISC = 0x5552 };

#define MACHINE_SECTION ".slotwise.machine"

typedef enum Relocation {
    RELOCATION_NONE,
    RELOCATION_32,     // S + A, as data
    RELOCATION_REL32,  // S + A - P, as data
    RELOCATION_HIGH,   // the part of S + A that `lui` loads
    RELOCATION_LOW,    // the rest, as a 14-bit immediate or offset
    RELOCATION_BRANCH, // (S + A - P) / 4. A includes the slot's offset, so this is from the word
    RELOCATION_JUMP,   // the same, for `j` and `call`
    RELOCATION_COUNT
} Relocation;

enum { LOW_PART_BITS = 14 };

// Any value is (high_part << 14) + low_part, with a signed low part.
static inline int32_t low_part(uint32_t value)
{
    const uint32_t sign = 1u << (LOW_PART_BITS - 1);
    return (int32_t)((value & (2 * sign - 1)) ^ sign) - (int32_t)sign;
}

static inline uint32_t high_part(uint32_t value)
{
    return (value - (uint32_t)low_part(value)) >> LOW_PART_BITS;
}

static inline bool relocation_is_relative(Relocation relocation)
{
    return relocation == RELOCATION_REL32 || relocation == RELOCATION_BRANCH ||
           relocation == RELOCATION_JUMP;
}

// The bits to OR into the patched 32 bits, for a `value` of S + A, less P if it is relative.
// False if a branch cannot reach that far, or its target is not aligned.
static inline bool relocation_bits(Relocation relocation, uint32_t value, uint32_t *bits)
{
    switch (relocation) {
    case RELOCATION_HIGH:
        *bits = high_part(value) << 5;
        return true;
    case RELOCATION_LOW:
        *bits = (value & 0x3fff) << 10;
        return true;
    case RELOCATION_BRANCH:
    case RELOCATION_JUMP: {
        const uint32_t range = 1u << (relocation == RELOCATION_BRANCH ? 14 : 24);
        *bits = (value >> 2) & (range - 1);
        return value % 4 == 0 && value + 2 * range < 4 * range;
    }
    default:
        *bits = value;
        return true;
    }
}
