// The coefficients behind the estimates of area, delay and energy. See docs/estimates.md.
#pragma once

#include "support/error.h"

// What the terms of a meaning are built from.
typedef enum Operator {
    OPERATOR_LOGIC,
    OPERATOR_ADDER,
    OPERATOR_EQUALITY,
    OPERATOR_SELECTOR,
    OPERATOR_SHIFTER,
    OPERATOR_LEADING_ZEROS,
    OPERATOR_POPULATION,
    OPERATOR_MULTIPLIER,
    OPERATOR_DIVIDER,
    OPERATOR_FLOAT_ADDER,
    OPERATOR_FLOAT_MULTIPLIER,
    OPERATOR_FLOAT_DIVIDER,
    OPERATOR_FLOAT_CONVERTER,
    OPERATOR_COUNT
} Operator;

// In NAND2 gates.
typedef struct AreaCoefficients {
    double operators[OPERATOR_COUNT]; // for each unit of their size: see circuit.c
    double steering;                  // for each bit of each meaning that a unit has
    double flip_flop;
    double choice;                              // for each bit that a multiplexer takes in
    double register_bit, read_port, write_port; // for each bit of a file
    double bypass;                              // for each bit that a read port takes in
    double aligner;                             // for each bit and level of a load or store unit
    double decoder;                             // for each form
    double address_unit, sequencer, loop_counter;
} AreaCoefficients;

// In picoseconds.
typedef struct DelayCoefficients {
    double operators[OPERATOR_COUNT]; // for each level: see circuit.c
    double carry_save;                // what one more addend costs a sum or a product
    double cycle;                     // the longest path that has latency 1
} DelayCoefficients;

// In picojoules. energy.ini says of what.
typedef struct EnergyCoefficients {
    double gate, register_access, fetched_byte, memory_byte, dram_byte, gate_leakage;
} EnergyCoefficients;

typedef struct Technology {
    AreaCoefficients area;
    DelayCoefficients delay;
    EnergyCoefficients energy;
} Technology;

Technology technology_default(void);

// The default with the keys of a file over it, unless `path` is NULL.
bool technology_load(const char *path, Technology *technology, Error *error);

// The same from a file's text; `origin` names it in errors.
bool technology_parse(const char *origin, const char *text, Technology *technology, Error *error);
