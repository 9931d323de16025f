#include "sched/values/trace.h"

#include "sched/code/liveness.h"

#include <glib.h>

Trace trace_create(const Function *function)
{
    Trace trace = {.function = function};
    // With storage from the start, the uses of an op that has none are still a valid empty span.
    ARRAY_PUSH(&trace.uses, use_of(NO_VALUE, 0));
    return trace;
}

int trace_add_entry_value(Trace *trace, RegisterFile file, int reg)
{
    ARRAY_PUSH(&trace->values,
               (TraceValue){
                   .definer = ON_ENTRY, .file = file, .reg = reg, .original = trace->values.count});
    return trace->values.count - 1;
}

int trace_entry_value(Trace *trace, int reg)
{
    for (int value = 0; value < trace->values.count; value++)
        if (trace_definer(trace, value) == ON_ENTRY && trace->values.items[value].reg == reg)
            return value;
    return trace_add_entry_value(trace, register_file(reg), reg);
}

int trace_add_op(Trace *trace, const Op *op)
{
    const TraceOp added = {.op = *op,
                           .first_result = trace->values.count,
                           .first_use = trace->uses.count,
                           .folded = NO_SOURCE};
    for (int i = 0; i < op->result_count; i++)
        ARRAY_PUSH(&trace->values, (TraceValue){.definer = trace->ops.count,
                                                .file = register_file(op->results[i]),
                                                .reg = op->results[i],
                                                .original = trace->values.count});
    ARRAY_PUSH(&trace->ops, added);
    return trace->ops.count - 1;
}

void trace_add_use(Trace *trace, ValueUse use)
{
    ARRAY_PUSH(&trace->uses, use);
    trace->ops.items[trace->ops.count - 1].use_count++;
}

// The value that each register holds, as far as the block has been read.
typedef struct Recovery {
    Trace trace;
    RegisterSet known;
    int current[REGISTER_COUNT];
} Recovery;

static void assign(Recovery *recovery, int reg, int value)
{
    registers_add(&recovery->known, reg);
    recovery->current[reg] = value;
}

static int value_in(Recovery *recovery, int reg)
{
    if (reg == NO_REGISTER)
        return NO_VALUE;
    if (!registers_have(&recovery->known, reg))
        assign(recovery, reg, trace_add_entry_value(&recovery->trace, register_file(reg), reg));
    return recovery->current[reg];
}

static void recover_op(Recovery *recovery, const Block *block, const Op *op)
{
    Trace *trace = &recovery->trace;
    const int index = trace_add_op(trace, op);
    for (int i = 0; i < op_read_count(op); i++)
        trace_add_use(trace, use_of(value_in(recovery, op_read(op, i)), 0));
    for (int i = 0; i < op->result_count; i++)
        assign(recovery, op->results[i], trace_result(trace, index, i));
    if (!op_is_control(op))
        return;
    const RegisterSet live = liveness_behind(trace->function, block, op);
    FOR_EACH_REGISTER (reg, &live)
        trace_add_use(trace, (ValueUse){value_in(recovery, reg), 0, reg});
}

static Trace recover(const Function *function, const Block *block, const RegisterSet *live_at_end)
{
    Recovery recovery;
    recovery.trace = trace_create(function);
    recovery.known = (RegisterSet){0};
    for (int i = 0; i < block->ops.count; i++)
        recover_op(&recovery, block, &block->ops.items[i]);
    FOR_EACH_REGISTER (reg, live_at_end)
        ARRAY_PUSH(&recovery.trace.at_end, (ValueUse){value_in(&recovery, reg), 0, reg});
    return recovery.trace;
}

Trace trace_from_block(const Function *function, const Block *block)
{
    const Op *last = block_terminator(block);
    const RegisterSet live =
        !last || last->kind == OP_BRANCH ? liveness_at_end(function, block) : (RegisterSet){0};
    return recover(function, block, &live);
}

Trace trace_from_ops(const Function *function, const Block *block, int first, int end)
{
    const RegisterSet live = liveness_before(function, block, end);
    Block part = *block;
    part.ops.items += first;
    part.ops.count = end - first;
    return recover(function, &part, &live);
}

#define DUPLICATE_ITEMS(array)                                                                     \
    ((array)->capacity = (array)->count,                                                           \
     (array)->items = g_memdup2((array)->items, sizeof *(array)->items * (array)->count))

Trace trace_copy(const Trace *trace)
{
    Trace copy = *trace;
    DUPLICATE_ITEMS(&copy.values);
    DUPLICATE_ITEMS(&copy.ops);
    DUPLICATE_ITEMS(&copy.uses);
    DUPLICATE_ITEMS(&copy.at_end);
    return copy;
}

void trace_free(Trace *trace)
{
    ARRAY_FREE(&trace->values);
    ARRAY_FREE(&trace->ops);
    ARRAY_FREE(&trace->uses);
    ARRAY_FREE(&trace->at_end);
}

bool trace_is_induction(const Trace *trace, int op)
{
    const ValueUse *source = uses_begin(trace, op);
    return trace_op(trace, op)->kind == OP_ADD_IMMEDIATE &&
           source->value == trace_result(trace, op, 0) && source->distance == 1;
}

bool trace_reads_induction(const Trace *trace, ValueUse use)
{
    const int definer = trace_definer(trace, use.value);
    return definer != ON_ENTRY && use.distance <= 1 &&
           (trace_is_induction(trace, definer) ||
            (op_steps(trace_op(trace, definer)) && use.value == trace_result(trace, definer, 0)));
}

int trace_step_of(const Trace *trace, int value)
{
    const Op *definer = trace_op(trace, trace_definer(trace, value));
    return op_steps(definer) ? definer->memory.step : definer->immediate;
}

Op trace_op_with_registers(const Trace *trace, int op, const int *registers)
{
    Op renamed = *trace_op(trace, op);
    const ValueUse *reads = uses_begin(trace, op);
    for (int i = 0; i < op_read_count(&renamed); i++)
        op_set_read(&renamed, i,
                    reads[i].value == NO_VALUE ? NO_REGISTER : registers[reads[i].value]);
    for (int i = 0; i < renamed.result_count; i++)
        renamed.results[i] = registers[trace_result(trace, op, i)];
    return renamed;
}
