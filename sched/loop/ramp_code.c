// A local register allocator. Each result goes where the end of the ramp or the kernel wants it, if
// that register is free, and anywhere else if not; a parallel move at the end puts everything
// right.
#include "sched/loop/ramp_code.h"

#include <glib.h>

enum { NEVER_USED = -1, USED_AT_END = INT32_MAX };

typedef struct Writer {
    Function *function;
    const Kernel *kernel;
    const Ramp *ramp;
    int block;
    Places places;
    int *last_use; // by value: the last step that needs it
    bool overflowed;
} Writer;

Places places_create(const Body *body)
{
    Places places = {.parked_bytes = body->saved_bytes};
    for (int reg = 0; reg < REGISTER_COUNT; reg++) {
        places.contents[reg] = NO_RAMP_VALUE;
        if (body->saved & register_bit(reg))
            places.parked[places.parked_count++] = (Parked){reg, body->saved_offset[reg]};
    }
    return places;
}

static void emit(const Writer *writer, Op op)
{
    ARRAY_PUSH(&writer->function->blocks.items[writer->block].ops, op);
}

static RegisterSet registers_holding(const Writer *writer, int value)
{
    RegisterSet found = 0;
    for (int reg = 0; reg < REGISTER_COUNT; reg++)
        if (writer->places.contents[reg] == value)
            found |= register_bit(reg);
    return found;
}

static const Parked *find_parked(const Writer *writer, int value)
{
    for (int i = 0; i < writer->places.parked_count; i++)
        if (writer->places.parked[i].value == value)
            return &writer->places.parked[i];
    return NULL;
}

// Whether writing the register would lose nothing that a step from `step` on, or the goal, needs.
static bool is_expendable(const Writer *writer, int reg, int step)
{
    const int value = writer->places.contents[reg];
    return value == NO_RAMP_VALUE || writer->last_use[value] < step || find_parked(writer, value) ||
           registers_holding(writer, value) != register_bit(reg);
}

static void park(Writer *writer, int reg)
{
    Places *places = &writer->places;
    const int offset = red_zone_take(writer->function, register_file(reg), &places->parked_bytes);
    writer->overflowed |=
        places->parked_bytes > writer->function->red_zone || places->parked_count == MOST_PARKED;
    if (places->parked_count < MOST_PARKED)
        places->parked[places->parked_count++] = (Parked){places->contents[reg], offset};
    emit(writer,
         red_zone_access(writer->function, OP_STORE, reg, offset, writer->kernel->body.loop));
}

// The cost of taking a register for a new value; the value that is needed longest is evicted first.
static int64_t cost_of_taking(const Writer *writer, int reg, int step)
{
    const int value = writer->places.contents[reg];
    if (value == NO_RAMP_VALUE || writer->last_use[value] < step)
        return writer->ramp->goal[reg] != NO_RAMP_VALUE;
    return is_expendable(writer, reg, step) ? 2
                                            : 3 + (int64_t)USED_AT_END - writer->last_use[value];
}

static int take_register(Writer *writer, RegisterFile file, RegisterSet excluded, int step)
{
    int best = NO_REGISTER;
    int64_t best_cost = INT64_MAX;
    for (RegisterSet set = writer->function->allocatable & file_registers(file) & ~excluded;
         set && best_cost > 0; set &= set - 1) {
        const int64_t cost = cost_of_taking(writer, register_set_first(set), step);
        if (cost < best_cost) {
            best = register_set_first(set);
            best_cost = cost;
        }
    }
    if (!is_expendable(writer, best, step))
        park(writer, best);
    return best;
}

static void fetch(Writer *writer, int value, int reg)
{
    const int loop = writer->kernel->body.loop;
    const RegisterSet holders = registers_holding(writer, value);
    const Parked *parked = find_parked(writer, value);
    if (holders) {
        Op copy = op_create(OP_COPY, UNIT_ALU, loop);
        copy.result = reg;
        copy.sources[0] = register_set_first(holders);
        emit(writer, copy);
    } else if (parked) {
        emit(writer, red_zone_access(writer->function, OP_LOAD, reg, parked->offset, loop));
    } else {
        g_assert(writer->overflowed);
    }
    writer->places.contents[reg] = value;
}

static void fetch_sources(Writer *writer, int index, Op *op)
{
    const int *sources = writer->ramp->steps.items[index].sources;
    RegisterSet in_use = 0;
    for (int i = 0; i < MAX_SOURCES; i++)
        if (sources[i] != NO_RAMP_VALUE)
            in_use |= register_bit(register_set_first(registers_holding(writer, sources[i])));
    for (int i = 0; i < MAX_SOURCES; i++) {
        if (sources[i] == NO_RAMP_VALUE)
            continue;
        if (!registers_holding(writer, sources[i]))
            fetch(
                writer, sources[i],
                take_register(writer, ramp_value_file(writer->kernel, sources[i]), in_use, index));
        op->sources[i] = register_set_first(registers_holding(writer, sources[i]));
        in_use |= register_bit(op->sources[i]);
    }
}

static int choose_result_register(Writer *writer, int index)
{
    const Step *step = &writer->ramp->steps.items[index];
    for (int reg = 0; reg < REGISTER_COUNT; reg++)
        if (writer->ramp->goal[reg] == step->result && is_expendable(writer, reg, index + 1))
            return reg;
    const int reg = step->kernel_register;
    const int occupant = writer->places.contents[reg];
    const bool settled = occupant != NO_RAMP_VALUE && writer->ramp->goal[reg] == occupant;
    if (writer->ramp->target == NO_BLOCK && !settled && is_expendable(writer, reg, index + 1))
        return reg;
    return take_register(writer, register_file(reg), 0, index + 1);
}

static void write_step(Writer *writer, int index)
{
    const Step *step = &writer->ramp->steps.items[index];
    Op op = step->op;
    fetch_sources(writer, index, &op);
    if (step->result != NO_RAMP_VALUE) {
        op.result = choose_result_register(writer, index);
        writer->places.contents[op.result] = step->result;
    }
    if (step->epilogue) {
        const double frequency = writer->function->blocks.items[writer->block].frequency;
        op.target = function_add_block(writer->function, frequency * op.probability, op.loop);
        writer->overflowed |= !ramp_write(writer->function, writer->kernel, step->epilogue,
                                          &writer->places, op.target);
    }
    emit(writer, op);
}

// Frees one register of a ring of moves, by way of a register with no goal or of the red zone.
static void break_ring(Writer *writer, int reg)
{
    for (RegisterSet set = writer->function->allocatable & file_registers(register_file(reg)); set;
         set &= set - 1) {
        const int spare = register_set_first(set);
        if (writer->ramp->goal[spare] == NO_RAMP_VALUE &&
            is_expendable(writer, spare, USED_AT_END)) {
            fetch(writer, writer->places.contents[reg], spare);
            return;
        }
    }
    park(writer, reg);
}

static void move_to_goal(Writer *writer)
{
    const int *goal = writer->ramp->goal;
    while (!writer->overflowed) {
        int blocked = NO_REGISTER;
        bool moved = false;
        for (int reg = 0; reg < REGISTER_COUNT; reg++) {
            if (goal[reg] == NO_RAMP_VALUE || goal[reg] == writer->places.contents[reg])
                continue;
            if (is_expendable(writer, reg, USED_AT_END)) {
                fetch(writer, goal[reg], reg);
                moved = true;
            } else {
                blocked = reg;
            }
        }
        if (blocked == NO_REGISTER)
            return;
        if (!moved)
            break_ring(writer, blocked);
    }
}

static void note_uses(int *last_use, const int *values, int count, int step)
{
    for (int i = 0; i < count; i++)
        if (values[i] != NO_RAMP_VALUE)
            last_use[values[i]] = step;
}

bool ramp_write(Function *function, const Kernel *kernel, const Ramp *ramp, const Places *places,
                int block)
{
    const int value_count = ramp_value_count(kernel);
    g_autofree int *last_use = g_new(int, value_count);
    for (int value = 0; value < value_count; value++)
        last_use[value] = NEVER_USED;
    for (int i = 0; i < ramp->steps.count; i++) {
        const Step *step = &ramp->steps.items[i];
        note_uses(last_use, step->sources, MAX_SOURCES, i);
        if (step->epilogue)
            note_uses(last_use, step->epilogue->needs.items, step->epilogue->needs.count, i);
    }
    note_uses(last_use, ramp->goal, REGISTER_COUNT, USED_AT_END);

    Writer writer = {function, kernel, ramp, block, *places, last_use, false};
    for (int i = 0; i < ramp->steps.count && !writer.overflowed; i++)
        write_step(&writer, i);
    move_to_goal(&writer);
    function->blocks.items[block].next = ramp->target;
    return !writer.overflowed;
}
