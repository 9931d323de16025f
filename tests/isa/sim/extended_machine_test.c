// The engines and the assembler on machines beyond the reference ones: all the registers and lanes
// there is room for, guards, speculative loads, stop bits and any meaning.
#include "isa/decode/operation.h"
#include "tests/isa/operations/random_meaning.h"
#include "tests/isa/sim/each_engine.h"

enum { OWN_MEANINGS = 120, SAMPLES = 6 };

static Machine largest_machine(void)
{
    return test_machine("urisc-simd", SETTINGS("registers=128", "vector_registers=64", "lanes=32",
                                               "predication=yes", "speculative_loads=yes"));
}

// `sel` and `vsel` get another meaning.
static Ending run_with_meaning(const char *source, const Meaning *meaning)
{
    const Machine machine =
        test_machine("urisc-simd", SETTINGS("registers=128", "vector_registers=64"));
    g_autoptr(Program) program = test_program(&machine, source);
    OperationTable table = *machine.operations;
    g_autofree OperationForm *forms = g_memdup2(table.forms, table.count * sizeof *forms);
    for (OperationForm *form = forms; form < forms + table.count; form++)
        if (g_str_has_suffix(form->mnemonic, "sel"))
            form->meaning = meaning;
    table.forms = forms;
    ((Machine *)program_machine(program))->operations = &table;
    return run_program_in_each_engine(program, source);
}

// The values pass through memory, so that the host's compiler cannot fold them. Each result is
// hashed into r127, once from scalars and twice from a lane.
Test(extended_machine, every_engine_computes_any_meaning)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < OWN_MEANINGS; trial++) {
        g_autofree Meaning *meaning = random_meaning(random);
        g_autoptr(GString) source = g_string_new(
            "li r99, samples; li r100, end\n"
            "loop: lw r64, [r99]; lw r65, [r99 + 4]; lw r66, [r99 + 8]\n"
            "vsplat v63, r64; vsplat v40, r66; vsel v50, v63, r65, v40; sel r90, r64, r65, r66\n"
            "vext r91, v50, 3; mul r127, r127, 31\n"
            "add r127, r127, r90; add r127, r127, r91; add r127, r127, r91\n"
            "add r99, r99, 12; bne r99, r100, loop; mov r1, r127; ret\n"
            ".data\n.p2align 2\nsamples:\n");
        uint32_t expected = 0;
        for (int sample = 0; sample < SAMPLES; sample++) {
            const uint32_t a = random_value(random), b = random_value(random),
                           c = random_value(random);
            g_string_append_printf(source, ".long %u, %u, %u\n", a, b, c);
            expected = expected * 31 + 3 * meaning_interpret(meaning, a, b, c);
        }
        g_string_append(source, "end:\n");
        const Ending ending = run_with_meaning(source->str, meaning);
        cr_assert(ending.finished && ending.result == expected, "%s. %s", meaning->text,
                  ending.error.message);
    }
}

Test(extended_machine, operations_are_as_wide_as_the_machine_needs)
{
    cr_expect_eq(test_machine("vliw4-simd", SETTINGS("speculative_loads=yes", "lanes=16")).op_bytes,
                 4);
    cr_expect_eq(test_machine("vliw4-simd", SETTINGS("lanes=32")).op_bytes, 5);
    cr_expect_eq(test_machine("vliw4-simd", SETTINGS("registers=128")).op_bytes, 5);
    cr_expect_eq(test_machine("vliw4-simd", SETTINGS("predication=yes")).op_bytes, 5);
    cr_expect_eq(largest_machine().op_bytes, 7);
}

Test(extended_machine, hazards_cover_the_last_register_and_guards)
{
    const Machine machine =
        test_machine("vliw4-simd", SETTINGS("vector_registers=64", "predication=yes"));
    expect_fault(&machine, "{ vmul v63, v1, v2 }\n{ vmask r1, v63 }\n",
                 "hazard: v63 is read before the result");
    expect_fault(&machine, "{ mul r5, r1, r2 }\n{ (!r5) li r1, 3 }\n",
                 "hazard: r5 is read before the result*: (!r5) li r1, 3");
}

Test(extended_machine, a_false_guard_keeps_the_destination_and_cannot_fault)
{
    const Machine machine = largest_machine();
    expect_result(&machine,
                  "li r105, 9; li r70, 1000\n"
                  "(r105) add r70, r70, 150; (!r106) add r70, r70, 50\n"
                  "(r106) add r70, r70, 5000; (!r105) add r70, r70, 5000\n"
                  "(r106) lw r70, [r0 + 8]; (r106) sw r70, [r0 + 8]; (r106) jr r0\n"
                  // Lane 31 alone is guarded in: it stores 30, and the other lanes keep their 4.
                  "vins v41, v41, r105, 31; vli v8, 30; vli v9, 4\n"
                  "(v41) vsw v8, [r1]; (v41) vlw v9, [r1]; (!v41) vadd v9, v9, 1\n"
                  "lw r2, [r1]; vext r3, v9, 31; vext r4, v9, 1\n"
                  "add r1, r70, r2; add r1, r1, r3; add r1, r1, r4; ret\n",
                  1235);
}

Test(extended_machine, a_speculative_load_gives_zero_in_place_of_a_fault)
{
    const Machine machine = test_machine("vliw4-simd", SETTINGS("speculative_loads=yes"));
    expect_result(
        &machine,
        "li r3, 7; li r4, 8; sw r3, [r1 + 4088]; add r5, r1, 4088; li r6, 9\n"
        "lws r3, [r0 + 4]; lws r4, [r5 + 1]; lhus r6, [r5 + r0]\n" // null, misaligned, fine
        "vlws v1, [r5]; vmask r7, v1\n" // the last three lanes are outside
        "add r1, r3, r4; add r1, r1, r6; add r1, r1, r7; ret\n",
        8);
    expect_fault(&machine, "lw r3, [r0 + 4]\n", "bad address");
}

Test(extended_machine, a_stepped_base_is_ready_in_the_next_word)
{
    const Machine machine =
        test_machine("vliw4", SETTINGS("post_increment=yes", "predication=yes"));
    expect_result(&machine,
                  "li r3, 7; li r4, 20; mov r5, r1; sw r3, [r5], 4; sw r4, [r5], -4\n"
                  "(!r3) lw r3, [r5], 400\n"
                  "{ nop ; nop ; lw r6, [r5], 4 }\n{ nop ; nop ; lw r7, [r5], 96 }\n{ nop }\n"
                  "sub r1, r5, r1; add r1, r1, r6; add r1, r1, r7; ret\n",
                  127);
    expect_fault(&machine, "{ nop ; nop ; lw r1, [r1], 4 }\n", "hazard: *both write r1");
    expect_fault(&machine, "{ li r1, 0 ; nop ; lw r3, [r1], 4 }\n", "hazard: *both write r1");
}

Test(extended_machine, stop_bits_store_no_nop)
{
    static const char source[] = "{ li r1, 0 ; nop ; li r2, 5 }\n"
                                 "loop: { nop ; add r1, r1, r2 ; nop ; add r2, r2, -1 }\n"
                                 "{ nop }\n{ bne r2, 0, loop }\n{ ret }\n";
    const Machine machine = test_machine("vliw4", SETTINGS("stop_bits=yes"));
    g_autoptr(Program) program = test_program(&machine, source);
    const AddressRange code = program_code_range(program);
    cr_expect_eq(code.end - code.begin, 12 + 12 + 4 + 8 + 8);
    const Ending ending = run_program_in_each_engine(program, source);
    cr_expect(ending.result == 15 && ending.figures.words == 17, "%s", ending.error.message);
}
