// Sums and products in a canonical form: a constant plus a weight for each wire. So x * 3 + y and
// y + x + (x << 1) are one sum and become one circuit. A SAT solver could hardly show that two
// differently built adder trees or multipliers agree.
#pragma once

#include "target/match/circuit.h"

enum { MAX_WIRES = 64 };

// An integer, the lowest bit first.
typedef struct Wires {
    int width;
    Wire bits[MAX_WIRES];
} Wires;

typedef struct WeightedWire {
    Wire wire; // never a complement or a constant
    uint64_t weight;
} WeightedWire;

// Modulo 2^64; only as many low bits count as its term has. A zeroed one is 0.
typedef struct WireSum {
    ARRAY(WeightedWire) parts;
    uint64_t constant;
} WireSum;

void wire_sum_add_wire(WireSum *sum, Wire wire, uint64_t weight);
void wire_sum_add_wires(WireSum *sum, const Wires *wires);
void wire_sum_add(WireSum *sum, const WireSum *other, uint64_t factor);

// Sorts the parts and merges those of one wire, modulo 2^width.
void wire_sum_normalize(WireSum *sum, int width);

// The factors must be normalized.
void wire_sum_add_product(WireSum *sum, Netlist *circuit, const WireSum *left, const WireSum *right,
                          int width);

// The adders for a normalized sum. Its low bits come out the same for any width.
Wires wire_sum_bits(const WireSum *sum, Netlist *circuit, int width);
