#include "sched/code/red_zone.h"

static int register_bytes(const Function *function, RegisterFile file)
{
    return (int)sizeof(uint32_t) * (file == FILE_VECTOR ? function->machine.lanes : 1);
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
    op.immediate = offset;
    op.access.base = load ? 0 : 1;
    op.access.bytes = register_bytes(function, register_file(reg));
    op.access.never_faults = op.access.spill = true;
    op.sources[op.access.base] = function->stack_pointer;
    *(load ? &op.result : &op.sources[0]) = reg;
    return op;
}
