// A task's registers, and putting them and its node's memory into the simulator.
#include "isa/manycore/hardware.h"

struct Context {
    uint32_t scalars[MAX_SCALAR_REGISTERS];
    uint32_t counters[MAX_HARDWARE_LOOPS];
    uint32_t pc;
    int region_depth;
    InFlight in_flight;
    Lanes vectors[]; // as many as the machine has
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
    Context *context = clock_allocate(&manycore->clock, sizeof *context + vector_bytes(manycore));
    memset(context, 0, offsetof(Context, in_flight));
    memset(context->vectors, 0, vector_bytes(manycore));
    context->in_flight.count = 0;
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
    memcpy(context->scalars, simulator->scalars, scalar_bytes(manycore));
    memcpy(context->vectors, simulator->vectors, vector_bytes(manycore));
    memcpy(context->counters, simulator->counters, sizeof context->counters);
    context->pc = simulator->pc;
    context->region_depth = simulator->region_depth;
    in_flight_restore(&context->in_flight, simulator->in_flight.entries,
                      simulator->in_flight.count);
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
    memcpy(simulator->scalars, context->scalars, scalar_bytes(manycore));
    memcpy(simulator->vectors, context->vectors, vector_bytes(manycore));
    memcpy(simulator->counters, context->counters, sizeof context->counters);
    simulator->pc = context->pc;
    simulator->region_depth = context->region_depth;
    in_flight_restore(&simulator->in_flight, context->in_flight.entries, context->in_flight.count);

    const NodeMemory *memory = &task->node->memory;
    simulator->options.space = memory->space;
    simulator->memory = memory->space->memory;
    simulator->written = memory->written;
    simulator->stack = task->stack;
    if (task != manycore->master)
        address_space_open_stack(memory->space, task->stack);
}
