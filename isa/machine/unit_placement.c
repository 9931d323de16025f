// Scaling stretches the original's layout, so that units which shared slots still do, and units
// which were apart stay apart:
//
//     4 slots     mul mul mem mem
//     6 slots     mul mul mul mem mem mem
//
// Rounding can leave a stretched layout unable to issue some word that a narrower one can, and a
// sweep over widths would then show a loss that is not due to width. So the machine grows or
// shrinks a slot at a time, and each step that would break the order takes a safe layout instead.
#include "isa/machine/unit_placement.h"

#include <glib.h>

typedef struct UnitLayout {
    int slots;
    SlotSet of[MAX_UNITS]; // empty for a unit that is not being placed
} UnitLayout;

// Of slots with equal scores, the lower go first.
static SlotSet best_slots(const int *scores, int slots, int count)
{
    SlotSet chosen = 0;
    for (int round = 0; round < MIN(count, slots); round++) {
        int best = -1;
        for (int slot = 0; slot < slots; slot++)
            if (!(chosen >> slot & 1) && (best < 0 || scores[slot] > scores[best]))
                best = slot;
        chosen |= 1u << best;
    }
    return chosen;
}

// Clusters that do not divide the slots are refused later.
static int even_clusters(int slots, int clusters)
{
    return slots % clusters == 0 ? clusters : 1;
}

// Each cluster takes an equal share, and the first ones what is left over. Branches stay in the
// first. `scores` has one for each slot of the machine.
static SlotSet best_slots_in_clusters(const Machine *machine, Unit unit, const int *scores,
                                      int count)
{
    const int clusters = even_clusters(machine->slots, machine->clusters);
    const int width = machine->slots / clusters;
    const int sharers = unit == UNIT_BRANCH ? 1 : clusters;
    SlotSet chosen = 0;
    for (int cluster = 0; cluster < sharers; cluster++)
        chosen |=
            best_slots(scores + cluster * width, width, (count + sharers - 1 - cluster) / sharers)
            << cluster * width;
    return chosen;
}

void machine_place_unit(Machine *machine, Unit unit, int count)
{
    // As in the reference machines, memory units prefer the last slots and the rest the first.
    const bool prefers_last = unit == UNIT_LOAD || unit == UNIT_STORE;
    int scores[MAX_SLOTS];
    for (int slot = 0; slot < machine->slots; slot++) {
        scores[slot] = prefers_last ? slot : 0;
        for (Unit other = 0; other < machine_units_end(machine); other++)
            if (other != unit && other != UNIT_COPY && machine->units[other].slots >> slot & 1)
                scores[slot] -= MAX_SLOTS;
    }
    machine->units[unit].slots = best_slots_in_clusters(machine, unit, scores, count);
}

static int scaled_count(const UnitLayout *original, Unit unit, int slots)
{
    const int count = slot_set_size(original->of[unit]);
    return unit == UNIT_BRANCH ? count : (count * slots + original->slots - 1) / original->slots;
}

// Each unit takes the new slots that its old ones cover most, were both rows equally long.
static UnitLayout stretched(const UnitLayout *original, int slots)
{
    UnitLayout layout = {.slots = slots};
    for (Unit unit = 0; unit < MAX_UNITS; unit++) {
        int covered[MAX_SLOTS] = {0};
        for (int point = 0; point < slots * original->slots; point++)
            covered[point / original->slots] += (int)(original->of[unit] >> point / slots & 1);
        layout.of[unit] = best_slots(covered, slots, scaled_count(original, unit, slots));
    }
    return layout;
}

// By Hall's theorem, a word can issue if every set of units has as many slots as operations in it.
static bool contains(const UnitLayout *wide, const UnitLayout *narrow, UnitSet units)
{
    for (UnitSet set = units; set != 0; set = (set - 1) & units) {
        SlotSet in_wide = 0, in_narrow = 0;
        for (Unit unit = 0; unit < MAX_UNITS; unit++) {
            in_wide |= set >> unit & 1 ? wide->of[unit] : 0;
            in_narrow |= set >> unit & 1 ? narrow->of[unit] : 0;
        }
        if (slot_set_size(in_wide) < slot_set_size(in_narrow))
            return false;
    }
    return true;
}

// The safe layout keeps every unit where it is, and has the added ones in the new slot.
static UnitLayout one_wider(const UnitLayout *original, const UnitLayout *last, UnitSet units)
{
    UnitLayout next = stretched(original, last->slots + 1);
    if (contains(&next, last, units))
        return next;
    for (Unit unit = 0; unit < MAX_UNITS; unit++) {
        const bool gains = slot_set_size(next.of[unit]) > slot_set_size(last->of[unit]);
        next.of[unit] = last->of[unit] | (SlotSet)gains << last->slots;
    }
    return next;
}

// The safe layout has every unit in the first slots, which no layout of these counts can lack.
static UnitLayout one_narrower(const UnitLayout *original, const UnitLayout *last, UnitSet units)
{
    UnitLayout next = stretched(original, last->slots - 1);
    if (contains(last, &next, units))
        return next;
    for (Unit unit = 0; unit < MAX_UNITS; unit++)
        next.of[unit] = (1u << slot_set_size(next.of[unit])) - 1;
    return next;
}

static UnitLayout resized(const UnitLayout *original, int slots, UnitSet units)
{
    UnitLayout layout = *original;
    while (layout.slots != slots)
        layout = layout.slots < slots ? one_wider(original, &layout, units)
                                      : one_narrower(original, &layout, units);
    return layout;
}

// The first cluster has every unit, so its layout is the pattern for all the new ones.
void machine_scale_units(Machine *machine, int old_slots, int old_clusters, UnitSet units)
{
    if (machine->slots == old_slots && machine->clusters == old_clusters)
        return;
    UnitLayout whole = {.slots = old_slots};
    for (Unit unit = 0; unit < machine_units_end(machine); unit++)
        whole.of[unit] = units >> unit & 1 ? machine->units[unit].slots : 0;
    whole.of[UNIT_BRANCH] &= -whole.of[UNIT_BRANCH]; // the first of them
    UnitLayout first = {.slots = old_slots / even_clusters(old_slots, old_clusters)};
    for (Unit unit = 0; unit < machine_units_end(machine); unit++)
        first.of[unit] = whole.of[unit] & ((1u << first.slots) - 1);
    const UnitLayout pattern =
        resized(&first, machine->slots / even_clusters(machine->slots, machine->clusters), units);
    for (Unit unit = 0; unit < machine_units_end(machine); unit++) {
        int scores[MAX_SLOTS];
        for (int slot = 0; slot < machine->slots; slot++)
            scores[slot] = (int)(pattern.of[unit] >> slot % pattern.slots & 1);
        if (units >> unit & 1)
            machine->units[unit].slots = best_slots_in_clusters(
                machine, unit, scores, scaled_count(&whole, unit, machine->slots));
    }
}
