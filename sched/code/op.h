// One machine operation, described only as far as scheduling needs.
#pragma once

#include "isa/machine/op_tags.h"
#include "sched/code/register_set.h"

C_LINKAGE_BEGIN

enum {
    // Together these are more registers than a 64-bit encoding can name.
    MAX_SOURCES = 8,
    MAX_RESULTS = 4,
    NO_BLOCK = -1,
    NO_LOOP = -1,
    NO_ORIGIN = -1,
    NO_SOURCE = -1,
    NO_SPILL_SLOT = 0,
    NO_COUNTER = 0,
};

typedef enum OpKind {
    OP_COMPUTE,
    // These two have one source, one result and no guard; other such ops are OP_COMPUTE.
    OP_COPY,
    OP_ADD_IMMEDIATE,
    OP_LOAD,
    OP_STORE,
    OP_COUNTER, // sets the counter of a hardware loop; one with no origin adds its immediate to it
    // The control ops. They have no guard: a condition is among their sources.
    OP_BRANCH, // to `target`, or on to the next op
    // Nothing follows these in a block.
    OP_JUMP,
    OP_SYSTEM, // a system call, whose registers are fixed
    OP_CALL,
    OP_LEAVE,  // a return, a tail call or an indirect jump
    OP_OPAQUE, // inline assembly, alone in its block, which pads its own latencies
} OpKind;

// When the origin of a branch is taken, as far as that depends on its first source alone.
typedef enum BranchTest { TEST_OTHER, TEST_ZERO, TEST_NONZERO } BranchTest;

// What a load or store touches. The address is base + (index << shift) + the op's immediate.
typedef struct OpMemory {
    int base;  // which source, or NO_SOURCE
    int index; // the same
    int shift;
    int bytes;     // 0 if the address is not of this form
    bool ordered;  // volatile or atomic
    bool constant; // reads memory that nothing writes
    bool never_faults;
    bool is_plain;   // a scalar access of this form, with no condition among its sources
    int bytes_below; // that are known to be of the same object as the address
    // How wide an immediate the load's conditional form takes; 0 if it has no such form.
    int conditional_bits;
    bool gained_condition; // it has that form, though its origin has not
    int speculative_bits;  // the same two for the form that gives zero in place of a fault
    bool gained_speculation;
    int step_bits;     // of the form that steps its base (stepping.h); 0 if it has no such form
    int step;          // 0 unless it has taken that form
    bool is_displaced; // it has moved to where alias analysis no longer speaks of it
    // A load that runs, at the same address, whether or not its loop takes a detour (see Block). It
    // may therefore be moved above the branch to one.
    bool certain;
    bool independent; // has no dependence on any access in another iteration
    bool spill;
    int spill_slot; // of LLVM's register allocator, counted from 1; or NO_SPILL_SLOT
} OpMemory;

// The registers that the code behind a call or a return, or inline assembly, reads and may write.
typedef struct ImplicitRegisters {
    RegisterSet reads;
    RegisterSet clobbers;
} ImplicitRegisters;

typedef struct Op {
    // The caller's name for the op. Those that the schedulers make have NO_ORIGIN: copies, jumps,
    // and loads and stores of a whole register at sp + immediate.
    int origin;
    const char *name;
    OpKind kind;
    Unit unit;
    int latency; // 0 if it is the unit's

    int result_count;
    int results[MAX_RESULTS]; // different registers; a write to the zero register is not listed
    int source_count;
    int sources[MAX_SOURCES]; // NO_REGISTER stands for the zero register
    // The predicate, or NO_REGISTER. If it is false, the result registers keep their old contents
    // and memory is not touched.
    int guard;
    bool guard_negated;                // the predicate is true where the register is zero
    const ImplicitRegisters *implicit; // NULL for none; the function owns them

    int immediate;
    int immediate_bits; // how wide a signed immediate may be put in its place; 0 if none may
    OpMemory memory;

    int target;
    double probability; // that a branch is taken
    bool inverted;      // the branch tests the opposite of its origin
    BranchTest test;
    // Of a hardware loop, counted from 1; or NO_COUNTER. A branch that has one takes no source and
    // no slot: it counts down, and is taken unless that gives zero.
    int counter;
    bool is_condition; // an OP_COMPUTE whose origin is a branch: 1 if that would be taken, else 0

    int loop;      // the innermost loop that it came from
    int iteration; // counted from that of the code next to it, if it has been moved out of its own
    int word;      // once its block is packed
    int slot;
    PipelineTag tag;
} Op;

typedef ARRAY(Op) OpArray;

// An op with no registers, target or origin.
Op op_create(OpKind kind, Unit unit, int loop);
Op op_create_copy(int result, int source, int loop);
// Both return false, and change nothing, if the op has as many as it can hold.
bool op_add_source(Op *op, int reg);
bool op_add_result(Op *op, int reg);
void op_invert_branch(Op *branch, int target);

// An op's reads are its sources and, if it is guarded, the guard and then the old contents of each
// result register. Counting those as reads keeps liveness and latencies right with no special case.
static inline int op_read_count(const Op *op)
{
    return op->source_count + (op->guard == NO_REGISTER ? 0 : 1 + op->result_count);
}

// Which read is the old contents of a guarded op's result.
static inline int op_tied_read(const Op *op, int result)
{
    return op->source_count + 1 + result;
}

static inline int op_read(const Op *op, int read)
{
    if (read < op->source_count)
        return op->sources[read];
    return read == op->source_count ? op->guard : op->results[read - op_tied_read(op, 0)];
}

// A tied read has no register of its own to set: it follows its result.
static inline void op_set_read(Op *op, int read, int reg)
{
    if (read < op->source_count)
        op->sources[read] = reg;
    else if (read == op->source_count)
        op->guard = reg;
}

static inline bool op_steps(const Op *op)
{
    return op->memory.step != 0;
}

bool op_writes(const Op *op, int reg);
int op_times_read(const Op *op, int reg);
bool op_reads_any(const Op *op, const RegisterSet *set);
bool op_writes_any(const Op *op, const RegisterSet *set);
void op_collect_reads(const Op *op, RegisterSet *set);
void op_collect_results(const Op *op, RegisterSet *set);
void op_remove_results(const Op *op, RegisterSet *set);

static inline int op_latency(const Op *op, const Machine *machine)
{
    return op->latency ? op->latency : machine->units[op->unit].latency;
}

static inline int op_result_latency(const Op *op, int result, const Machine *machine)
{
    return op_steps(op) && result == 0 ? 1 : op_latency(op, machine);
}

static inline bool op_is_access(const Op *op)
{
    return op->kind == OP_LOAD || op->kind == OP_STORE;
}

static inline bool op_is_control(const Op *op)
{
    return op->kind >= OP_BRANCH;
}

static inline bool op_is_counted_branch(const Op *op)
{
    return op->kind == OP_BRANCH && op->counter != NO_COUNTER;
}

static inline bool op_has_target(const Op *op)
{
    return op->kind == OP_BRANCH || op->kind == OP_JUMP;
}

// Whether it must run even if nothing reads its results.
static inline bool op_has_effect(const Op *op)
{
    return op->kind == OP_STORE || op->kind == OP_COUNTER || op_is_control(op) ||
           op->memory.ordered;
}

// Whether it may run where the program would not have run it.
static inline bool op_is_speculable(const Op *op)
{
    return !op_has_effect(op) && (op->kind != OP_LOAD || op->memory.never_faults);
}

static inline bool immediate_fits(int64_t value, int bits)
{
    return bits > 0 && value >= -((int64_t)1 << (bits - 1)) && value < (int64_t)1 << (bits - 1);
}

C_LINKAGE_END
