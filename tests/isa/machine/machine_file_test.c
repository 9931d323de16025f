#include "isa/machine/machine_file.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <glib/gstdio.h>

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
    expect_setting_refused("lanes=3", "--set: error: lanes must be 1, 2, 4, 8, 16 or 32, not '3'");
    expect_setting_refused("mul.latncy=2",
                           "--set: error: [mul] has no key 'latncy'; did you mean 'latency'?");
    expect_setting_refused("mul.slots=5",
                           "--set: error: [mul] uses slot 5, but the machine's slots are 0 to 3");
    expect_setting_refused("fpu.latency=4",
                           "--set: error: [fpu] is in no slot; list some, as in 'slots = 0'");
}

static Machine parsed(const char *text, const char *const *settings)
{
    Machine machine;
    Error error;
    cr_assert(machine_parse("m.ini", text, settings, &machine, &error), "%s", error.message);
    return machine;
}

static void expect_text_refused(const char *text, const char *message)
{
    Machine machine;
    Error error;
    cr_assert_not(machine_parse("m.ini", text, NULL, &machine, &error));
    cr_expect_str_eq(error.message, message);
}

// `slots` are those of alu, mul, load, store and branch.
static void expect_slots(const Machine *machine, const SlotSet *slots)
{
    for (Unit unit = 0; unit <= UNIT_BRANCH; unit++)
        cr_expect_eq(machine->units[unit].slots, slots[unit], "%s is in 0x%x of %d slots",
                     machine->unit_names[unit], machine->units[unit].slots, machine->slots);
}

Test(machine_file, a_base_gives_all_but_its_name)
{
    const Machine machine = parsed("[mul]\nlatency = 5\n[machine]\nBase = VLIW4-simd", NULL);
    cr_expect_str_eq(machine.name, "custom");
    cr_expect(machine.lanes == 4 && machine.units[UNIT_MUL].latency == 5);
    cr_expect(machine.units[UNIT_MUL].slots == 0x3 && machine.units[UNIT_LOAD].latency == 2);
    g_autofree char *text = machine_to_text(&machine);
    cr_expect_null(strstr(text, "base"));

    const Machine mesh =
        parsed("[machine]\nbase = arachnoc\ncore = vliw4\n[mesh]\nwidth = 5", NULL);
    cr_expect(mesh.platform.kind == PLATFORM_ARACHNOC && mesh.slots == 4);
    cr_expect(mesh.platform.mesh.width == 5 && mesh.platform.node.data_memory == 512 << 10);
    cr_expect_eq(parsed("[machine]\nbase = vliw4", (const char *[]){"base=urisc", NULL}).slots, 1);
}

Test(machine_file, a_base_file_is_found_from_the_file_that_names_it)
{
    g_autofree char *folder = g_dir_make_tmp("machines-XXXXXX", NULL);
    cr_assert(folder && g_chdir(folder) == 0 && g_mkdir("in", 0700) == 0);
    static const char *const files[][2] = {
        {"top.ini", "[machine]\nbase = in/middle.ini\n[mapping]\nspaces = local:a"},
        {"in/middle.ini", "[machine]\nbase = low.ini\n[memory b]\n[mapping]\nspaces = local:b"},
        {"in/low.ini", "[machine]\nbase = vliw4\nregisters = 20\n[memory a]\nlatency = 9"},
        {"one.ini", "[machine]\nbase = in/two.ini"},
        {"in/two.ini", "[machine]\n\nbase = ../one.ini"}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        cr_assert(g_file_set_contents(files[i][0], files[i][1], -1, NULL));
    Machine machine;
    Error error;
    cr_assert(machine_load("top.ini", NULL, &machine, &error), "%s", error.message);
    cr_expect(machine.registers == 20 && machine.memory.count == 2);
    cr_expect_eq(memory_system_place(&machine.memory, NULL, NULL, SPACE_LOCAL), 0);
    cr_expect_not(machine_load("one.ini", NULL, &machine, &error));
    cr_expect_str_eq(error.message, "in/two.ini:3: error: the bases go in a circle: "
                                    "'in/../one.ini' would start from itself");
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        g_remove(files[i][0]);
    g_rmdir("in");
    g_rmdir(folder);
}

Test(machine_file, refuses_bad_bases_and_counts)
{
    expect_text_refused("[machine]\nbase = vliw5",
                        "m.ini:2: error: 'vliw5' is neither a built-in machine nor a file; did you "
                        "mean 'vliw4'?");
    expect_text_refused("[machine]\nbase = vliw4\nslots = 2",
                        "m.ini:3: error: [alu] uses slot 3, but the machine's slots are 0 to 1; "
                        "give [alu] its slots or its count too");
    expect_text_refused("[machine]\nbase = vliw4\n[mul]\ncount = 5",
                        "m.ini:4: error: [mul] has a count of 5, but the machine has only 4 slots");
    expect_text_refused("[machine]\nbase = vliw4\n[mul]\nslots = 0\ncount = 1",
                        "m.ini:5: error: [mul] has both 'slots' and 'count'; keep one of them");
}

Test(machine_file, counted_units_go_to_the_emptiest_slots)
{
    const char *const units = "[alu]\ncount = 4\n[mul]\ncount = 2\n[load]\ncount = 2\n"
                              "[store]\ncount = 2\n[branch]\ncount = 1\n[machine]\n";
    Machine machine = parsed(units, (const char *[]){"slots=4", NULL});
    expect_slots(&machine, (SlotSet[]){0xf, 0x3, 0xc, 0xc, 0x1});
    machine = parsed(units, (const char *[]){"slots=8", "mul.slots=0", "store.count=1", NULL});
    expect_slots(&machine, (SlotSet[]){0x1e, 0x1, 0xc0, 0x20, 0x1});
}

Test(machine_file, setting_the_slots_scales_the_other_units)
{
    const char *const vliw4 = "[machine]\nbase = vliw4";
    Machine machine = parsed(vliw4, (const char *[]){"slots=8", NULL});
    expect_slots(&machine, (SlotSet[]){0xff, 0x0f, 0xf0, 0xf0, 0x1});
    machine = parsed(vliw4, (const char *[]){"slots=3", NULL});
    expect_slots(&machine, (SlotSet[]){0x7, 0x3, 0x6, 0x6, 0x1});
    machine = parsed(vliw4, (const char *[]){"mul.slots=5", "slots=6", "load.latency=4", NULL});
    expect_slots(&machine, (SlotSet[]){0x3f, 0x20, 0x38, 0x38, 0x1});
    machine = parsed("[machine]\nbase = urisc", (const char *[]){"slots=2", NULL});
    expect_slots(&machine, (SlotSet[]){0x3, 0x3, 0x3, 0x3, 0x1});
}
