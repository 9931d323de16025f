#include "tests/sched/random_program.h"

#include "tests/sched/random_machine.h"

// Registers 1 to 3 are pointers, and the data comes after these.
enum { COUNTER = 4, INDEX = 5, FIRST_DATA = 7 };
enum { SLOTS_PER_FILE = 4 };

typedef struct Builder {
    GRand *random;
    Model *model;
    int block;
    int loop;
    IntArray data[MAX_REGISTER_FILES];
    bool has_wide_ops; // with guards, several results and many sources
    bool on_main_path;
    bool counted; // the loop has no other exit
    int spill_percent;
} Builder;

static int pick(const Builder *builder, int low, int high)
{
    return random_int(builder->random, low, high);
}

static int data_register(const Builder *builder, RegisterFile file)
{
    return builder->data[file].items[pick(builder, 0, builder->data[file].count - 1)];
}

static RegisterFile any_file(const Builder *builder)
{
    const RegisterFile file = (RegisterFile)pick(builder, 0, MAX_REGISTER_FILES - 1);
    if (file > FILE_VECTOR && builder->data[file].count > 0)
        return file;
    return random_chance(builder->random, 70) ? FILE_SCALAR : FILE_VECTOR;
}

static RegisterSet some_data(const Builder *builder, int percent)
{
    RegisterSet set = {0};
    for (int file = 0; file < MAX_REGISTER_FILES; file++)
        for (int i = 0; i < builder->data[file].count; i++)
            if (random_chance(builder->random, percent))
                registers_add(&set, builder->data[file].items[i]);
    return set;
}

static void add_unary(const Builder *builder, OpKind kind, int result, int source, int immediate)
{
    Op op = op_create(kind, UNIT_ALU, NO_LOOP);
    op_add_result(&op, result);
    op_add_source(&op, source);
    op.immediate = immediate;
    op.immediate_bits = 14;
    model_add_op(builder->model, builder->block, op, (Meaning){.mask = result == INDEX ? 3 : 0});
}

static void add_data_result(const Builder *builder, Op *op)
{
    const int reg = data_register(builder, any_file(builder));
    if (!op_writes(op, reg))
        op_add_result(op, reg);
}

// Sometimes gives the op more results, and sometimes a guard.
static void widen(const Builder *builder, Op *op)
{
    while (builder->has_wide_ops && op->result_count < MAX_RESULTS &&
           random_chance(builder->random, 20))
        add_data_result(builder, op);
    if (builder->has_wide_ops && random_chance(builder->random, 30))
        op->guard = data_register(builder, any_file(builder));
}

static Op start_access(bool store, int data, int base)
{
    Op op = op_create(store ? OP_STORE : OP_LOAD, store ? UNIT_STORE : UNIT_LOAD, NO_LOOP);
    if (store)
        op_add_source(&op, data);
    else
        op_add_result(&op, data);
    op.memory.base = op.source_count;
    op.memory.bytes = 4;
    op_add_source(&op, base);
    return op;
}

static void add_access(const Builder *builder, bool store)
{
    const int pointer = pick(builder, 1, 3);
    Op op = start_access(store, data_register(builder, any_file(builder)), pointer);
    op.memory.ordered = random_chance(builder->random, 3);
    if (random_chance(builder->random, 15)) {
        op.memory.index = store + 1;
        op.memory.shift = 2;
        op_add_source(&op, random_chance(builder->random, 50) ? COUNTER : INDEX);
    } else {
        op.immediate = 4 * pick(builder, -3, 3);
        op.immediate_bits = random_chance(builder->random, 80) ? 14 : 7;
    }
    widen(builder, &op);
    op.memory.is_plain = random_chance(builder->random, 80);
    op.memory.bytes_below = 4 * pick(builder, 0, 3);
    op.memory.conditional_bits = random_chance(builder->random, 80) ? 11 : 4;
    op.memory.certain = !store && builder->on_main_path && builder->counted &&
                        op.guard == NO_REGISTER && op.sources[op.source_count - 1] != INDEX;
    model_add_op(builder->model, builder->block, op, (Meaning){.array = pointer / 3});
}

// A few slots for each file, as a register allocator would leave them.
static void add_spill(const Builder *builder, bool store)
{
    const RegisterFile file = any_file(builder);
    Op op = start_access(store, data_register(builder, file), MODEL_STACK_POINTER);
    op.memory.never_faults = op.memory.spill = true;
    op.memory.spill_slot = pick(builder, 1, SLOTS_PER_FILE) + SLOTS_PER_FILE * (int)file;
    op.immediate = 4 * op.memory.spill_slot;
    model_add_op(builder->model, builder->block, op, (Meaning){.array = FRAME_ARRAY});
}

static void add_compute(const Builder *builder)
{
    static const Unit units[] = {UNIT_ALU, UNIT_ALU, UNIT_ALU, UNIT_MUL, UNIT_MUL, UNIT_DIV};
    const Unit unit = units[pick(builder, 0, G_N_ELEMENTS(units) - 1)];
    Op op = op_create(OP_COMPUTE,
                      machine_has_unit(&builder->model->function.machine, unit) ? unit : UNIT_ALU,
                      NO_LOOP);
    add_data_result(builder, &op);
    const int most_sources =
        builder->has_wide_ops && random_chance(builder->random, 25) ? MAX_SOURCES : 3;
    for (int i = pick(builder, 1, most_sources); i > 0; i--)
        op_add_source(&op, random_chance(builder->random, 15)
                               ? pick(builder, 1, MODEL_TRIPS)
                               : data_register(builder, any_file(builder)));
    widen(builder, &op);
    model_add_op(builder->model, builder->block, op, (Meaning){.mask = UINT32_MAX});
}

static void add_ops(const Builder *builder, int count)
{
    for (; count > 0; count--) {
        const int choice = pick(builder, 0, 19);
        const int pointer = pick(builder, 1, 3);
        const RegisterFile file = any_file(builder);
        const int data = data_register(builder, file);
        if (random_chance(builder->random, builder->spill_percent))
            add_spill(builder, choice < 9);
        else if (choice < 6)
            add_access(builder, choice < 2);
        else if (choice < 8)
            add_unary(builder, OP_COPY, data, data_register(builder, file), 0);
        else if (choice < 10 && builder->on_main_path)
            add_unary(builder, OP_ADD_IMMEDIATE, pointer, pointer, 4 * pick(builder, -1, 3));
        else if (choice == 10)
            add_unary(builder, OP_COMPUTE, INDEX, data, 0);
        else if (choice == 11 && file == FILE_SCALAR)
            add_unary(builder, OP_ADD_IMMEDIATE, data, pick(builder, 0, 1) ? data : pointer, 12);
        else
            add_compute(builder);
    }
}

static void go_on(Builder *builder)
{
    const int next = model_add_block(builder->model, builder->loop);
    builder->model->function.blocks.items[builder->block].next = next;
    builder->block = next;
}

// Returns the block that it ends, so that its target can be set later.
static int add_branch(Builder *builder, int one_in, double probability)
{
    const int block = builder->block;
    Op branch = op_create(OP_BRANCH, UNIT_BRANCH, NO_LOOP);
    op_add_source(&branch, one_in ? data_register(builder, FILE_SCALAR) : COUNTER);
    op_add_source(&branch, one_in ? COUNTER : MODEL_TRIPS);
    branch.probability = probability;
    model_add_op(builder->model, block, branch, (Meaning){.one_in = one_in});
    go_on(builder);
    return block;
}

static Op *branch_of(const Builder *builder, int block)
{
    return block_terminator(&builder->model->function.blocks.items[block]);
}

static void add_call(Builder *builder)
{
    Op call = op_create(OP_CALL, UNIT_BRANCH, NO_LOOP);
    ImplicitRegisters implicit = {.reads = some_data(builder, 20)};
    implicit.clobbers = some_data(builder, 30);
    registers_add(&implicit.clobbers, MODEL_LINK);
    op_add_result(&call, MODEL_LINK);
    call.implicit = function_keep_implicit(&builder->model->function, &implicit);
    model_add_op(builder->model, builder->block, call, (Meaning){0});
    go_on(builder);
}

// The branch skips the side path, usually.
static void add_side_path(Builder *builder)
{
    const int fork = add_branch(builder, pick(builder, 2, 6), pick(builder, 0, 4) ? 0.99 : 0.6);
    branch_of(builder, fork)->inverted = true;
    builder->on_main_path = false;
    builder->model->function.blocks.items[builder->block].is_detour = builder->counted;
    add_ops(builder, pick(builder, 0, 4));
    if (random_chance(builder->random, 30))
        add_call(builder);
    builder->on_main_path = true;
    go_on(builder);
    branch_of(builder, fork)->target = builder->block;
}

// The branch tests a bit of data for zero.
static int add_zero_test(Builder *builder)
{
    const int tested = data_register(builder, FILE_SCALAR);
    Op bit = op_create(OP_COMPUTE, UNIT_ALU, NO_LOOP);
    op_add_result(&bit, tested);
    op_add_source(&bit, data_register(builder, FILE_SCALAR));
    op_add_source(&bit, COUNTER);
    model_add_op(builder->model, builder->block, bit, (Meaning){.mask = 4});
    const int fork = add_branch(builder, 0, 0.1 * pick(builder, 1, 9));
    Op *branch = branch_of(builder, fork);
    branch->sources[0] = tested;
    branch->sources[1] = NO_REGISTER;
    branch->test = TEST_NONZERO;
    branch->inverted = random_chance(builder->random, 50);
    return fork;
}

// An `if` and its `else`, with short arms that may hold more of them.
static void add_diamond(Builder *builder, int depth)
{
    const bool was_on_main_path = builder->on_main_path;
    builder->on_main_path = false;
    const int fork = random_chance(builder->random, 40)
                         ? add_zero_test(builder)
                         : add_branch(builder, pick(builder, 2, 3), 0.1 * pick(builder, 1, 9));
    int ends[2];
    for (int arm = 0; arm < 2; arm++) {
        add_ops(builder, pick(builder, 0, 4));
        if (depth > 0 && random_chance(builder->random, 40))
            add_diamond(builder, depth - 1);
        if (random_chance(builder->random, 10))
            add_call(builder);
        ends[arm] = builder->block;
        go_on(builder);
    }
    Block *blocks = builder->model->function.blocks.items;
    branch_of(builder, fork)->target = blocks[ends[0]].next;
    blocks[ends[0]].next = builder->block;
    builder->on_main_path = was_on_main_path;
    add_ops(builder, pick(builder, 0, 3));
}

// The model's calls leave the counter alone, so a loop with one may use it too.
static void set_loop_counter(const Builder *builder)
{
    Op set = op_create(OP_COUNTER, UNIT_ALU, NO_LOOP);
    set.counter = 1;
    op_add_source(&set, MODEL_TRIPS);
    model_add_op(builder->model, builder->block, set, (Meaning){0});
}

static void add_loop(Builder *builder)
{
    const bool is_hardware =
        builder->model->function.machine.hardware_loops > 0 && random_chance(builder->random, 75);
    if (is_hardware)
        set_loop_counter(builder);
    add_unary(builder, OP_COMPUTE, COUNTER, NO_REGISTER, 0);
    go_on(builder);
    const int header = builder->block;
    builder->loop = model_add_loop(builder->model, header);
    builder->counted = random_chance(builder->random, 65);
    const int most_ops = random_chance(builder->random, 20) ? 25 : 8;
    IntArray exits = {0};
    for (int parts = pick(builder, 0, 3); parts > 0; parts--) {
        add_ops(builder, pick(builder, 0, most_ops));
        if (!builder->counted && random_chance(builder->random, 60))
            ARRAY_PUSH(&exits, add_branch(builder, pick(builder, 4, 20), 0.02));
        else if (random_chance(builder->random, 50))
            add_side_path(builder);
        else if (!builder->counted)
            add_diamond(builder, 2);
    }
    add_unary(builder, OP_ADD_IMMEDIATE, COUNTER, COUNTER, 1);
    add_ops(builder, pick(builder, 0, most_ops));
    builder->loop = NO_LOOP;
    builder->counted = false;
    const int latch = add_branch(builder, 0, 0.98);
    branch_of(builder, latch)->target = header;
    if (is_hardware) {
        branch_of(builder, latch)->source_count = 0;
        branch_of(builder, latch)->counter = 1;
    }
    for (int i = 0; i < exits.count; i++) {
        add_ops(builder, pick(builder, 0, 2));
        go_on(builder);
        branch_of(builder, exits.items[i])->target = builder->block;
    }
    ARRAY_FREE(&exits);
}

static void choose_data_registers(Builder *builder)
{
    const int percent = pick(builder, 10, 100);
    FOR_EACH_REGISTER (reg, &builder->model->function.allocatable) {
        IntArray *data = &builder->data[register_file(reg)];
        if (reg >= FIRST_DATA && reg != MODEL_LINK &&
            (data->count < 2 || random_chance(builder->random, percent)))
            ARRAY_PUSH(data, reg);
    }
}

static void add_return(const Builder *builder)
{
    Function *function = &builder->model->function;
    ImplicitRegisters implicit = {.reads = some_data(builder, 50)};
    for (int reg = 1; reg <= INDEX; reg++)
        if (random_chance(builder->random, 50))
            registers_add(&implicit.reads, reg);
    if (random_chance(builder->random, 50))
        implicit.reads = registers_union(
            implicit.reads, registers_minus(function->allocatable, some_data(builder, 100)));
    Op leave = op_create(OP_LEAVE, UNIT_BRANCH, NO_LOOP);
    leave.implicit = function_keep_implicit(function, &implicit);
    model_add_op(builder->model, builder->block, leave, (Meaning){0});
}

Model *random_program(GRand *random, const Machine *machine)
{
    Builder builder = {
        .random = random, .model = model_create(machine), .loop = NO_LOOP, .on_main_path = true};
    builder.has_wide_ops = random_chance(random, 50);
    for (int files = random_chance(random, 30) && machine->clusters == 1 ? pick(&builder, 1, 3) : 0;
         files > 0; files--) {
        const RegisterFile file =
            (RegisterFile)pick(&builder, FILE_VECTOR + 1, MAX_REGISTER_FILES - 1);
        model_add_registers(builder.model, file, pick(&builder, 4, 20));
    }
    choose_data_registers(&builder);
    builder.spill_percent = random_chance(random, 50) ? pick(&builder, 5, 30) : 0;
    if (random_chance(random, 20))
        builder.model->function.branch_reach = pick(&builder, 4, 40) * machine_word_bytes(machine);
    if (random_chance(random, 20))
        builder.model->function.red_zone = 8 * pick(&builder, 1, 16);
    add_unary(&builder, OP_COMPUTE, INDEX, INDEX, 0);
    add_unary(&builder, OP_COMPUTE, COUNTER, NO_REGISTER, 0);
    for (int loops = pick(&builder, 1, 2); loops > 0; loops--) {
        add_ops(&builder, pick(&builder, 0, random_chance(random, 15) ? 80 : 6));
        if (random_chance(random, 30))
            add_side_path(&builder);
        if (random_chance(random, 40))
            add_diamond(&builder, 1);
        add_loop(&builder);
    }
    add_return(&builder);
    for (int file = 0; file < MAX_REGISTER_FILES; file++)
        ARRAY_FREE(&builder.data[file]);
    return builder.model;
}
