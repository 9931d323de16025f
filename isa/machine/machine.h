// A machine: the slots, lanes, units, register files and operations that the compiler, the
// schedulers and the simulator all follow. It is a plain value, read from a machine file at run
// time.
#pragma once

#include "isa/machine/memories.h"
#include "isa/machine/platform.h"
#include "support/error.h"

#include <stdint.h>

C_LINKAGE_BEGIN

// The MAX_ limits size arrays. How much a machine has is in its own fields.
enum {
    MACHINE_FORMAT_VERSION = 1,
    MACHINE_NAME_SIZE = 64,
    UNIT_NAME_SIZE = 24,
    MAX_SLOTS = 8,
    MAX_LANES = 32,
    MAX_SCALAR_REGISTERS = 128,
    MAX_VECTOR_REGISTERS = 64,
    MAX_LATENCY = 64,
    MAX_OP_BYTES = 8,
    MAX_CLUSTERS = 4,
    MAX_HARDWARE_LOOPS = 4,
};

enum {
    NARROW_OP_BYTES = 4,   // the size of an operation in the narrowest encoding,
    NARROW_REGISTERS = 32, // and how many registers of each file that can name
    CODE_ALIGNMENT = 4,    // in any encoding, words start at and branches count in these bytes
};

// An index into a machine's units. The built-in operations need the ones named here, which every
// machine lists first, even if it has them in no slot.
typedef enum Unit {
    UNIT_ALU,
    UNIT_MUL,
    UNIT_LOAD,
    UNIT_STORE,
    UNIT_BRANCH,
    UNIT_DIV,  // optional
    UNIT_FPU,  // optional
    UNIT_COPY, // between clusters
    BUILTIN_UNITS,
    MAX_UNITS = 16,
    UNIT_NONE = MAX_UNITS, // that of `nop`
} Unit;

// An index into a machine's register files, of which these two come first.
typedef enum RegisterFile {
    FILE_SCALAR,
    FILE_VECTOR, // it has no registers on a machine with one lane
    MAX_REGISTER_FILES = 8,
    FILE_NONE = MAX_REGISTER_FILES,
} RegisterFile;

typedef uint32_t SlotSet; // bit n stands for slot n

typedef struct UnitTiming {
    SlotSet slots; // empty if the machine lacks the unit
    int latency;   // 1 for stores and branches
    int busy;      // words from one issue to this unit in a slot to the next; 1 if it is pipelined
} UnitTiming;

typedef struct RegisterFileShape {
    const char *name; // as in graph files: "scalar" or "vector"
    char prefix;      // of its registers in assembly
    int registers;
    int lanes; // of 32 bits, in each register
} RegisterFileShape;

typedef struct OperationTable OperationTable; // see operations.h

typedef struct Machine {
    char name[MACHINE_NAME_SIZE];
    int slots;
    int lanes;
    int registers;
    int vector_registers; // 0 with one lane
    int clusters;
    int hardware_loops; // how deeply they nest
    bool gather;
    bool mac;
    bool saturate;
    bool packed;
    bool post_increment;
    bool predication;
    bool speculative_loads;
    bool rotating_registers;
    bool stop_bits;
    int branch_penalty;
    int clock_mhz;
    int op_bytes; // the size of one encoded operation
    int unit_count;
    UnitTiming units[MAX_UNITS]; // those from unit_count on are in no slot
    char unit_names[MAX_UNITS][UNIT_NAME_SIZE];
    const OperationTable *operations; // it never changes and is never freed, so copies share it
    MemorySystem memory;
    Platform platform; // of kind PLATFORM_NONE for a single core
} Machine;

// For loops over all units: for (Unit unit = 0; unit < machine_units_end(machine); unit++)
static inline Unit machine_units_end(const Machine *machine)
{
    return (Unit)machine->unit_count;
}

static inline bool machine_has_unit(const Machine *machine, Unit unit)
{
    return machine->units[unit].slots != 0;
}

static inline bool machine_is_manycore(const Machine *machine)
{
    return machine->platform.kind != PLATFORM_NONE;
}

// The size of a word that holds so many operations other than `nop`. With stop bits, one byte says
// which slots those are in, and only they are stored.
static inline int machine_bytes_of_word(const Machine *machine, int operations)
{
    const int bytes = machine->stop_bits ? 1 + operations * machine->op_bytes
                                         : machine->slots * machine->op_bytes;
    return (bytes + CODE_ALIGNMENT - 1) / CODE_ALIGNMENT * CODE_ALIGNMENT;
}

// The size of a full word, which is that of every word unless the machine has stop bits.
static inline int machine_word_bytes(const Machine *machine)
{
    return machine_bytes_of_word(machine, machine->slots);
}

static inline int slot_set_size(SlotSet slots)
{
    return __builtin_popcount(slots);
}

// Fills `names` with those of the machine's units and then NULL, for text_find and error_suggest.
void machine_list_units(const Machine *machine, const char *names[MAX_UNITS + 1]);

int machine_register_file_count(const Machine *machine);
RegisterFileShape machine_register_file(const Machine *machine, RegisterFile file);

// Whether the order of operations can change the cycle count: false on a machine like urisc.
bool machine_needs_scheduling(const Machine *machine);

// The stall cycles of a word that spills or reloads a register of the file. A stack behind a cache
// is taken to stay in it.
int machine_spill_stalls(const Machine *machine, RegisterFile file);

// Whether code made for one machine is right on the other. Names and stalls do not matter.
bool machine_runs_same_code(const Machine *left, const Machine *right);

C_LINKAGE_END
