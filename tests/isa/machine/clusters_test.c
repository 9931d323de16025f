// How units are placed over clusters, and which machines with clusters are refused.
#include "isa/machine/clusters.h"
#include "isa/machine/machine_file.h"

#include <criterion/criterion.h>
#include <glib.h>

#define SETTINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

static Machine machine_of(const char *text, const char *const *settings)
{
    Machine machine;
    Error error;
    cr_assert(machine_parse("m.ini", text, settings, &machine, &error), "%s", error.message);
    return machine;
}

static Machine vliw4_with(const char *const *settings)
{
    return machine_of("[machine]\nbase = vliw4\n", settings);
}

static void expect_refusal(const char *text, const char *message)
{
    Machine machine;
    Error error;
    cr_assert_not(machine_parse("m.ini", text, NULL, &machine, &error), "%s", text);
    cr_expect(g_pattern_match_simple(message, error.message), "%s", error.message);
}

Test(clusters, a_setting_gives_each_cluster_the_layout_of_the_whole)
{
    const Machine machine = vliw4_with(SETTINGS("slots=8", "clusters=2"));
    cr_expect_eq(machine.units[UNIT_ALU].slots, 0xff);
    cr_expect_eq(machine.units[UNIT_MUL].slots, 0x33);
    cr_expect_eq(machine.units[UNIT_LOAD].slots, 0xcc);
    cr_expect_eq(machine.units[UNIT_STORE].slots, 0xcc);
    cr_expect_eq(machine.units[UNIT_BRANCH].slots, 0x01);
    cr_expect_eq(machine.units[UNIT_COPY].slots, 0xff);
    cr_expect_eq(machine.units[UNIT_COPY].latency, 1);
    cr_expect_eq(vliw4_with(SETTINGS("clusters=4")).units[UNIT_MUL].slots, 0x3);
}

Test(clusters, counts_are_spread_evenly)
{
    const Machine machine = machine_of("[machine]\nslots = 8\nclusters = 2\n[alu]\ncount = 8\n"
                                       "[mul]\ncount = 3\n[load]\ncount = 1\n[store]\ncount = 2\n"
                                       "[branch]\ncount = 1\n[copy]\ncount = 2\nlatency = 2\n",
                                       NULL);
    cr_expect_eq(machine.units[UNIT_MUL].slots, 0x13);
    cr_expect_eq(machine.units[UNIT_LOAD].slots, 0x08);
    cr_expect_eq(machine_clusters_with(&machine, UNIT_STORE), 3);
    cr_expect_eq(machine_clusters_with(&machine, UNIT_COPY), 3);
    cr_expect_not(machine_can_spill(&machine, file_in_cluster(FILE_SCALAR, 1)));
}

Test(clusters, a_stored_machine_reads_back_and_can_lose_its_clusters)
{
    const Machine machine = vliw4_with(SETTINGS("slots=8", "clusters=2", "copy.latency=3"));
    g_autofree char *text = machine_to_text(&machine);
    const Machine again = machine_of(text, NULL);
    cr_expect(machine_runs_same_code(&machine, &again));
    const Machine joined = machine_of(text, SETTINGS("clusters=1"));
    const Machine plain = vliw4_with(SETTINGS("slots=8"));
    cr_expect(machine_runs_same_code(&joined, &plain));
}

Test(clusters, each_cluster_of_a_wider_machine_has_no_fewer_units)
{
    for (int clusters = 2; clusters <= MAX_CLUSTERS; clusters++) {
        g_autofree char *count = g_strdup_printf("clusters=%d", clusters);
        Machine narrow = {0};
        for (int slots = clusters; slots <= MAX_SLOTS; slots += clusters) {
            g_autofree char *width = g_strdup_printf("slots=%d", slots);
            const Machine wide = vliw4_with(SETTINGS(count, width));
            for (int i = 0; narrow.slots > 0 && i < BUILTIN_UNITS * clusters; i++) {
                const ClusterSet cluster = cluster_bit(i / BUILTIN_UNITS);
                const Unit unit = (Unit)(i % BUILTIN_UNITS);
                cr_expect_geq(
                    slot_set_size(wide.units[unit].slots & machine_cluster_slots(&wide, cluster)),
                    slot_set_size(narrow.units[unit].slots &
                                  machine_cluster_slots(&narrow, cluster)));
            }
            narrow = wide;
        }
    }
}

Test(clusters, machines_that_cannot_work_are_refused)
{
    expect_refusal("[machine]\nbase = vliw4\nclusters = 3\n",
                   "m.ini:3: error: 3 clusters cannot take equal shares of 4 slots");
    expect_refusal(
        "[machine]\nbase = vliw4\nclusters = 2\n",
        "m.ini:3: *cluster 0 needs every unit, but [load] is in none of its slots, 0 to 1*");
    expect_refusal("[machine]\nbase = urisc\nslots = 2\nclusters = 2\n[branch]\nslots = 0 1\n",
                   "m.ini:6: error: [branch] must be in cluster 0 alone*");
    expect_refusal("[machine]\nbase = urisc\nslots = 3\nclusters = 3\n[copy]\nslots = 1\n",
                   "m.ini:6: *all clusters but one need a slot of [copy]");
}
