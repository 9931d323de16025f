// The logic that one operation needs, worked out from the terms of its meaning.
#pragma once

#include "isa/area/technology.h"
#include "isa/operations/meaning.h"

typedef struct Circuit {
    double sizes[OPERATOR_COUNT]; // in the units of the technology's coefficients
    double delay_ps;              // along its longest path
} Circuit;

Circuit circuit_of(const Meaning *meaning, const Technology *technology);

// Grows `shared` until it has as much of each operator as `circuit` has.
void circuit_share(Circuit *shared, const Circuit *circuit);

double circuit_gates(const Circuit *circuit, const Technology *technology);

// The least latency that its longest path allows.
int circuit_latency(const Circuit *circuit, const Technology *technology);
