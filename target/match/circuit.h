// A Boolean circuit of `and` and `xor` gates, in which equal gates are one gate. Two computations
// that are built alike thus end in the same wire, and only the others need the SAT solver.
#pragma once

#include "support/array.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef uint32_t Wire; // twice a gate's number, plus 1 for its complement
enum { WIRE_FALSE, WIRE_TRUE };

typedef enum GateKind { GATE_INPUT, GATE_AND, GATE_XOR } GateKind;

typedef struct Gate {
    GateKind kind;
    Wire left;
    Wire right;
    uint64_t pattern; // its value on each of 64 samples
} Gate;

typedef struct Netlist {
    ARRAY(Gate) gates;
    GHashTable *known; // the numbers of the gates, by their kind and inputs
} Netlist;

Netlist circuit_create(void);
void circuit_free(Netlist *circuit);

static inline Wire wire_not(Wire wire)
{
    return wire ^ 1;
}

static inline uint64_t circuit_pattern(const Netlist *circuit, Wire wire)
{
    return circuit->gates.items[wire / 2].pattern ^ -(uint64_t)(wire & 1);
}

Wire circuit_input(Netlist *circuit, uint64_t pattern);
Wire circuit_and(Netlist *circuit, Wire left, Wire right);
Wire circuit_or(Netlist *circuit, Wire left, Wire right);
Wire circuit_xor(Netlist *circuit, Wire left, Wire right);
Wire circuit_choose(Netlist *circuit, Wire condition, Wire if_true, Wire if_false);

// Whether no inputs make the wire true. False also if the solver runs out of conflicts.
bool circuit_is_never(const Netlist *circuit, Wire wire, int conflicts);
