// The one form of values: a straight run of ops with side exits, in static single assignment form.
//
// After register allocation, ops that merely reuse a register look dependent. A trace names each
// value instead, so that only the true flow of data is left:
//
//     lw  r1, [r2]            b = lw [a]            on entry: a in r2
//     add r1, r1, 1           c = add b, 1
//     beq r1, r0, out         beq c, 0, out         live behind it: c in r1, a in r2
//     lw  r1, [r2 + 4]        d = lw [a + 4]        at the end: d in r1
//
// Superblocks, the bodies of loops, prologues and epilogues are all traces. In a loop's body a use
// may have a distance, which takes the place of a phi: it means the value as it was computed that
// many iterations ago (Rau's expanded virtual registers, MICRO 1994).
#pragma once

#include "sched/code/function.h"

C_LINKAGE_BEGIN

enum { NO_VALUE = -1, ON_ENTRY = -1, REMOVED = -2, NO_HOME = 0 };

typedef struct TraceValue {
    int definer; // an op; ON_ENTRY if it comes from before the trace; REMOVED if its op is gone
    RegisterFile file;
    // Where a value from before the trace is on entry, or NO_REGISTER if it is only at its home.
    // For a result, the register that it had before, which is no more than a hint.
    int reg;
    int home;     // its offset in the red zone if it is stored there, or NO_HOME
    int original; // the value that it stands for in another cluster; else itself
} TraceValue;

typedef struct ValueUse {
    int value; // NO_VALUE for the zero register
    int distance;
    int reg; // in a hold, where the code that follows expects the value; NO_REGISTER for anywhere
} ValueUse;

typedef ARRAY(ValueUse) ValueUseArray;

// An op's uses are its reads, in the order of op_read, and then its holds: the values that are live
// behind a control op. The registers in `op` are those that it had before.
typedef struct TraceOp {
    Op op;
    int first_result; // its results are consecutive values
    int first_use;
    int use_count;
    // A read of an induction variable that may take the value of any iteration, because the op's
    // immediate can make up the difference; or NO_SOURCE. It needs no edge and no longer lifetime.
    int folded;
} TraceOp;

typedef struct Trace {
    const Function *function;
    ARRAY(TraceValue) values; // a value keeps its number through every edit
    ARRAY(TraceOp) ops;
    ValueUseArray uses;   // those of all ops
    ValueUseArray at_end; // the holds after the last op
    int red_zone_bytes;   // taken by the homes
} Trace;

Trace trace_create(const Function *function);
// Recovers the values of a block that is not packed. Needs the liveness of the blocks it leads to.
Trace trace_from_block(const Function *function, const Block *block);
// The same for the block's ops from `first` up to `end`.
Trace trace_from_ops(const Function *function, const Block *block, int first, int end);
Trace trace_copy(const Trace *trace);
void trace_free(Trace *trace);

int trace_add_entry_value(Trace *trace, RegisterFile file, int reg);
// The value that `reg` holds on entry, which is added if it is new.
int trace_entry_value(Trace *trace, int reg);
// Appends an op with new values for its results, and returns its index. Its uses must follow, each
// by trace_add_use, before any other op is added.
int trace_add_op(Trace *trace, const Op *op);
void trace_add_use(Trace *trace, ValueUse use);

static inline ValueUse use_of(int value, int distance)
{
    const ValueUse use = {value, distance, NO_REGISTER};
    return use;
}

static inline const Op *trace_op(const Trace *trace, int op)
{
    return &trace->ops.items[op].op;
}

static inline int trace_result(const Trace *trace, int op, int result)
{
    return trace->ops.items[op].first_result + result;
}

// The op that computes a value; ON_ENTRY also for NO_VALUE.
static inline int trace_definer(const Trace *trace, int value)
{
    return value == NO_VALUE ? ON_ENTRY : trace->values.items[value].definer;
}

static inline ValueUse *uses_begin(const Trace *trace, int op)
{
    return trace->uses.items + trace->ops.items[op].first_use;
}

// Where the op's reads end and its holds begin.
static inline ValueUse *reads_end(const Trace *trace, int op)
{
    return uses_begin(trace, op) + op_read_count(trace_op(trace, op));
}

static inline ValueUse *uses_end(const Trace *trace, int op)
{
    return uses_begin(trace, op) + trace->ops.items[op].use_count;
}

// The value that a guarded op leaves in a result's register if its guard is false, or the base that
// an access steps; else NULL. That value and the result are tied: they must get the same register.
static inline ValueUse *trace_tied_use(const Trace *trace, int op, int result)
{
    const Op *own = trace_op(trace, op);
    if (op_steps(own))
        return result == 0 ? uses_begin(trace, op) + own->memory.base : NULL;
    return own->guard == NO_REGISTER ? NULL : uses_begin(trace, op) + op_tied_read(own, result);
}

// The same for a value; NULL also if it comes from before the trace.
static inline ValueUse *trace_tied_to(const Trace *trace, int value)
{
    const int op = trace_definer(trace, value);
    return op < 0 ? NULL : trace_tied_use(trace, op, value - trace_result(trace, op, 0));
}

// Whether the op adds a constant to its own result of the iteration before.
bool trace_is_induction(const Trace *trace, int op);
// Whether the value read is a known number of steps behind an induction's latest. One from two
// iterations ago is not: in the first iteration it is whatever its register held on entry.
bool trace_reads_induction(const Trace *trace, ValueUse use);

// By how much the variable of such a read grows in an iteration.
int trace_step_of(const Trace *trace, int value);

// The op with registers[value] in the place of each value.
Op trace_op_with_registers(const Trace *trace, int op, const int *registers);

C_LINKAGE_END
