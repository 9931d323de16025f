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

// The solver fails at two multipliers whose inputs are equal but built differently. So while
// `merges_left`, a term that agrees with a kept word on all samples is proved equal to it, and then
// takes its wires. This is known as SAT sweeping.
typedef struct Blaster {
    Netlist circuit;
    ARRAY(Quotient) quotients;
    bool keeps_factors; // whole, where a product is otherwise multiplied out over their parts
    bool keeps_words;
    ARRAY(Wires) words; // extended to 64 bits
    int merges_left;
    int conflicts;
    Wire ignored; // where it is true, merged words need not be equal
} Blaster;

void blaster_free(Blaster *blaster);

Wires wires_constant(uint64_t value, int width);

// The low 32 bits of the result, for sources of 32 bits.
Wires blast_meaning(Blaster *blaster, const Meaning *meaning, const Wires sources[MEANING_SOURCES]);

Wire wires_any(Netlist *circuit, const Wires *wires); // whether they are not zero
