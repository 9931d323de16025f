// A machine: the slots, lanes, registers and units that the compiler, the schedulers and the
// simulator all follow. It is a plain value, read from a machine file at run time.
#pragma once

#include "isa/machine/memories.h"
#include "isa/machine/platform.h"
#include "support/error.h"

#include <stdint.h>

C_LINKAGE_BEGIN

enum {
    MACHINE_FORMAT_VERSION = 1,
    MACHINE_NAME_SIZE = 64,
    MAX_SLOTS = 8,
    MAX_LANES = 16,
    MAX_REGISTERS = 32, // in each of the two files
    MAX_LATENCY = 64,
    OP_BYTES = 4,
};

typedef enum Unit {
    UNIT_ALU,
    UNIT_MUL,
    UNIT_LOAD,
    UNIT_STORE,
    UNIT_BRANCH,
    UNIT_DIV, // optional
    UNIT_FPU, // optional
    UNIT_COUNT
} Unit;

typedef uint32_t SlotSet; // bit n stands for slot n

typedef struct UnitTiming {
    SlotSet slots; // empty if the machine lacks the unit
    int latency;   // 1 for stores and branches
    int busy;      // words from one issue to this unit in a slot to the next; 1 if it is pipelined
} UnitTiming;

typedef struct Machine {
    char name[MACHINE_NAME_SIZE];
    int slots;
    int lanes;
    int registers;
    int vector_registers; // 0 with one lane
    bool gather;
    int branch_penalty;
    int clock_mhz;
    UnitTiming units[UNIT_COUNT];
    MemorySystem memory;
    Platform platform; // of kind PLATFORM_NONE for a single core
} Machine;

extern const char *const unit_names[UNIT_COUNT + 1]; // NULL-terminated

static inline bool machine_has_unit(const Machine *machine, Unit unit)
{
    return machine->units[unit].slots != 0;
}

static inline bool machine_is_manycore(const Machine *machine)
{
    return machine->platform.kind != PLATFORM_NONE;
}

static inline int machine_word_bytes(const Machine *machine)
{
    return machine->slots * OP_BYTES;
}

static inline int slot_set_size(SlotSet slots)
{
    return __builtin_popcount(slots);
}

// Whether the order of operations can change the cycle count: false on a machine like urisc.
bool machine_needs_scheduling(const Machine *machine);

// Whether code made for one machine is right on the other. Names and stalls do not matter.
bool machine_runs_same_code(const Machine *left, const Machine *right);

C_LINKAGE_END
