// The inside of a simulator, shared by its engines. The folders of isa/sim build on each other in
// this order: memory, core, system, reference, watch, blocks, jit, run.
#pragma once

#include "isa/decode/code_tags.h"
#include "isa/sim/core/in_flight.h"
#include "isa/sim/memory/page_limits.h"
#include "isa/sim/stepping.h"

// What lr holds at the start. Nothing is mapped there; jumping to it ends the run.
#define HOST_RETURN_ADDRESS UINT32_C(0xfffffff0)

enum { NATIVE_COUNTERS = 4096 };

typedef uint32_t Lanes[MAX_LANES]; // a scalar uses the first

typedef struct BlockCache BlockCache;
typedef struct CallWatch CallWatch;
typedef struct Jit Jit;
typedef struct LaneWatch LaneWatch;
typedef struct MemoryTiming MemoryTiming;
typedef struct OpenFiles OpenFiles;

typedef struct Watcher {
    // Is told of each system call, and of each branch that may loop once `stop_cycles` have passed.
    // If calls are followed, it is told of every branch. The core's pc is already the next word's.
    void (*after_word)(Simulator *core, const DecodedWord *word, bool may_loop);
    void (*forget_counts)(Simulator *core);
} Watcher;

struct Simulator {
    uint32_t scalars[SCALAR_INDEXES];
    Lanes vectors[VECTOR_INDEXES];
    Lanes results[MAX_SLOTS]; // of the word being issued, until all its sources are read
    uint32_t counters[MAX_HARDWARE_LOOPS];
    uint8_t *memory;
    uint64_t cycles;
    uint32_t pc;
    InFlight in_flight;
    SimState state;
    int exit_status;
    Fault fault;
    bool platform_failed; // and has set the error itself
    Error *error;         // while it advances

    const Program *program;
    Machine machine;
    SimOptions options;
    AddressSpace *own_space;
    WordTable words;
    int region_depth;
    bool has_regions;
    MemoryFigures memory_figures[MAX_MEMORIES];
    SimFigures marked_memories;             // only its `memories` are used
    BlockCache *blocks;                     // NULL with the reference engine
    Jit *jit;                               // NULL unless blocks may be translated
    void (*settle_counts)(Simulator *core); // or NULL: adds the engine's counts to the words
    MemoryTiming *timing;                   // NULL if memory costs nothing
    OpenFiles *files;
    AddressRange stack;
    CodeTags *tags; // NULL until they are first asked for

    // After this many cycles the engines come out of their inner loops: for the limit, or a sample.
    uint64_t stop_cycles;
    const Watcher *watcher; // these three may be NULL
    LaneWatch *lane_watch;
    CallWatch *call_watch;

    // For a manycore, whose cores take turns in one simulator.
    bool is_shared_by_cores;
    uint64_t elapsed; // then the figures' cycles, in all and in marked regions
    uint64_t marked_elapsed;
    uint8_t *written; // or NULL; by address, the interpreters put 1 here for each byte stored

    // For host code, which reaches these from the same base as the registers.
    uint32_t image_bounds[DIRECTION_COUNT][2][3]; // see jit/emit_access.c
    uint64_t native_counts[NATIVE_COUNTERS];
};

static inline uint32_t core_read(const Simulator *core, Operand operand, int lane)
{
    if (operand.kind == OPERAND_SCALAR)
        return core->scalars[operand.value];
    return operand.kind == OPERAND_VECTOR ? core->vectors[operand.value][lane]
                                          : (uint32_t)operand.value;
}

// Whether a condition, which may be absent, lets the lane act.
static inline bool core_allows(const Simulator *core, Operand condition, int lane)
{
    return condition.kind == OPERAND_NONE || core_read(core, condition, lane);
}

static inline bool core_guard_allows(const Simulator *core, const Operation *operation, int lane)
{
    return core_allows(core, operation->sources[SOURCE_GUARD], lane) != operation->guard_negated;
}

static inline void core_note_store(const Simulator *core, const uint8_t *element, int bytes)
{
    if (core->written)
        memset(core->written + (element - core->memory), 1, bytes);
}

// The cycle limit is tested only after such a branch and at the end: nothing else can run for ever.
static inline bool branch_may_loop(const Operation *branch)
{
    const Operand *destination = operation_destination(branch);
    return destination->kind != OPERAND_TARGET || destination->value <= 0;
}

// counts.c
const WordTags *core_tags_at(Simulator *core, uint32_t word);
void core_settle_counts(Simulator *core);
void core_hand_over_counts(Simulator *core);
void core_mark_region(Simulator *core, bool begins);
