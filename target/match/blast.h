// Turns the integer terms of a meaning into a circuit.
#pragma once

#include "isa/operations/meaning.h"
#include "target/match/wire_sums.h"

// A quotient is not worked out: it is new inputs, the same ones for the same operands.
typedef struct Quotient {
    bool is_signed;
    Wires dividend;
    Wires divisor;
    Wires result;
} Quotient;

typedef struct Blaster {
    Circuit circuit;
    ARRAY(Quotient) quotients;
} Blaster;

void blaster_free(Blaster *blaster);

Wires wires_constant(uint64_t value, int width);

// The low 32 bits of the result, for sources of 32 bits.
Wires blast_meaning(Blaster *blaster, const Meaning *meaning, const Wires sources[MEANING_SOURCES]);

Wire wires_any(Circuit *circuit, const Wires *wires); // whether they are not zero
