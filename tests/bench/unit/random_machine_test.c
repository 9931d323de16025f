#include "bench/campaign/random_machine.h"
#include "isa/machine/machine_file.h"

#include <criterion/criterion.h>
#include <glib.h>

Test(random_machine, every_one_is_valid_and_together_they_span_the_range)
{
    unsigned slot_counts = 0, lane_counts = 0;
    int with_fpu = 0, with_gather = 0, with_fewest_registers = 0, longest_latency = 0;
    for (uint32_t seed = 1; seed <= 200; seed++) {
        g_autofree char *text = random_machine_text(seed);
        Machine machine;
        Error error;
        cr_assert(machine_parse("random", text, NULL, &machine, &error), "%s", error.message);
        slot_counts |= 1u << machine.slots;
        lane_counts |= machine.lanes;
        with_fpu += machine_has_unit(&machine, UNIT_FPU);
        with_gather += machine.gather;
        with_fewest_registers += machine.registers == 16 && machine.vector_registers == 8;
        for (Unit unit = 0; unit < machine_units_end(&machine); unit++)
            longest_latency = MAX(longest_latency, machine.units[unit].latency);
    }
    cr_assert_eq(slot_counts, 0x1fe);
    cr_assert_eq(lane_counts, 1 | 2 | 4 | 8 | 16 | 32);
    cr_assert(with_fpu > 0 && with_gather > 0 && with_fewest_registers > 0);
    cr_assert_eq(longest_latency, MAX_LATENCY);
}
