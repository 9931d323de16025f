#include "sched/code/op.h"

Op op_create(OpKind kind, Unit unit, int loop)
{
    return (Op){.origin = NO_ORIGIN,
                .kind = kind,
                .unit = unit,
                .guard = NO_REGISTER,
                .memory = {.base = NO_SOURCE, .index = NO_SOURCE},
                .target = NO_BLOCK,
                .loop = loop};
}

// One between clusters is no OP_COPY, so that nothing reads its source in place of its result.
Op op_create_copy(int result, int source, int loop)
{
    const bool is_transfer = register_file(result) != register_file(source);
    Op copy =
        is_transfer ? op_create(OP_COMPUTE, UNIT_COPY, loop) : op_create(OP_COPY, UNIT_ALU, loop);
    copy.name = is_transfer ? "xcopy" : "copy";
    op_add_result(&copy, result);
    op_add_source(&copy, source);
    return copy;
}

bool op_add_source(Op *op, int reg)
{
    if (op->source_count == MAX_SOURCES)
        return false;
    op->sources[op->source_count++] = reg;
    return true;
}

bool op_add_result(Op *op, int reg)
{
    if (op->result_count == MAX_RESULTS)
        return false;
    op->results[op->result_count++] = reg;
    return true;
}

void op_invert_branch(Op *branch, int target)
{
    branch->inverted = !branch->inverted;
    branch->probability = 1 - branch->probability;
    branch->target = target;
}

bool op_writes(const Op *op, int reg)
{
    for (int i = 0; i < op->result_count; i++)
        if (op->results[i] == reg)
            return true;
    return false;
}

int op_times_read(const Op *op, int reg)
{
    int times = 0;
    for (int i = 0; i < op_read_count(op); i++)
        times += op_read(op, i) == reg;
    return times;
}

bool op_reads_any(const Op *op, const RegisterSet *set)
{
    for (int i = 0; i < op_read_count(op); i++)
        if (registers_have(set, op_read(op, i)))
            return true;
    return false;
}

bool op_writes_any(const Op *op, const RegisterSet *set)
{
    for (int i = 0; i < op->result_count; i++)
        if (registers_have(set, op->results[i]))
            return true;
    return false;
}

void op_collect_reads(const Op *op, RegisterSet *set)
{
    for (int i = 0; i < op_read_count(op); i++)
        registers_add(set, op_read(op, i));
}

void op_collect_results(const Op *op, RegisterSet *set)
{
    for (int i = 0; i < op->result_count; i++)
        registers_add(set, op->results[i]);
}

void op_remove_results(const Op *op, RegisterSet *set)
{
    for (int i = 0; i < op->result_count; i++)
        registers_remove(set, op->results[i]);
}
