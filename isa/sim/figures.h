// What a run counts. See docs/simulator.md.
#pragma once

#include "isa/machine/operations.h"

C_LINKAGE_BEGIN

typedef struct MemoryFigures {
    uint64_t accesses; // load and store operations that use it
    uint64_t stalls;
    uint64_t bytes_read; // from the memory itself: whole rows, or whole cache lines
    uint64_t bytes_written;
    uint64_t cache_hits; // in lines
    uint64_t cache_misses;
} MemoryFigures;

typedef struct SimFigures {
    uint64_t cycles; // words + branch_stalls + memory_stalls
    uint64_t words;
    uint64_t ops;
    uint64_t slot_ops[MAX_SLOTS];
    uint64_t unit_ops[MAX_UNITS];
    uint64_t mnemonic_ops[MAX_MNEMONICS]; // by their index in the machine's table
    uint64_t vector_ops;
    uint64_t taken_branches;
    uint64_t branch_stalls;
    uint64_t memory_stalls;
    uint64_t fetched_bytes;     // with the `nop`s that are stored
    uint64_t accessed_bytes;    // by loads and stores, in active lanes or not
    uint64_t register_accesses; // reads and writes
    uint64_t vector_register_accesses;
    uint64_t masked_lanes;                // the lanes of all masked vector accesses,
    uint64_t active_lanes;                // and how many of them were on
    MemoryFigures memories[MAX_MEMORIES]; // not kept for a range of the code
} SimFigures;

void sim_figures_add(SimFigures *sum, const SimFigures *part);
void sim_figures_subtract(SimFigures *total, const SimFigures *part);

// The cycles themselves, but on a manycore the sum over its cores.
static inline uint64_t sim_figures_core_cycles(const SimFigures *figures)
{
    return figures->words + figures->branch_stalls + figures->memory_stalls;
}

// ops / (slots x words), or 0 if nothing ran.
double sim_figures_occupancy(const SimFigures *figures, const Machine *machine);

C_LINKAGE_END
