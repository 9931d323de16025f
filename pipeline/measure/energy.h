// An estimate of the energy of a run, or of a part of it, from its counts. See docs/estimates.md.
#pragma once

#include "isa/area/area.h"
#include "isa/sim/figures.h"

typedef enum EnergyPart {
    ENERGY_OPERATIONS,
    ENERGY_REGISTERS,
    ENERGY_FETCH,
    ENERGY_PIPELINE, // decoding, and clocking the flip-flops between stages
    ENERGY_CACHE,
    ENERGY_MEMORIES,
    ENERGY_LEAKAGE,
    ENERGY_PART_COUNT
} EnergyPart;

extern const char *const energy_part_names[ENERGY_PART_COUNT];

typedef struct Energy {
    double picojoules[ENERGY_PART_COUNT];
} Energy;

// What each event of one run costs, in picojoules.
typedef struct EnergyPrices {
    double operations[MAX_MNEMONICS];
    double register_accesses[FILE_VECTOR + 1];
    double fetched_byte, word, core_cycle;
    // Memories are not counted by address, so their energy is spread evenly over the bytes
    // accessed.
    double cache_per_byte, memories_per_byte;
} EnergyPrices;

EnergyPrices energy_prices(const Machine *machine, const Technology *technology,
                           const SimFigures *whole_run);

Energy energy_of(const SimFigures *counts, const EnergyPrices *prices);
