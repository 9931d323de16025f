// Hardware loops, rotation and stage predicates, against values worked out from the manual.
#include "tests/isa/sim/each_engine.h"

#include <criterion/criterion.h>

static Machine loop_machine(const char *name, bool has_stop_bits)
{
    return test_machine(name, SETTINGS("hardware_loops=2", "rotating_registers=yes",
                                       "predication=yes", "branch.penalty=3",
                                       has_stop_bits ? "stop_bits=yes" : "stop_bits=no"));
}

Test(marks, nested_loops_take_no_slot_and_no_penalty)
{
    for (int variant = 0; variant < 4; variant++) {
        const Machine machine = loop_machine(variant / 2 ? "urisc" : "vliw4", variant % 2);
        const Ending ending = run_in_each_engine(&machine, "{ li r1, 0 }\n{ li r3, 5 }\n"
                                                           "{ loop 1, 3 }\n"
                                                           "outer: { loop 0, r3 }\n"
                                                           "inner: { add r1, r1, 1 }\n"
                                                           "endloop 0, inner\n"
                                                           "{ add r1, r1, 100 }\n"
                                                           "endloop 1, outer\n"
                                                           "{ jr lr }");
        const uint64_t words = 3 + 3 * (1 + 5 + 1) + 1;
        cr_assert(ending.finished, "%s", ending.error.message);
        cr_expect_eq(ending.result, 315);
        cr_expect_eq(ending.figures.words, words);
        cr_expect_eq(ending.figures.ops, words);
        cr_expect_eq(ending.figures.taken_branches, 1);
        cr_expect_eq(ending.figures.cycles, words + 3);
    }
}

Test(marks, a_loop_may_have_several_ends)
{
    const Machine machine = loop_machine("vliw4", false);
    expect_result(&machine,
                  "li r1, 0\nloop 0, 2\nloopadd 0, 3\n"
                  "top: add r1, r1, 1\nexitloop 0, odd\nadd r1, r1, 10\nendloop 0, top\n"
                  "li r1, 0\nodd: jr lr",
                  23);
    // A mark sees what its own word does to the counter, unless a guard forbids that.
    expect_result(&machine,
                  "li r1, 0\nli r3, 1\nloop 0, 3\n"
                  "top: { add r1, r1, 1 ; (r3) loop 0, 5 ; li r3, 0 }\nendloop 0, top\njr lr",
                  5);
}

Test(marks, a_count_of_zero_is_two_to_the_32)
{
    const Machine machine = loop_machine("vliw4", false);
    expect_result(&machine,
                  "li r1, 0\nli r3, 1000\nloop 0, r0\n"
                  "top: add r1, r1, 1\nbeq r1, r3, out\nendloop 0, top\nli r1, 0\nout: jr lr",
                  1000);
}

Test(marks, a_ring_skips_the_fixed_registers_and_wraps)
{
    const Machine machine = loop_machine("vliw4-simd", false);
    expect_result(&machine,
                  "li r11, 1\nli r12, 2\nli r16, 3\nli r17, 4\nrotate r11, r17\n"
                  "mul r1, r11, 1000\nmul r3, r12, 100\nmul r4, r16, 10\n"
                  "add r1, r1, r3\nadd r1, r1, r4\nadd r1, r1, r17\njr lr",
                  4213);
    expect_result(&machine, "li r31, 7\nrotate r30, r2\njr lr", 7);
    expect_result(&machine,
                  "vli v15, 9\nvrotate v15, v1\nnop\nvrotate v15, v1\nvext r1, v1, 3\njr lr", 9);
}

Test(marks, a_result_in_flight_follows_its_register)
{
    const Machine machine = loop_machine("vliw4", false);
    expect_result(
        &machine,
        "li r3, 6\nli r5, 1\n{ mul r4, r3, r3 }\nrotate r4, r5\n{ add r1, r4, 0 }\n{ nop }\n"
        "{ jr lr ; add r1, r1, r5 }",
        37);
    expect_fault(&machine, "{ mul r4, r3, r3 }\nrotate r4, r5\n{ add r1, r5, 0 }\n{ jr lr }",
                 "hazard: r5 is read before the result of 'mul r4, r3, r3'");
}

// The stages add 1, 10 and 100, in a pass for each iteration and two more.
Test(marks, stage_predicates_fill_and_drain)
{
    static const char *const endings[] = {"{ nop }\nendloop 0, top", "{ bne r7, r8, top }"};
    const Machine machine = loop_machine("vliw4", true);
    for (int trips = 1; trips <= 4; trips++) {
        for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
            g_autofree char *source = g_strdup_printf(
                "li r1, 0\nli r4, 1\nli r5, 0\nli r6, 0\nli r7, 0\nli r8, %d\nloop 0, r8\n"
                "top: { (r4) add r1, r1, 1 ; add r7, r7, 1 }\n{ (r5) add r1, r1, 10 }\n"
                "{ (r6) add r1, r1, 100 }\n%s\nstages r4, r6\n"
                "shl r7, r7, 16\nor r1, r1, r7\njr lr",
                trips, endings[i]);
            expect_result(&machine, source, (trips + 2) << 16 | 111 * trips);
        }
    }
}

Test(marks, wrong_ones_are_faults)
{
    const Machine machine = test_machine("vliw4", SETTINGS("hardware_loops=1"));
    expect_fault(&machine, "{ jr lr }\n.long 0x67000000",
                 "illegal word: a word that ends a loop cannot have another branch");
    expect_fault(&machine, "{ nop }\n.long 0x67004000\n{ jr lr }",
                 "illegal word: the machine has no such loop counter");
    expect_fault(&machine, "{ nop }\n.long 0x67400420\n{ jr lr }",
                 "illegal word: the bits behind it are no mark");
    expect_fault(&machine, "{ nop }\n.long 0x67000000, 0x67000000\n{ jr lr }", "another branch");
    expect_fault(&machine, "j mark\n{ nop }\nmark: .long 0x67000000\n{ jr lr }",
                 "'endloop' belongs behind a word");
    const Machine staged = loop_machine("vliw4", false);
    expect_fault(&staged, "top: { mul r4, r3, r3 }\nendloop 0, top\nstages r4, r5\n{ jr lr }",
                 "hazard: the stage predicate r4");
}
