#include "isa/machine/machine_file.h"
#include "isa/machine/unit_placement.h"

#include <criterion/criterion.h>
#include <glib.h>

enum { MACHINES = 150, WORDS = 60 };

// Whether each of the operations can have a slot of its own, found by trying every way.
static bool issues(const Machine *machine, const Unit *operations, int count, SlotSet taken)
{
    if (count == 0)
        return true;
    for (int slot = 0; slot < machine->slots; slot++)
        if ((machine->units[*operations].slots & ~taken) >> slot & 1 &&
            issues(machine, operations + 1, count - 1, taken | 1u << slot))
            return true;
    return false;
}

// A random operation for most slots.
static int random_word(GRand *random, const Machine *machine, Unit *operations)
{
    int count = 0;
    for (int slot = 0; slot < machine->slots; slot++) {
        Unit unit = 0;
        bool fits = false;
        for (int attempt = 0; !fits && attempt < 8; attempt++) {
            unit = (Unit)g_rand_int_range(random, 0, machine->unit_count);
            fits = machine->units[unit].slots >> slot & 1;
        }
        if (fits)
            operations[count++] = unit;
    }
    return count;
}

static Machine random_layout(GRand *random, Machine machine)
{
    machine.slots = g_rand_int_range(random, 1, MAX_SLOTS + 1);
    for (Unit unit = 0; unit < machine_units_end(&machine); unit++) {
        const SlotSet some = g_rand_int(random) & ((1u << machine.slots) - 1);
        machine.units[unit].slots = 1u << g_rand_int_range(random, 0, machine.slots) |
                                    (unit != UNIT_BRANCH && g_rand_boolean(random) ? some : 0);
    }
    return machine;
}

static Machine scaled(const Machine *original, int slots)
{
    Machine machine = *original;
    machine.slots = slots;
    machine_scale_units(&machine, original->slots, 1, (1u << machine.unit_count) - 1);
    for (Unit unit = 0; unit < machine_units_end(&machine); unit++) {
        const int share = slot_set_size(original->units[unit].slots) * slots;
        const int count = slot_set_size(machine.units[unit].slots);
        const bool is_rounded_up =
            count * original->slots >= share && (count - 1) * original->slots < share;
        if (machine.units[unit].slots >> slots ||
            !(unit == UNIT_BRANCH ? count == 1 : is_rounded_up))
            cr_assert_fail("%d slots have %d of %s", slots, count, machine.unit_names[unit]);
    }
    return machine;
}

Test(unit_placement, a_wider_machine_issues_every_word_of_a_narrower_one)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Machine urisc;
    Error error;
    cr_assert(machine_load("urisc", NULL, &urisc, &error));
    for (int trial = 0; trial < MACHINES; trial++) {
        const Machine original = random_layout(random, urisc);
        for (int slots = 1; slots < MAX_SLOTS; slots++) {
            const Machine narrow = scaled(&original, slots), wide = scaled(&original, slots + 1);
            for (int word = 0; word < WORDS; word++) {
                Unit operations[MAX_SLOTS];
                const int count = random_word(random, &narrow, operations);
                if (!issues(&wide, operations, count, 0))
                    cr_assert_fail("trial %d: %d slots lack a word of %d", trial, slots + 1, slots);
            }
        }
    }
}
