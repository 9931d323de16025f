#include "isa/machine/machine_file.h"

#include <criterion/criterion.h>
#include <glib.h>

static void expect_setting_refused(const char *setting, const char *message)
{
    Machine machine;
    Error error;
    cr_assert_not(machine_load("vliw4", (const char *[]){setting, NULL}, &machine, &error));
    cr_assert_eq(error.status, EXIT_BAD_INPUT);
    cr_assert_str_eq(error.message, message);
}

Test(machine_file, the_reference_vliw_has_its_timing)
{
    Machine machine;
    Error error;
    cr_assert(machine_load("vliw4-simd", NULL, &machine, &error));
    cr_assert(machine.slots == 4 && machine.lanes == 4 && machine.vector_registers == 16);
    cr_assert(machine.units[UNIT_MUL].slots == 0x3 && machine.units[UNIT_MUL].latency == 3);
    cr_assert(machine.units[UNIT_LOAD].slots == 0xc && machine.units[UNIT_LOAD].latency == 2);
    cr_assert_not(machine_has_unit(&machine, UNIT_DIV) || machine_has_unit(&machine, UNIT_FPU));
}

Test(machine_file, survives_a_round_trip_through_text)
{
    const char *settings[] = {
        "lanes=8",    "gather=YES", "div.slots=1, 2", "div.latency=9", "branch.penalty=2",
        "div.busy=9", NULL};
    Machine before;
    Machine after;
    Error error;
    cr_assert(machine_load("vliw4", settings, &before, &error), "%s", error.message);
    g_autofree char *text = machine_to_text(&before);
    cr_assert(machine_parse("text", text, NULL, &after, &error), "%s", error.message);
    cr_assert(machine_runs_same_code(&before, &after));
    cr_assert(after.gather && after.branch_penalty == 2 && after.units[UNIT_DIV].busy == 9);
}

Test(machine_file, refuses_impossible_machines)
{
    expect_setting_refused("lanes=3", "--set: error: lanes must be 1, 4, 8 or 16, not '3'");
    expect_setting_refused("mul.latncy=2",
                           "--set: error: [mul] has no key 'latncy'; did you mean 'latency'?");
    expect_setting_refused("mul.slots=5",
                           "--set: error: [mul] uses slot 5, but the machine's slots are 0 to 3");
    expect_setting_refused("fpu.latency=4",
                           "--set: error: [fpu] is in no slot; list some, as in 'slots = 0'");
}
