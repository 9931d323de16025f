// The registers that rotate together. A ring is named by its first and last register, and holds
// those between them in rising order. It skips the ones that the ABI fixes, and goes on from a
// file's highest register to its lowest: with 32 registers, r30 to r2 is r30, r31, r1, r2.
#pragma once

#include "isa/machine/machine.h"

C_LINKAGE_BEGIN

typedef struct Ring {
    int count; // 0 if nothing rotates
    uint8_t numbers[MAX_SCALAR_REGISTERS];
} Ring;

bool register_may_rotate(RegisterFile file, int number);
int ring_capacity(const Machine *machine, RegisterFile file);

// `first` and `last` must be registers of the machine that may rotate, and `count` at most the
// file's capacity.
Ring ring_of_count(const Machine *machine, RegisterFile file, int first, int count);
Ring ring_between(const Machine *machine, RegisterFile file, int first, int last);

int ring_position(const Ring *ring, int number); // -1 if the register is not in it
// Where one rotation takes the contents of a register, which need not be in the ring.
int ring_successor(const Ring *ring, int number);

C_LINKAGE_END
