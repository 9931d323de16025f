#include "sched/code/red_zone.h"

#include "sched/code/clusters.h"

static int register_bytes(const Function *function, RegisterFile file)
{
    return (int)sizeof(uint32_t) * machine_register_file(&function->machine, file).lanes;
}

int red_zone_take(const Function *function, RegisterFile file, int *used_bytes)
{
    *used_bytes += register_bytes(function, file);
    return -*used_bytes;
}

Op red_zone_access(const Function *function, OpKind kind, int reg, int offset, int loop)
{
    const bool load = kind == OP_LOAD;
    Op op = op_create(kind, load ? UNIT_LOAD : UNIT_STORE, loop);
    op.name = load ? "reload" : "spill";
    if (load)
        op_add_result(&op, reg);
    else
        op_add_source(&op, reg);
    op.memory.base = op.source_count;
    op_add_source(&op, function_stack_pointer_for(function, register_file(reg)));
    op.immediate = offset;
    op.memory.bytes = register_bytes(function, register_file(reg));
    op.memory.never_faults = op.memory.spill = true;
    return op;
}
