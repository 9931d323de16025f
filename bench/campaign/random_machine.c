#include "bench/campaign/random_machine.h"

#include "isa/machine/options.h"

#include <glib.h>
#include <stdbool.h>

typedef struct UnitRange {
    const char *name;
    int usual_latency; // the highest; 0 if the unit has none
    bool is_optional;
} UnitRange;

static const UnitRange units[] = {{"alu", 2, false},   {"mul", 6, false},    {"load", 6, false},
                                  {"store", 0, false}, {"branch", 0, false}, {"div", 20, true},
                                  {"fpu", 6, true}};

static int between(GRand *random, int low, int high)
{
    return g_rand_int_range(random, low, high + 1);
}

static bool one_in(GRand *random, int count)
{
    return between(random, 1, count) == 1;
}

// The ends of a range are where faults hide, so they come up often.
static int favouring_ends(GRand *random, int low, int high)
{
    if (one_in(random, 2))
        return between(random, low, high);
    return one_in(random, 2) ? low : high;
}

// `width` is that of a cluster. The first has every unit, and all the branches.
static void append_unit(GString *text, GRand *random, const UnitRange *unit, int slots, int width)
{
    int chosen = between(random, 1, (1 << width) - 1);
    if (width < slots && !g_str_equal(unit->name, "branch"))
        chosen |= favouring_ends(random, 0, (1 << (slots - width)) - 1) << width;
    g_string_append_printf(text, "\n[%s]\nslots =", unit->name);
    for (int slot = 0; slot < slots; slot++)
        if (chosen >> slot & 1)
            g_string_append_printf(text, " %d", slot);
    g_string_append_c(text, '\n');

    int latency = 1;
    if (unit->usual_latency > 0) {
        latency = one_in(random, 16) ? favouring_ends(random, 1, MAX_LATENCY)
                                     : between(random, 1, unit->usual_latency);
        g_string_append_printf(text, "latency = %d\n", latency);
    }
    if (one_in(random, 6))
        g_string_append_printf(text, "busy = %d\n", between(random, 2, MAX(latency, 3)));
    if (g_str_equal(unit->name, "branch") && one_in(random, 2))
        g_string_append_printf(text, "penalty = %d\n", between(random, 1, 8));
}

// Half of the machines have none, as the reference machines.
static void append_options(GString *text, GRand *random)
{
    if (one_in(random, 2))
        return;
    for (MachineOption option = 0; option < OPTION_HARDWARE_LOOPS; option++)
        if (one_in(random, 2))
            g_string_append_printf(text, "%s = yes\n", machine_option_names[option]);
    if (one_in(random, 2))
        g_string_append_printf(text, "hardware_loops = %d\n", between(random, 1, 3));
}

// Returns how many there are. Any count of copy units from that less one reaches all of them.
static int append_clusters(GString *text, GRand *random, int slots)
{
    const int clusters = between(random, 2, MAX_CLUSTERS);
    if (slots % clusters != 0)
        return 1;
    g_string_append_printf(text, "clusters = %d\n", clusters);
    if (one_in(random, 2))
        g_string_append_printf(text, "\n[copy]\ncount = %d\nlatency = %d\nbusy = %d\n",
                               between(random, clusters - 1, slots), between(random, 1, 3),
                               one_in(random, 6) ? 2 : 1);
    return clusters;
}

char *random_machine_text(uint32_t seed)
{
    static const int lane_counts[] = {1, 1, 2, 4, 4, 8, 16, 32};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    const int slots = between(random, 1, MAX_SLOTS);
    const int lanes = lane_counts[between(random, 0, G_N_ELEMENTS(lane_counts) - 1)];
    GString *text = g_string_new(NULL);
    g_string_append_printf(
        text, "[machine]\nname = random-%u\nslots = %d\nlanes = %d\nregisters = %d\n", seed, slots,
        lanes, favouring_ends(random, 16, one_in(random, 4) ? 128 : 32));
    if (lanes > 1) {
        g_string_append_printf(text, "vector_registers = %d\n",
                               favouring_ends(random, 8, one_in(random, 4) ? 64 : 32));
        g_string_append(text, one_in(random, 3) ? "gather = yes\n" : "");
    }
    append_options(text, random);
    const int clusters = append_clusters(text, random, slots);
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (!units[i].is_optional || one_in(random, 3))
            append_unit(text, random, &units[i], slots, slots / clusters);
    return g_string_free(text, FALSE);
}
