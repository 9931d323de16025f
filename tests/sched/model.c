#include "tests/sched/model.h"

#include "sched/code/clusters.h"
#include "sched/code/red_zone.h"

#include <criterion/criterion.h>

enum { STACK_TOP = 0x7000000, RED_ZONE = 4096, FRAME = 256, MOST_WORDS = 2000000 };

// Those that conditions and tested bits can have. A guard of random data is then often false too.
enum { GUARD_BITS = 5 };

typedef struct Core {
    const Model *model;
    const Run *reference;
    Run run;
    int lands[REGISTER_COUNT];
    int unit_free[MAX_UNITS][MAX_SLOTS];
    uint32_t counter; // of the one hardware loop
} Core;

typedef struct Effect {
    uint32_t sources[MAX_SOURCES];
    uint32_t address;
    uint32_t result;  // the first; the others are hashes of it
    bool is_squashed; // by a false guard
} Effect;

static bool same_array(AliasOracle *oracle, int first, int second, bool same_iteration)
{
    (void)same_iteration;
    const Meaning *meanings = ((const Model *)oracle)->meanings.items;
    return meanings[first].array == meanings[second].array;
}

void model_add_registers(Model *model, RegisterFile file, int count)
{
    for (int reg = register_of(file, 0); reg < register_of(file, count); reg++)
        if (!registers_have(&model->function.reserved, reg))
            registers_add(&model->function.allocatable, reg);
}

Model *model_create(const Machine *machine)
{
    Model *model = g_new0(Model, 1);
    model->oracle.may_alias = same_array;
    model->function = (Function){.name = "model",
                                 .runner = &model->runner,
                                 .machine = *machine,
                                 .stack_pointer = MODEL_STACK_POINTER,
                                 .red_zone = RED_ZONE,
                                 .branch_reach = 1 << 15,
                                 .oracle = &model->oracle};
    registers_add(&model->function.reserved, 0);
    registers_add(&model->function.reserved, MODEL_STACK_POINTER);
    model_add_registers(model, FILE_SCALAR, machine->registers);
    model_add_registers(model, FILE_VECTOR, machine->vector_registers);
    model_add_block(model, NO_LOOP);
    return model;
}

void model_free(Model *model)
{
    function_free(&model->function);
    ARRAY_FREE(&model->meanings);
    g_free(model);
}

int model_add_block(Model *model, int loop)
{
    const int block = function_add_block(&model->function, loop == NO_LOOP ? 1 : 32, loop);
    ARRAY_PUSH(&model->function.layout, block);
    return block;
}

int model_add_loop(Model *model, int header)
{
    ARRAY_PUSH(&model->function.loops, (Loop){.header = header});
    return model->function.blocks.items[header].loop = model->function.loops.count - 1;
}

void model_add_op(Model *model, int block, Op op, Meaning meaning)
{
    op.origin = model->meanings.count;
    op.loop = model->function.blocks.items[block].loop;
    meaning.adds = op.kind == OP_COPY || op.kind == OP_ADD_IMMEDIATE;
    ARRAY_PUSH(&model->meanings, meaning);
    ARRAY_PUSH(&model->function.blocks.items[block].ops, op);
}

static uint32_t mix(uint32_t hash, uint32_t value)
{
    hash = (hash ^ value) * 0x9e3779b1U + 0x7f4a7c15U;
    return hash ^ hash >> 15;
}

static uint32_t load(Core *core, const Op *op, uint32_t address)
{
    if (core->reference && !op->memory.never_faults &&
        !g_hash_table_contains(core->reference->readable, GUINT_TO_POINTER(address)))
        cr_assert_fail("op %d loads from %#x, which may not exist", op->origin, address);
    gpointer stored = NULL;
    return g_hash_table_lookup_extended(core->run.memory, GUINT_TO_POINTER(address), NULL, &stored)
               ? GPOINTER_TO_UINT(stored)
               : mix(1, address);
}

static uint32_t read_register(const Core *core, const Op *op, int reg)
{
    if (reg == NO_REGISTER)
        return 0;
    if (core->lands[reg] > core->run.words)
        cr_assert_fail("op %d reads register %d in flight", op->origin, reg);
    return core->run.registers[reg];
}

// Of a branch, or of the op that computes its condition.
static bool passes_test(const Core *core, const Op *op, const Effect *effect)
{
    const int one_in = core->model->meanings.items[op->origin].one_in;
    return (one_in ? effect->result % one_in == 0 : effect->sources[0] != effect->sources[1]) !=
           op->inverted;
}

static Effect read_sources(Core *core, const Op *op)
{
    Effect effect = {.result = (uint32_t)op->origin,
                     .is_squashed = op->guard != NO_REGISTER &&
                                    ((read_register(core, op, op->guard) & GUARD_BITS) == 0) !=
                                        op->guard_negated};
    for (int i = 0; i < op->source_count; i++) {
        effect.sources[i] = read_register(core, op, op->sources[i]);
        effect.result = mix(effect.result, effect.sources[i]);
    }
    if (op->is_condition)
        effect.result = passes_test(core, op, &effect);
    else if (op->origin == NO_ORIGIN && op_is_transfer(op))
        effect.result = effect.sources[0];
    else if (op->kind == OP_COMPUTE &&
             (op->origin == NO_ORIGIN || core->model->meanings.items[op->origin].adds))
        effect.result = effect.sources[0] + op->immediate;
    else if (op->kind == OP_COMPUTE)
        effect.result &= core->model->meanings.items[op->origin].mask;
    if (op->kind == OP_COPY || op->kind == OP_ADD_IMMEDIATE)
        effect.result = effect.sources[0] + op->immediate;
    if (op_is_access(op))
        effect.address =
            effect.sources[op->memory.base] + op->immediate +
            (op->memory.index == NO_SOURCE ? 0
                                           : effect.sources[op->memory.index] << op->memory.shift);
    if (op_uses_red_zone(op) && op->immediate < -core->model->function.red_zone)
        cr_assert_fail("a spill lies below the red zone");
    if (op->kind == OP_STORE)
        effect.result = mix(effect.address, effect.sources[0]);
    const bool is_off = op->memory.gained_condition && effect.sources[op->source_count - 1] == 0;
    if (op->kind == OP_LOAD && !effect.is_squashed)
        effect.result = is_off ? 0 : load(core, op, effect.address);
    for (int below = 0; op_is_access(op) && !effect.is_squashed && below <= op->memory.bytes_below;
         below += 4)
        g_hash_table_add(core->run.readable, GUINT_TO_POINTER(effect.address - below));
    return effect;
}

static void expect_own_registers(const Machine *machine, const Op *op)
{
    const int own = op->slot * machine->clusters / machine->slots;
    int foreign = 0;
    for (int i = 0; i < op_read_count(op); i++)
        foreign += op_read(op, i) != NO_REGISTER && register_cluster(op_read(op, i)) != own;
    for (int i = 0; i < op->result_count; i++)
        foreign += register_cluster(op->results[i]) != own;
    if (foreign != op_is_transfer(op))
        cr_assert_fail("op %d in slot %d names %d registers of other clusters", op->origin,
                       op->slot, foreign);
}

static void write_results(Core *core, const Op *op, const Effect *effect, bool timed)
{
    const UnitTiming *timing = &core->model->function.machine.units[op->unit];
    const int now = core->run.words;
    if (op->kind == OP_STORE && !effect->is_squashed)
        g_hash_table_insert(core->run.memory, GUINT_TO_POINTER(effect->address),
                            GUINT_TO_POINTER(effect->sources[0]));
    if (op->memory.ordered && !effect->is_squashed)
        core->run.history = mix(core->run.history, effect->address);
    for (int i = 0; i < op->result_count && !effect->is_squashed; i++)
        core->run.registers[op->results[i]] = i == 0 ? effect->result : mix(effect->result, i);
    if (op->kind == OP_COUNTER)
        core->counter =
            op->origin == NO_ORIGIN ? core->counter + op->immediate : effect->sources[0];
    if (!timed || op_is_counted_branch(op))
        return;
    if (!(timing->slots >> op->slot & 1) || core->unit_free[op->unit][op->slot] > now)
        cr_assert_fail("op %d has no unit free in slot %d", op->origin, op->slot);
    if (core->model->function.machine.clusters > 1)
        expect_own_registers(&core->model->function.machine, op);
    core->unit_free[op->unit][op->slot] = now + timing->busy;
    for (int i = 0; i < op->result_count; i++) {
        if (core->lands[op->results[i]] >= now + timing->latency)
            cr_assert_fail("op %d overtakes a write to register %d", op->origin, op->results[i]);
        core->lands[op->results[i]] = now + timing->latency;
    }
}

static void hand_over(Core *core, const Op *op)
{
    for (int reg = 0; reg < REGISTER_COUNT; reg++) {
        if (core->lands[reg] > core->run.words)
            cr_assert_fail("register %d is in flight at the target of op %d", reg, op->origin);
        if (op->implicit && registers_have(&op->implicit->reads, reg))
            core->run.history = mix(core->run.history, core->run.registers[reg]);
    }
    const bool is_clustered = core->model->function.machine.clusters > 1;
    for (int reg = 0; reg < REGISTER_COUNT; reg++)
        if ((op->implicit && registers_have(&op->implicit->clobbers, reg)) ||
            (is_clustered && register_cluster(reg) > 0))
            core->run.registers[reg] = mix(core->run.history, reg);
    const uint32_t dead_end = STACK_TOP + (op->kind == OP_LEAVE ? FRAME : 0);
    for (uint32_t address = STACK_TOP - RED_ZONE; address < dead_end; address += 4)
        g_hash_table_remove(core->run.memory, GUINT_TO_POINTER(address));
}

static bool is_taken(Core *core, const Op *op, const Effect *effect)
{
    if (op_is_counted_branch(op))
        return (--core->counter != 0) != op->inverted;
    return op->kind == OP_BRANCH ? passes_test(core, op, effect) : op->kind == OP_JUMP;
}

// Returns the op that sends control elsewhere, or NULL.
static const Op *run_word(Core *core, const Op *ops, int count, bool timed)
{
    Effect effects[MAX_SLOTS + 1];
    SlotSet taken_slots = 0;
    int branches = 0;
    const Op *transfer = NULL;
    for (int i = 0; i < count; i++) {
        const SlotSet slot = op_is_counted_branch(&ops[i]) ? 0 : 1u << ops[i].slot;
        if (slot != 0 && slot <= taken_slots)
            cr_assert_fail("op %d shares a slot", ops[i].origin);
        taken_slots |= slot;
        if (op_is_control(&ops[i]) && ++branches > 1)
            cr_assert_fail("op %d shares a word with another branch", ops[i].origin);
        effects[i] = read_sources(core, &ops[i]);
        for (int j = 0; j < i; j++)
            if (ops[i].kind == OP_STORE && ops[j].kind == OP_STORE &&
                effects[i].address == effects[j].address)
                cr_assert_fail("two stores overlap in one word");
    }
    for (int i = 0; i < count; i++)
        write_results(core, &ops[i], &effects[i], timed);
    if (++core->run.words > MOST_WORDS)
        cr_assert_fail("the program does not end");
    for (int i = 0; i < count; i++) {
        if (ops[i].kind == OP_CALL || ops[i].kind == OP_LEAVE)
            hand_over(core, &ops[i]);
        if (ops[i].kind == OP_LEAVE || is_taken(core, &ops[i], &effects[i]))
            transfer = &ops[i];
    }
    return transfer;
}

static void rotate(Core *core, const Ring *ring, RegisterFile file)
{
    for (int i = ring->count - 1; i > 0; i--) {
        const int to = register_of(file, ring->numbers[i]);
        const int from = register_of(file, ring->numbers[i - 1]);
        const uint32_t value = core->run.registers[to];
        const int lands = core->lands[to];
        core->run.registers[to] = core->run.registers[from];
        core->lands[to] = core->lands[from];
        core->run.registers[from] = value;
        core->lands[from] = lands;
    }
}

// Returns the branch if it is taken in the end.
static const Op *end_kernel(Core *core, const Block *block, const Op *taken)
{
    const Ring *stages = &block->rotation->stages;
    rotate(core, &block->rotation->rings[FILE_SCALAR], FILE_SCALAR);
    rotate(core, &block->rotation->rings[FILE_VECTOR], FILE_VECTOR);
    if (stages->count == 0)
        return taken;
    const bool starts = taken && core->run.registers[stages->numbers[0]] != 0;
    rotate(core, stages, FILE_SCALAR);
    core->run.registers[stages->numbers[0]] = starts;
    bool has_work = false;
    for (int i = 0; i < stages->count; i++) {
        if (core->lands[stages->numbers[i]] >= core->run.words)
            cr_assert_fail("a stage predicate is in flight");
        has_work |= core->run.registers[stages->numbers[i]] != 0;
    }
    return has_work ? block_terminator(block) : NULL;
}

static int run_block(Core *core, int id)
{
    const Function *function = &core->model->function;
    const Block *block = &function->blocks.items[id];
    for (int word = 0, first = 0; word < (block->packed ? block->words : block->ops.count);
         word++) {
        int end = block->packed ? first : first + 1;
        while (block->packed && end < block->ops.count && block->ops.items[end].word == word)
            end++;
        const Op *transfer = run_word(core, end > first ? &block->ops.items[first] : NULL,
                                      end - first, block->packed);
        if (block->rotation && word == block->words - 1)
            transfer = end_kernel(core, block, transfer);
        if (transfer)
            return transfer->target;
        first = end;
    }
    if (block->packed && block->next != function->layout.items[function_position(function, id) + 1])
        cr_assert_fail("block %d falls into a block that does not follow it", id);
    return block->next;
}

Run model_run(const Model *model, int trips, const Run *reference)
{
    Core core = {
        .model = model,
        .reference = reference,
        .run = {.memory = g_hash_table_new(NULL, NULL), .readable = g_hash_table_new(NULL, NULL)}};
    for (int reg = 0; reg < REGISTER_COUNT; reg++)
        core.run.registers[reg] = mix(reg, trips);
    core.run.registers[1] = 0x100000;
    core.run.registers[2] = 0x100008; // the same array
    core.run.registers[3] = 0x900000;
    core.run.registers[MODEL_TRIPS] = trips;
    core.run.registers[MODEL_STACK_POINTER] = STACK_TOP;
    for (int block = model->function.layout.items[0]; block != NO_BLOCK;)
        block = run_block(&core, block);
    return core.run;
}

bool runs_agree(const Run *left, const Run *right)
{
    GHashTableIter entries;
    gpointer address = NULL;
    gpointer value = NULL;
    bool same = left->history == right->history &&
                g_hash_table_size(left->memory) == g_hash_table_size(right->memory);
    for (g_hash_table_iter_init(&entries, left->memory);
         g_hash_table_iter_next(&entries, &address, &value);)
        same &= g_hash_table_lookup(right->memory, address) == value;
    return same;
}

void run_free(Run *run)
{
    g_hash_table_destroy(run->memory);
    g_hash_table_destroy(run->readable);
}
