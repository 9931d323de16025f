#include "isa/machine/machine_file.h"

#include <criterion/criterion.h>
#include <glib.h>

static Machine load(const char *name, const char *const *settings)
{
    Machine machine;
    Error error;
    cr_assert(machine_load(name, settings, &machine, &error), "%s", error.message);
    return machine;
}

static void expect_refused(const char *name, const char *setting, const char *message)
{
    Machine machine;
    Error error;
    cr_assert_not(machine_load(name, (const char *[]){setting, NULL}, &machine, &error));
    cr_assert(strstr(error.message, message), "%s", error.message);
}

Test(platform_file, the_built_in_platforms_are_as_published)
{
    const Machine metal = load("metal", NULL), arachnoc = load("arachnoc", NULL);
    const Machine urisc = load("urisc", NULL);
    cr_assert(machine_runs_same_code(&metal, &urisc) && !machine_is_manycore(&urisc));
    cr_assert(platform_workers(&metal.platform) == 8 && metal.platform.node.cores == 8);
    cr_assert_eq(platform_global_bytes(&metal.platform), 64 << 10);
    cr_assert_eq(platform_private_bytes(&arachnoc.platform), 256 << 10);
    cr_assert_eq(arachnoc.platform.kind, PLATFORM_ARACHNOC);
}

Test(platform_file, a_core_goes_under_the_other_settings)
{
    const Machine machine = load("metal", (const char *[]){"lanes=8", "Core = vliw4", NULL});
    cr_assert(machine.slots == 4 && machine.lanes == 8 && machine.vector_registers == 16);
    cr_assert_str_eq(machine.name, "metal");
    cr_assert_eq(machine.platform.kind, PLATFORM_METAL);
}

Test(platform_file, survives_a_round_trip_through_text)
{
    const Machine before =
        load("arachnoc", (const char *[]){"core=vliw4-simd", "mesh.width=8", "power.policy=GATE",
                                          "node.data_memory=2M", NULL});
    g_autofree char *text = machine_to_text(&before);
    Machine after;
    Error error;
    cr_assert(machine_parse("text", text, NULL, &after, &error), "%s", error.message);
    cr_assert(machine_runs_same_code(&before, &after));
    cr_assert_arr_eq(&before.platform, &after.platform, sizeof before.platform);
    cr_assert_eq(after.platform.node.data_memory, 2 << 20);
}

Test(platform_file, refuses_what_cannot_be_built)
{
    expect_refused("metal", "mesh.workers=9", "room for the master and 8 workers, not 9");
    expect_refused("metal", "mesh.master_x=3", "outside the mesh");
    expect_refused("metal", "node.coers=2", "did you mean 'cores'");
    expect_refused("metal", "node.data_memory=12", "at least 1K");
    expect_refused("metal", "core=arachnoc", "cannot be one");
    expect_refused("urisc", "mesh.width=4", "only a manycore has mesh.width");
}
