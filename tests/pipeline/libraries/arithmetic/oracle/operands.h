// Operands for testing arithmetic: edge values, and seeded random ones that favour ties,
// cancellation, overflow and subnormals.
#pragma once

#include <stdint.h>

typedef enum Kind { KIND_I32, KIND_I64, KIND_F16, KIND_F32, KIND_F64, KIND_COUNT } Kind;

typedef struct Operands {
    uint64_t a, b, c; // the bits, extended with zeros
} Operands;

typedef struct Generator {
    uint64_t state;
} Generator;

int kind_bits(Kind kind);

// Every combination of three edge values has a number below operands_edge_count.
int operands_edge_count(void);
Operands operands_edge(Kind kind, int number);

// How many seeded operands a test takes: SLOTWISE_OPERANDS, or half a million.
long operands_random_count(void);
Operands operands_random(Kind kind, Generator *generator);
// Floating-point numbers and zeros that are far from the ends of their range.
Operands operands_moderate(Kind kind, Generator *generator);
