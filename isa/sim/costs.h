// Where the cycles and slots of a run went, word by word and operation by operation: what a profile
// is made from.
#pragma once

#include "isa/sim/word_runs.h"

typedef enum Cost {
    COST_CYCLES,
    COST_WORDS,
    COST_OPS,
    COST_BRANCH_STALLS,
    COST_MEMORY_STALLS,
    COST_EMPTY_LATENCY, // the three add up to slots x words - ops
    COST_EMPTY_BUSY,
    COST_EMPTY_IDLE,
    COST_VECTOR_OPS,
    COST_COPIES,
    COST_STACK_LOADS,
    COST_STACK_STORES,
    COST_MASKED_LANES,
    COST_ACTIVE_LANES,
    COST_VECTOR_LANES, // these two only if lanes are watched
    COST_IDLE_LANES,
    COST_FIRST_UNIT,
    COST_FIRST_SLOT = COST_FIRST_UNIT + MAX_UNITS,
    COST_COUNT = COST_FIRST_SLOT + MAX_SLOTS
} Cost;

typedef struct CostName {
    char text[UNIT_NAME_SIZE + sizeof "_ops"];
} CostName;

// As in a profile's files: "cycles", "mul_ops", "slot2_ops".
CostName cost_name(const Machine *machine, Cost cost);

typedef struct Costs {
    uint64_t of[COST_COUNT];
} Costs;

// One operation. What belongs to a whole word, such as its cycles, goes with its first operation,
// or with slot 0 if it has none.
typedef struct SlotCosts {
    uint32_t word; // its address
    int slot;
    Costs costs;
    CallArc call; // zeroed unless it is one
} SlotCosts;

typedef ARRAY(SlotCosts) SlotCostsArray;

// By address and slot; if the program marked regions, only inside them, and `marked` says so. If
// calls are followed, each arc comes after them as a further item, with no costs.
SlotCostsArray simulator_costs(Simulator *simulator, bool *marked);

// From each word's address to a uint64_t: how often it was issued, in marked regions or not. The
// table is good until the simulator runs again.
GHashTable *simulator_issues(Simulator *simulator);

void costs_add(Costs *sum, const Costs *part);
