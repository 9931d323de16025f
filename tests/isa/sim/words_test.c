// What words compute and what they count, against values worked out from the manual.
#include "isa/sim/costs.h"
#include "tests/isa/sim/each_engine.h"

#include <criterion/criterion.h>

Test(words, all_operations_read_before_any_writes)
{
    const Machine machine = test_machine("vliw4-simd", NULL);
    expect_result(&machine,
                  "{ li r3, 1 ; li r4, 20 }\n{ add r3, r4, 0 ; add r4, r3, 0 }\n"
                  "{ jr lr ; sub r1, r3, r4 }",
                  19);
    expect_result(&machine,
                  "{ li r3, 5 }\n{ nop ; nop ; sw r3, [r1 + 0] ; lw r4, [r1 + 0] }\n"
                  "{ nop ; nop ; lw r5, [r1 + 0] }\n{ shl r4, r4, 8 }\n"
                  "{ jr lr ; or r1, r4, r5 }",
                  5);
    expect_result(&machine,
                  "{ li r3, 5 }\n{ li r4, 1 ; nop ; sw r3, [r1 + 0] if r4 }\n"
                  "{ nop ; nop ; lw r1, [r1 + 0] }\n{ jr lr }",
                  0);
    expect_result(&machine, "{ bne r3, 0, _start ; li r3, 1 }\n{ jr lr ; li lr, 0 ; li r1, 9 }", 9);
}

Test(words, overlapping_stores_land_in_slot_order)
{
    static const struct {
        const char *stores;
        uint32_t first_word;
    } cases[] = {
        {"sw r3, [r1 + 0] ; sw r4, [r1 + 0]", 0x2222},
        {"sw r4, [r1 + 0] ; sw r3, [r1 + 0]", 0x1111},
        {"sw r3, [r1 + 0] ; sb r4, [r1 + 1]", 0x2211},
        {"sb r4, [r1 + 1] ; sw r3, [r1 + 0]", 0x1111},
        {"sw r3, [r1 + 0] ; sw r4, [r1 + 0] if r0", 0x1111},
        {"vsh v3, [r1 + 0] ; sh r4, [r1 + 2]", 0x22223333},
        {"sw r4, [r1 + 0] ; vsw v3, [r1 + 0] if v1", 0x2222},
        {"sw r4, [r1 + 0] ; vsh v3, [r1 + 0] if v1", 0x33332222},
        // Every lane of these scatters stores to the first word, and the last lane wins.
        {"sw r4, [r1 + 0] ; vsw v2, [r1 + v0 << 2]", 0x1111},
        {"vsw v2, [r1 + v0 << 2] ; vsw v3, [r1 + v0 << 2]", 0x3333},
    };
    const Machine machines[] = {
        test_machine("vliw4-simd", SETTINGS("gather=yes")),
        test_machine("vliw4-simd", SETTINGS("gather=yes", "memory.slow.latency=2"))};
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        g_autofree char *source = g_strdup_printf(
            "li r3, 0x1111\nli r4, 0x2222\nvli v3, 0x3333\nvins v1, v0, r3, 1\nvins v2, v0, r3, 3\n"
            "{ nop ; nop ; %s }\nlw r1, [r1 + 0]\njr lr",
            cases[index].stores);
        for (size_t machine = 0; machine < G_N_ELEMENTS(machines); machine++)
            expect_result(&machines[machine], source, cases[index].first_word);
    }
}

Test(words, every_engine_goes_on_after_a_forgiven_overread)
{
    const Machine machine = test_machine("urisc", NULL);
    g_autoptr(Program) program =
        test_program(&machine, "again: add r4, r4, 3\nlw r5, [r1 + r3 << 2]\nadd r4, r4, r5\n"
                               "add r3, r3, 1\nbne r3, 6, again\nadd r1, r4, 0\njr lr");
    for (SimEngine engine = SIM_ENGINE_AUTO; engine <= SIM_ENGINE_JIT; engine++) {
        Error error, overread = {0};
        const SimOptions options = {.engine = engine, .max_cycles = 1000, .overread = &overread};
        g_autoptr(Simulator) simulator = simulator_new(program, &options, &error);
        const uint32_t buffer = address_space_add_buffer(simulator_space(simulator), 16,
                                                         &(BufferInfo){.name = "data"}, &error);
        uint32_t result = 0;
        cr_assert(simulator_call(simulator, program_entry(program), &buffer, 1, &result, &error),
                  "%s: %s", sim_engine_names[engine], error.message);
        cr_expect(result == 18 && simulator_cycles(simulator) == 32 && *overread.message, "%s",
                  sim_engine_names[engine]);
    }
}

Test(words, an_inactive_access_gives_zero_and_never_faults)
{
    const Machine machine = test_machine("urisc-simd", NULL);
    expect_result(&machine, "lw r1, [r0 + 1] if r0\nsw r1, [r0 + 0] if r0\njr lr", 0);
    // Only the first lane is inside the buffer.
    const char *source = "vli v0, 7\nli r3, 1\nvins v1, v1, r3, 0\nadd r1, r1, 4088\n"
                         "vsw v0, [r1 + 0] if v1\nvlw v0, [r1 + 0] if v1\nvmask r1, v0\njr lr";
    const Ending ending = run_in_each_engine(&machine, source);
    cr_assert(ending.finished && ending.result == 1);
    cr_assert(ending.figures.masked_lanes == 8 && ending.figures.active_lanes == 2);
}

Test(words, operations_at_their_edges)
{
    static const struct {
        const char *operation;
        uint32_t a, b, result;
    } cases[] = {
        {"shl", 1, 33, 2},
        {"sra", 0x80000000, 31, 0xffffffff},
        {"min", 0xffffffff, 1, 0xffffffff},
        {"minu", 0xffffffff, 1, 1},
        {"sle", 0x80000000, 0, 1},
        {"sltu", 0x80000000, 0, 0},
        {"mulh", 0xffffffff, 2, 0xffffffff},
        {"mulhu", 0xffffffff, 2, 1},
        {"div", 0x80000000, 0xffffffff, 0x80000000},
        {"rem", 0x80000000, 0xffffffff, 0},
        {"div", 0xfffffff9, 2, 0xfffffffd},
        {"divu", 7, 0, 0xffffffff},
        {"remu", 7, 0, 7},
        {"fadd", 1, 1, 2},
        {"fsub", 0x7f800000, 0x7f800000, 0x7fc00000},
        {"fdiv", 0x3f800000, 0x40400000, 0x3eaaaaab},
        {"fle", 0x7fc00000, 0x7fc00000, 0},
    };
    const Machine machine = test_machine("urisc", SETTINGS("div.slots=0", "fpu.slots=0"));
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        // The operands pass through memory, so that the host's compiler cannot fold them.
        g_autofree char *source = g_strdup_printf(
            "add r9, lr, 0\ncall f\n.long %u, %u\nf: lw r1, [lr + 0]\nlw r2, [lr + 4]\n"
            "%s r1, r1, r2\njr r9",
            cases[index].a, cases[index].b, cases[index].operation);
        expect_result(&machine, source, cases[index].result);
    }
}

static const char counted_loop[] = "{ li r3, 10 }\n"
                                   "again: { mul r4, r3, r3 ; add r3, r3, -1 ; vlw v0, [r1 + 0] }\n"
                                   "{ nop }\n"
                                   "{ nop }\n"
                                   "{ bne r3, 0, again ; add r5, r4, 0 ; nop ; sw r4, [sp + -4] }\n"
                                   "{ jr lr }";

Test(words, figures_of_a_loop)
{
    const Machine machine = test_machine("vliw4-simd", SETTINGS("branch.penalty=2"));
    const SimFigures figures = run_in_each_engine(&machine, counted_loop).figures;
    SimFigures expected = {.cycles = 62,
                           .words = 42,
                           .ops = 62,
                           .slot_ops = {22, 20, 10, 10},
                           .unit_ops = {[UNIT_ALU] = 21,
                                        [UNIT_MUL] = 10,
                                        [UNIT_LOAD] = 10,
                                        [UNIT_STORE] = 10,
                                        [UNIT_BRANCH] = 11},
                           .vector_ops = 10,
                           .taken_branches = 10,
                           .branch_stalls = 20,
                           .fetched_bytes = 42 * 16,
                           .accessed_bytes = 10 * (16 + 4),
                           .register_accesses = 1 + 10 * (3 + 2 + 1 + 1 + 2 + 2) + 1,
                           .vector_register_accesses = 10};
    uint64_t by_mnemonic = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(figures.mnemonic_ops); i++)
        by_mnemonic += expected.mnemonic_ops[i] = figures.mnemonic_ops[i];
    cr_expect_eq(by_mnemonic, expected.ops);
    cr_expect_eq(figures.mnemonic_ops[machine_find_form(&machine, "MULrr")->mnemonic_index], 10);
    cr_assert_arr_eq(&figures, &expected, sizeof figures);
}

static Costs total_costs(const Machine *machine, const char *source)
{
    g_autoptr(Program) program = test_program(machine, source);
    Error error;
    g_autoptr(Simulator) simulator = simulator_new(program, &(SimOptions){0}, &error);
    const uint32_t address = program_image(program)->stack.begin;
    cr_assert(simulator_call(simulator, program_entry(program), &address, 1, NULL, &error));
    bool marked;
    SlotCostsArray slots = simulator_costs(simulator, &marked);
    Costs total = {0};
    for (int index = 0; index < slots.count; index++)
        costs_add(&total, &slots.items[index].costs);
    ARRAY_FREE(&slots);
    return total;
}

Test(words, empty_slots_have_their_causes)
{
    const Machine machine = test_machine("vliw4-simd", SETTINGS("mul.busy=2"));
    const Costs loop = total_costs(&machine, counted_loop);
    cr_expect_eq(loop.of[COST_EMPTY_LATENCY], 80);
    cr_expect_eq(loop.of[COST_EMPTY_IDLE], 26);
    cr_expect(loop.of[COST_COPIES] == 10 && loop.of[COST_STACK_STORES] == 10);
    const Costs waiting = total_costs(
        &machine, "{ mul r3, r1, r1 }\n{ nop ; li r5, 1 }\n{ mul r4, r1, r1 }\n{ jr lr }");
    cr_expect_eq(waiting.of[COST_EMPTY_BUSY], 1);
    cr_expect_eq(waiting.of[COST_EMPTY_IDLE], 11);
}

Test(words, counters_hold_more_than_32_bits)
{
    const Machine machine = test_machine("vliw4", NULL);
    g_autoptr(GString) source = g_string_new("again:\n");
    for (int word = 1; word < 100; word++)
        g_string_append(source, "{ li r4, 1 ; li r5, 1 }\n");
    g_string_append(source, "{ bne r1, 1, again ; add r1, r1, -1 }\n{ jr lr }");
    g_autoptr(Program) program = test_program(&machine, source->str);
    Error error;
    g_autoptr(Simulator) simulator = simulator_new(program, &(SimOptions){0}, &error);
    const uint32_t trips = 50000000;
    cr_assert(simulator_call(simulator, program_entry(program), &trips, 1, NULL, &error));
    const SimFigures figures = simulator_figures(simulator);
    cr_assert_eq(figures.cycles, UINT64_C(5000000001));
    cr_assert_eq(figures.slot_ops[1], UINT64_C(5000000000));
    cr_assert_eq(simulator_cycles(simulator), figures.cycles);
}
