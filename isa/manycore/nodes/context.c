// A task's registers, and putting them and its node's memory into the simulator.
#include "isa/manycore/hardware.h"

// There may be very many, so each holds only what the machine has.
struct Context {
    uint32_t counters[MAX_HARDWARE_LOOPS];
    uint32_t pc;
    int region_depth;
    int pending_count;
    Pending *pending;
    Lanes *vectors; // these two hold one cluster's registers after another's
    uint32_t scalars[];
};

static size_t scalar_bytes(const Manycore *manycore)
{
    return manycore->machine.registers * sizeof(uint32_t);
}

static size_t vector_bytes(const Manycore *manycore)
{
    return manycore->machine.vector_registers * sizeof(Lanes);
}

Context *context_new(Task *task)
{
    Manycore *manycore = manycore_of(task);
    const Machine *machine = &manycore->machine;
    const int scalars = machine->clusters * machine->registers;
    const int vectors = machine->clusters * machine->vector_registers;
    const size_t bytes = sizeof(Context) + scalars * sizeof(uint32_t) + vectors * sizeof(Lanes);
    const int most_pending = scalars + vectors + machine->slots * machine->unit_count;
    Context *context = clock_allocate(&manycore->clock, bytes + most_pending * sizeof(Pending));
    memset(context, 0, bytes);
    context->vectors = (Lanes *)(context->scalars + scalars);
    context->pending = (Pending *)(context->vectors + vectors);
    context->scalars[1] = task->start.argument;
    memcpy(&context->scalars[2], task->start.ids[ID_GLOBAL], sizeof task->start.ids[ID_GLOBAL]);
    context->scalars[REGISTER_LR] = HOST_RETURN_ADDRESS;
    context->scalars[REGISTER_SP] = task->stack.end;
    context->pc = task->start.function;
    return context;
}

static void save(const Task *task)
{
    const Manycore *manycore = manycore_of(task);
    const Simulator *simulator = manycore->simulator;
    Context *context = task->context;
    const Machine *machine = &manycore->machine;
    for (int cluster = 0; cluster < machine->clusters; cluster++) {
        memcpy(context->scalars + cluster * machine->registers,
               simulator->scalars + cluster * MAX_SCALAR_REGISTERS, scalar_bytes(manycore));
        memcpy(context->vectors + cluster * machine->vector_registers,
               simulator->vectors + cluster * MAX_VECTOR_REGISTERS, vector_bytes(manycore));
    }
    memcpy(context->counters, simulator->counters, sizeof context->counters);
    context->pc = simulator->pc;
    context->region_depth = simulator->region_depth;
    context->pending_count = simulator->in_flight.count;
    memcpy(context->pending, simulator->in_flight.entries,
           context->pending_count * sizeof(Pending));
}

void context_adopt(Task *task)
{
    task->stack = manycore_of(task)->simulator->stack;
    task->context = context_new(task);
    manycore_of(task)->resident = task;
}

void context_switch(Task *task)
{
    Manycore *manycore = manycore_of(task);
    if (manycore->resident == task)
        return;
    if (manycore->resident)
        save(manycore->resident);
    manycore->resident = task;

    Simulator *simulator = manycore->simulator;
    const Context *context = task->context;
    const Machine *machine = &manycore->machine;
    for (int cluster = 0; cluster < machine->clusters; cluster++) {
        memcpy(simulator->scalars + cluster * MAX_SCALAR_REGISTERS,
               context->scalars + cluster * machine->registers, scalar_bytes(manycore));
        memcpy(simulator->vectors + cluster * MAX_VECTOR_REGISTERS,
               context->vectors + cluster * machine->vector_registers, vector_bytes(manycore));
    }
    memcpy(simulator->counters, context->counters, sizeof context->counters);
    simulator->pc = context->pc;
    simulator->region_depth = context->region_depth;
    in_flight_restore(&simulator->in_flight, context->pending, context->pending_count);

    const NodeMemory *memory = &task->node->memory;
    simulator->options.space = memory->space;
    simulator->memory = memory->space->memory;
    simulator->written = memory->written;
    simulator->stack = task->stack;
    if (task != manycore->master)
        address_space_open_stack(memory->space, task->stack);
}
