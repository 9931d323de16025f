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
} Gate;

typedef struct Circuit {
    ARRAY(Gate) gates;
    GHashTable *known; // the numbers of the gates, by their kind and inputs
} Circuit;

Circuit circuit_create(void);
void circuit_free(Circuit *circuit);

static inline Wire wire_not(Wire wire)
{
    return wire ^ 1;
}

Wire circuit_input(Circuit *circuit);
Wire circuit_and(Circuit *circuit, Wire left, Wire right);
Wire circuit_or(Circuit *circuit, Wire left, Wire right);
Wire circuit_xor(Circuit *circuit, Wire left, Wire right);
Wire circuit_choose(Circuit *circuit, Wire condition, Wire if_true, Wire if_false);

// Whether no inputs make the wire true. False also if the solver runs out of conflicts.
bool circuit_is_never(const Circuit *circuit, Wire wire, int conflicts);
