// An estimate of a machine's area, from its table of operations and its shape. The core that it
// assumes is that of synthesis/datapath.v. See docs/estimates.md.
#pragma once

#include "isa/area/technology.h"
#include "isa/machine/operations.h"

typedef enum AreaPart {
    AREA_REGISTERS,
    AREA_VECTOR_REGISTERS,
    AREA_BYPASSES,
    AREA_PIPELINE, // the flip-flops that hold operands and results
    AREA_DECODE,
    AREA_CLUSTERS, // the ways between them
    AREA_OPTIONS,  // their mechanisms; their operations count with the units
    AREA_OWN_OPERATIONS,
    AREA_FIRST_UNIT,
    AREA_PART_COUNT = AREA_FIRST_UNIT + MAX_UNITS
} AreaPart;

typedef struct CoreArea {
    double gates[AREA_PART_COUNT];
} CoreArea;

CoreArea core_area(const Machine *machine, const Technology *technology);

// "registers", or a unit's name. Only for a part that has gates.
const char *area_part_name(const Machine *machine, AreaPart part);

// 1, or the cores of a manycore with its master.
int machine_core_count(const Machine *machine);

// The figure `area`: all the machine's cores, in thousands of gates.
double machine_area(const Machine *machine, const Technology *technology);

// Of a file of 32-bit registers.
double register_file_gates(const Technology *technology, int registers, int read_ports,
                           int write_ports);

// The logic that one operation of this form switches, in all its lanes.
double form_switched_gates(const Machine *machine, const OperationForm *form,
                           const Technology *technology);

// Warns of each operation of the machine file's own whose logic is too deep for its latency.
void machine_warn_of_deep_operations(const Machine *machine, const Technology *technology);
