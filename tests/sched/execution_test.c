// Scheduled code must compute what the sequential code does, with no hazard, at every trip count.
#include "sched/code/liveness.h"
#include "sched/code/print.h"
#include "sched/passes/schedule_function.h"
#include "sched/registers/lowering.h"
#include "tests/sched/random_machine.h"
#include "tests/sched/random_program.h"

#include <criterion/criterion.h>
#include <stdio.h>

static const int trip_counts[] = {1, 2, 3, 4, 5, 6, 7, 9, 12, 23};
enum { TRIP_COUNTS = G_N_ELEMENTS(trip_counts) };

// The strategy of --assign for the tests that follow.
static Assigner assigner = {.conflicts = 100};

static void schedule_model(Model *model, const char *name)
{
    Scheduler scheduler;
    Error error;
    cr_assert(scheduler_open(name, &scheduler, &error), "%s", error.message);
    const ScheduleOptions options = {
        .scheduler = &scheduler, .assigner = &assigner, .optimizes = true};
    cr_assert(schedule_function(&model->function, &options, &error), "%s", error.message);
    scheduler_close(&scheduler);
}

static void expect_branches_in_reach(const Function *function)
{
    g_autofree int *start = g_new0(int, function->blocks.count);
    for (int i = 1; i < function->layout.count; i++) {
        const int before = function->layout.items[i - 1];
        start[function->layout.items[i]] = start[before] + function->blocks.items[before].words;
    }
    for (int i = 0; i < function->layout.count; i++) {
        const int id = function->layout.items[i];
        const Op *branch = block_terminator(&function->blocks.items[id]);
        if (branch && branch->kind == OP_BRANCH &&
            abs(start[branch->target] - start[id] - branch->word) *
                    machine_word_bytes(&function->machine) >=
                function->branch_reach)
            cr_assert_fail("a branch cannot reach its target");
    }
}

typedef struct LoopForms {
    int overlapped; // pipelined over several stages
    int counted;
    int rotating;
    int kernel_only;
} LoopForms;

// Frees the model, and adds its loops to `forms`.
static void expect_same_results_in(Model *model, const char *scheduler, int seed, LoopForms *forms)
{
    Run expected[TRIP_COUNTS];
    for (int i = 0; i < TRIP_COUNTS; i++)
        expected[i] = model_run(model, trip_counts[i], NULL);
    g_autofree char *before = function_text(&model->function);
    schedule_model(model, scheduler);
    expect_branches_in_reach(&model->function);
    for (int i = 0; i < TRIP_COUNTS; i++) {
        Run actual = model_run(model, trip_counts[i], &expected[i]);
        if (!runs_agree(&expected[i], &actual)) {
            g_autofree char *after = function_text(&model->function);
            fprintf(stderr, "before:\n%s\nafter:\n%s", before, after);
            cr_assert_fail("seed %d under %s goes wrong for %d trips", seed, scheduler,
                           trip_counts[i]);
        }
        run_free(&actual);
        run_free(&expected[i]);
    }
    for (int loop = 0; loop < model->function.loops.count; loop++) {
        const LoopRecord *record = &model->function.loops.items[loop].record;
        forms->overlapped += record->stages > 1;
        forms->counted += record->is_hardware_loop;
        forms->rotating += record->rotating[FILE_SCALAR] + record->rotating[FILE_VECTOR] > 0;
        forms->kernel_only += record->is_kernel_only;
    }
    model_free(model);
}

// Returns how many of its loops were pipelined over several stages.
static int expect_same_results(Model *model, const char *scheduler, int seed)
{
    LoopForms forms = {0};
    expect_same_results_in(model, scheduler, seed, &forms);
    return forms.overlapped;
}

// Turns some of the schedulers' optimizations off, and gives their constants random values.
static void vary_settings(GRand *random, PassSettings *settings)
{
    for (Pass pass = PASS_PIPELINE; pass <= PASS_PAD; pass++)
        if (random_chance(random, 20))
            pass_settings_disable_range(settings, pass, pass);
    for (Heuristic which = HEURISTIC_COLD_EDGE_CHANCE; which <= HEURISTIC_WORDS_PER_PENALTY;
         which++) {
        const HeuristicInfo *info = heuristic_info(which);
        const double value =
            g_rand_double_range(random, info->low, MIN(info->high, 2 * info->usual));
        settings->heuristics.is_changed[which] = random_chance(random, 30);
        settings->heuristics.values[which] = info->is_whole ? (int)value : value;
    }
}

Test(execution, random_programs_on_random_machines)
{
    static const char *const schedulers[] = {"sms",   "ims",   "auto", "slack",
                                             "stage", "exact", "list", "none"};
    const int count = property_count(240);
    int overlapped = 0;
    for (int seed = property_first_seed(); seed < property_first_seed() + count; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Machine machine = random_chance(random, 40) ? builtin_machine("vliw4-simd")
                                                    : random_machine(random, 8, 7);
        if (random_chance(random, 15)) {
            machine.registers = random_int(random, 33, MAX_SCALAR_REGISTERS);
            machine.vector_registers = random_int(random, 33, MAX_VECTOR_REGISTERS);
        }
        if (g_getenv("SCHED_TEST_COUNT"))
            fprintf(stderr, "seed %d\r", seed);
        Model *model = random_program(random, &machine);
        if (random_chance(random, 20))
            vary_settings(random, &model->runner.settings);
        overlapped += expect_same_results(model, schedulers[seed % G_N_ELEMENTS(schedulers)], seed);
    }
    cr_assert_geq(overlapped, count / 4, "only %d loops were pipelined", overlapped);
}

Test(execution, random_programs_with_hardware_loops_and_rotation)
{
    static const char *const schedulers[] = {"sms", "ims", "auto", "slack", "list"};
    const int count = property_count(240);
    LoopForms forms = {0};
    for (int seed = property_first_seed(); seed < property_first_seed() + count; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Machine machine = random_chance(random, 40) ? builtin_machine("vliw4-simd")
                                                    : random_machine(random, 8, 7);
        machine.hardware_loops = random_chance(random, 70);
        machine.rotating_registers = random_chance(random, 85);
        machine.predication = random_chance(random, 70);
        if (random_chance(random, 30))
            machine.registers = random_int(random, 33, MAX_SCALAR_REGISTERS);
        if (g_getenv("SCHED_TEST_COUNT"))
            fprintf(stderr, "seed %d\r", seed);
        Model *model = random_program(random, &machine);
        Heuristics *heuristics = &model->runner.settings.heuristics;
        heuristics->is_changed[HEURISTIC_COMPACT_LOOP_PRICE] = random_chance(random, 80);
        heuristics->values[HEURISTIC_COMPACT_LOOP_PRICE] = 10;
        expect_same_results_in(model, schedulers[seed % G_N_ELEMENTS(schedulers)], seed, &forms);
    }
    cr_assert_geq(forms.counted, count / 3, "only %d hardware loops", forms.counted);
    cr_assert_geq(forms.rotating, count / 20, "only %d loops rotate", forms.rotating);
    cr_assert_geq(forms.kernel_only, count / 40, "only %d loops are kernel-only",
                  forms.kernel_only);
}

Test(execution, random_programs_on_machines_with_clusters)
{
    static const char *const schedulers[] = {"sms", "ims", "auto", "slack", "list", "auto", "none"};
    const int count = property_count(42);
    int overlapped = 0;
    for (int seed = property_first_seed(); seed < property_first_seed() + count; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Machine machine = random_clustered_machine(random);
        machine.hardware_loops = random_chance(random, 30);
        machine.rotating_registers = random_chance(random, 30);
        if (g_getenv("SCHED_TEST_COUNT"))
            fprintf(stderr, "seed %d\r", seed);
        Model *model = random_program(random, &machine);
        if (random_chance(random, 20))
            vary_settings(random, &model->runner.settings);
        assigner.kind = (AssignerKind)(seed % ASSIGNER_PLUGIN);
        overlapped += expect_same_results(model, schedulers[seed % G_N_ELEMENTS(schedulers)], seed);
    }
    cr_assert_geq(overlapped, count / 5, "only %d loops were pipelined", overlapped);
}

static Op op_with(OpKind kind, Unit unit, int result, int first, int second)
{
    Op op = op_create(kind, unit, NO_LOOP);
    if (result != NO_REGISTER)
        op_add_result(&op, result);
    op_add_source(&op, first);
    op_add_source(&op, second);
    op.immediate_bits = 14;
    if (op_is_access(&op)) {
        op.memory.base = kind == OP_STORE;
        op.memory.bytes = 4;
    }
    return op;
}

static void add_step(Model *model, int block, int reg, int step)
{
    Op op = op_with(OP_ADD_IMMEDIATE, UNIT_ALU, reg, reg, NO_REGISTER);
    op.immediate = step;
    model_add_op(model, block, op, (Meaning){0});
}

// p[distance] = f(p[0]) for each p of an array, with a multiplication for f.
static Model *in_place_loop(int distance)
{
    const Machine machine = builtin_machine("vliw4");
    const Meaning plain = {.mask = UINT32_MAX};
    Model *model = model_create(&machine);
    const int body = model->function.blocks.items[0].next = 1;
    model_add_loop(model, model_add_block(model, 0));
    const int end = model_add_block(model, NO_LOOP);
    model->function.blocks.items[body].next = end;

    Op store = op_with(OP_STORE, UNIT_STORE, NO_REGISTER, 7, 1);
    Op branch = op_with(OP_BRANCH, UNIT_BRANCH, NO_REGISTER, MODEL_TRIPS, NO_REGISTER);
    store.immediate = 4 * distance;
    branch.target = body;
    branch.probability = 0.99;
    model_add_op(model, body, op_with(OP_LOAD, UNIT_LOAD, 7, 1, NO_REGISTER), plain);
    model_add_op(model, body, op_with(OP_COMPUTE, UNIT_MUL, 7, 7, 8), plain);
    model_add_op(model, body, store, plain);
    add_step(model, body, 1, 4);
    add_step(model, body, MODEL_TRIPS, -1);
    model_add_op(model, body, branch, plain);
    model_add_op(model, end, op_create(OP_LEAVE, UNIT_BRANCH, NO_LOOP), plain);
    return model;
}

static int words_for(const Model *model, int trips)
{
    Run run = model_run(model, trips, NULL);
    run_free(&run);
    return run.words;
}

// if (*p) sum = f(sum, *p), over an array: the guarded op must keep one register all the way round.
static Model *guarded_sum_loop(void)
{
    enum { ITEM = 7, SUM = 8 };
    const Machine machine = builtin_machine("vliw4");
    const Meaning plain = {.mask = UINT32_MAX};
    Model *model = model_create(&machine);
    const int body = model->function.blocks.items[0].next = 1;
    model_add_loop(model, model_add_block(model, 0));
    const int end = model_add_block(model, NO_LOOP);
    model->function.blocks.items[body].next = end;

    Op update = op_with(OP_COMPUTE, UNIT_ALU, SUM, SUM, ITEM);
    Op branch = op_with(OP_BRANCH, UNIT_BRANCH, NO_REGISTER, MODEL_TRIPS, NO_REGISTER);
    Op leave = op_create(OP_LEAVE, UNIT_BRANCH, NO_LOOP);
    ImplicitRegisters returned = {0};
    update.guard = ITEM;
    branch.target = body;
    branch.probability = 0.99;
    registers_add(&returned.reads, SUM);
    leave.implicit = function_keep_implicit(&model->function, &returned);
    model_add_op(model, body, op_with(OP_LOAD, UNIT_LOAD, ITEM, 1, NO_REGISTER), plain);
    model_add_op(model, body, update, plain);
    add_step(model, body, 1, 4);
    add_step(model, body, MODEL_TRIPS, -1);
    model_add_op(model, body, branch, plain);
    model_add_op(model, end, leave, plain);
    return model;
}

Test(execution, a_guarded_update_is_pipelined_with_no_copy)
{
    Model *model = guarded_sum_loop();
    schedule_model(model, "exact");
    const LoopRecord *record = &model->function.loops.items[0].record;
    cr_expect_eq(record->ops, 5);
    cr_expect_eq(record->ii, 2);
    cr_expect_eq(words_for(model, 140) - words_for(model, 20), 120 * 2);
    model_free(model);
    expect_same_results(guarded_sum_loop(), "exact", 0);
}

enum { CHAINS = 4, CHAIN_LENGTH = 30 };

static void add_spill_and_reload(Model *model, int reg)
{
    Op accesses[] = {op_with(OP_STORE, UNIT_STORE, NO_REGISTER, reg, MODEL_STACK_POINTER),
                     op_with(OP_LOAD, UNIT_LOAD, reg, MODEL_STACK_POINTER, NO_REGISTER)};
    for (size_t i = 0; i < G_N_ELEMENTS(accesses); i++) {
        accesses[i].memory.spill = true;
        accesses[i].memory.spill_slot = 1;
        accesses[i].immediate = 4;
        model_add_op(model, 0, accesses[i], (Meaning){.array = FRAME_ARRAY});
    }
}

// Independent chains of multiplications, one after another in the only register that is free. If
// they `spill`, each passes its value through one shared slot at its start and at its end.
static Model *serial_chains(bool spill)
{
    enum { FREE = 7 };
    const Machine machine = builtin_machine("vliw4");
    const Meaning plain = {.mask = UINT32_MAX};
    Model *model = model_create(&machine);
    for (int chain = 0; chain < CHAINS; chain++) {
        Op load = op_with(OP_LOAD, UNIT_LOAD, FREE, 1, NO_REGISTER);
        Op store = op_with(OP_STORE, UNIT_STORE, NO_REGISTER, FREE, 1);
        load.immediate = store.immediate = 4 * chain;
        model_add_op(model, 0, load, plain);
        for (int i = 0; i < CHAIN_LENGTH; i++) {
            if (spill && (i == 0 || i == CHAIN_LENGTH - 1))
                add_spill_and_reload(model, FREE);
            model_add_op(model, 0, op_with(OP_COMPUTE, UNIT_MUL, FREE, FREE, FREE), plain);
        }
        model_add_op(model, 0, store, plain);
    }
    Op leave = op_create(OP_LEAVE, UNIT_BRANCH, NO_LOOP);
    ImplicitRegisters kept = {.reads = model->function.allocatable};
    registers_remove(&kept.reads, FREE);
    leave.implicit = function_keep_implicit(&model->function, &kept);
    model_add_op(model, 0, leave, plain);
    return model;
}

static int words_of_chains(bool spill, bool respill)
{
    Model *model = serial_chains(spill);
    if (!respill)
        pass_settings_disable_range(&model->runner.settings, PASS_RESPILL, PASS_RESPILL);
    schedule_model(model, "list");
    const int words = words_for(model, 1);
    model_free(model);
    return words;
}

Test(execution, chains_overlap_even_if_no_register_is_free)
{
    // A multiplication takes 3 words. The loads, stores, spills and reloads may add 10.
    cr_expect_geq(words_of_chains(false, false), CHAINS * 3 * CHAIN_LENGTH);
    cr_expect_leq(words_of_chains(false, true), 3 * CHAIN_LENGTH + 10);
    expect_same_results(serial_chains(false), "list", 0);
}

Test(execution, a_shared_spill_slot_does_not_keep_chains_apart)
{
    cr_expect_eq(words_of_chains(true, true), words_of_chains(false, true));
    expect_same_results(serial_chains(true), "list", 0);
}

// Groups of six values that are spilled until their stores: far more spills in all than the red
// zone has room for at once.
Test(execution, spills_share_the_red_zone)
{
    enum { GROUPS = 12, VALUES = 6, FIRST = 7 };
    const Meaning plain = {.mask = UINT32_MAX};
    const Machine machine = builtin_machine("vliw4");
    Model *model = model_create(&machine);
    Function *function = &model->function;
    function->red_zone = 4 * 2 * VALUES;
    for (int group = 0; group < GROUPS; group++) {
        for (int i = 0; i < 2 * VALUES; i++) {
            const int reg = FIRST + i % VALUES;
            Op op = i < VALUES ? op_with(OP_COMPUTE, UNIT_ALU, reg, 1, NO_REGISTER)
                               : op_with(OP_STORE, UNIT_STORE, NO_REGISTER, reg, 1);
            op.immediate = i < VALUES ? 0 : 4 * (group * VALUES + i % VALUES);
            model_add_op(model, 0, op, plain);
        }
    }
    model_add_op(model, 0, op_create(OP_LEAVE, UNIT_BRANCH, NO_LOOP), plain);
    Run expected = model_run(model, 1, NULL);

    liveness_compute(function);
    Block *block = &function->blocks.items[0];
    const Op leave = ARRAY_POP(&block->ops);
    Trace trace = trace_from_block(function, block);
    SpillStepArray steps = {0};
    for (int op = 0; op < trace.ops.count; op++)
        if (trace_op(&trace, op)->kind == OP_COMPUTE)
            ARRAY_PUSH(&steps, (SpillStep){op + 1, SPILL_EVICT, trace_result(&trace, op, 0)});
    Lowered lowered;
    cr_assert(trace_lower(&trace, &steps, NO_LOOP, &lowered));
    cr_assert_eq(lowered.ops.count, block->ops.count + 2 * GROUPS * VALUES);
    block->ops.count = 0;
    for (int op = 0; op < lowered.ops.count; op++)
        ARRAY_PUSH(&block->ops, lowered.ops.items[op]);
    ARRAY_PUSH(&block->ops, leave);
    lowered_free(&lowered);
    ARRAY_FREE(&steps);
    trace_free(&trace);
    Run actual = model_run(model, 1, &expected);
    cr_expect(runs_agree(&expected, &actual));
    run_free(&actual);
    run_free(&expected);
    model_free(model);
}

Test(execution, an_op_refuses_more_operands_than_it_holds)
{
    Op op = op_create(OP_COMPUTE, UNIT_ALU, NO_LOOP);
    for (int reg = 1; reg <= MAX_SOURCES + 1; reg++)
        cr_expect_eq(op_add_source(&op, reg), reg <= MAX_SOURCES);
    for (int reg = 1; reg <= MAX_RESULTS + 1; reg++)
        cr_expect_eq(op_add_result(&op, reg), reg <= MAX_RESULTS);
    cr_expect(op.source_count == MAX_SOURCES && op.result_count == MAX_RESULTS);
}

Test(execution, the_reported_ii_is_the_one_that_runs)
{
    // Load 2, multiply 3 and store 1 make a cycle of 6 words over `distance` iterations.
    static const struct {
        int distance;
        int ii;
    } cases[] = {{0, 2}, {1, 6}, {2, 3}, {3, 2}, {-1, 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Model *model = in_place_loop(cases[i].distance);
        schedule_model(model, "exact");
        const LoopRecord *record = &model->function.loops.items[0].record;
        cr_expect_eq(record->ii, cases[i].ii, "distance %d gives II %d", cases[i].distance,
                     record->ii);
        cr_expect(record->optimal);
        cr_expect_eq(words_for(model, 140) - words_for(model, 20), 120 * cases[i].ii);
        model_free(model);
        expect_same_results(in_place_loop(cases[i].distance), "auto", 0);
    }
}
