#include "pipeline/measure/cause.h"

// A loss is the cause from this share of the cycles on. Removing it would then gain a factor of
// 4/3, which is more than a fifth slot can give to four.
static const double leading_loss = 0.25;
// A loop whose iterations do not overlap is at its bound from this share of its words on.
static const double near_bound = 0.7;
// Below so many iterations for each entry, overlapping them cannot hide their latencies.
static const double short_trips = 4;
// From so many forks for each iteration on, no one path through a loop is the usual one.
static const double frequent_forks = 0.1;

static Cause larger(Cause first, Cause second)
{
    return second.share > first.share ? second : first;
}

// The words that the operations need if nothing but these slots and their units holds them up.
static double words_for_slots(const Account *loop, const Machine *machine, SlotSet slots,
                              Unit *busiest)
{
    uint64_t ops = 0, most = 0;
    for (Unit unit = 0; unit < machine_units_end(machine); unit++) {
        if (machine->units[unit].slots & ~slots)
            continue;
        ops += loop->unit_ops[unit];
        if (loop->unit_ops[unit] > most) {
            most = loop->unit_ops[unit];
            *busiest = unit;
        }
    }
    return (double)ops / slot_set_size(slots);
}

// As the resource bound, but from the operations that ran. Its share is still in words.
static Cause busiest_resource(const Account *loop, const Machine *machine)
{
    const SlotSet all = (1U << machine->slots) - 1;
    Unit unit = UNIT_ALU;
    Cause busiest = {.kind = CAUSE_SLOTS, .share = words_for_slots(loop, machine, all, &unit)};
    for (SlotSet slots = 1; slots < all; slots++) {
        const double words = words_for_slots(loop, machine, slots, &unit);
        busiest = larger(busiest, (Cause){CAUSE_UNIT, unit, words});
    }
    for (unit = 0; unit < machine_units_end(machine); unit++) {
        const UnitTiming *timing = &machine->units[unit];
        if (timing->slots && timing->busy > 1)
            busiest = larger(busiest, (Cause){CAUSE_UNIT, unit,
                                              (double)loop->unit_ops[unit] * timing->busy /
                                                  slot_set_size(timing->slots)});
    }
    return busiest;
}

double loop_resource_words(const Account *loop, const Machine *machine)
{
    return busiest_resource(loop, machine).share;
}

// Why a loop that is not pipelined leaves its slots empty.
static CauseKind reason_for_waiting(const Account *loop)
{
    if ((double)loop->forks >= frequent_forks * (double)loop->iterations)
        return CAUSE_FORKED_PATHS;
    if ((double)loop->iterations < short_trips * (double)loop->entries)
        return CAUSE_SHORT_TRIPS;
    return loop->call_cycles > 0 ? CAUSE_CALLS : CAUSE_NO_OVERLAP;
}

static Cause bound(const Account *loop, const Machine *machine)
{
    const Cause recurrence = {.kind = CAUSE_RECURRENCE, .share = (double)loop->recurrence_words};
    const Cause tightest = larger(busiest_resource(loop, machine), recurrence);
    // A unit that is far from full may round up to the recurrence's bound, but does not set the II.
    if (tightest.share < near_bound * (double)loop->tied_words)
        return (Cause){.kind = CAUSE_RECURRENCE, .share = (double)loop->tied_words};
    if (loop->kernel_words > 0 || tightest.share >= near_bound * (double)loop->words)
        return tightest;
    return (Cause){.kind = reason_for_waiting(loop), .share = (double)loop->words - tightest.share};
}

// Ramps are paid on each entry and on each restart, and a restart is the fault of the side path.
static Cause largest_loss(const Account *loop, const Machine *machine)
{
    const double fills = (double)MAX(loop->entries + loop->restarts, 1);
    const double refilling = (double)loop->ramp_excess * (double)loop->restarts / fills;
    const double slow_paths = account_cycles_of(loop, SHARE_CALLS, machine);
    const bool restarts_for_slow_paths =
        slow_paths + (double)loop->call_cycles > (double)loop->side_words;
    const double lanes = (double)MAX(loop->ops - loop->control_ops, 1) * machine->lanes;
    const Cause losses[] = {
        {CAUSE_MEMORY, .share = account_cycles_of(loop, SHARE_MEMORY_STALLS, machine) -
                                (double)loop->spill_stalls},
        {CAUSE_CALLS, .share = (double)loop->call_cycles + slow_paths +
                               (restarts_for_slow_paths ? refilling : 0)},
        {CAUSE_REGISTERS, .share = (double)(loop->register_excess + loop->spill_stalls)},
        {CAUSE_CLUSTERS, .share = (double)loop->cluster_excess},
        {CAUSE_IDLE_LANES,
         .share = (double)loop->words * MIN(1, (double)loop->lanes.masked_off / lanes)},
        {CAUSE_FORKED_PATHS, .share = restarts_for_slow_paths || loop->restarts == 0
                                          ? 0
                                          : refilling + (double)loop->side_words},
        {CAUSE_SHORT_TRIPS, .share = (double)loop->ramp_excess - refilling},
        {CAUSE_BRANCH_STALLS, .share = account_cycles_of(loop, SHARE_BRANCH_STALLS, machine)}};
    Cause largest = losses[0];
    for (size_t i = 1; i < G_N_ELEMENTS(losses); i++)
        largest = larger(largest, losses[i]);
    return largest;
}

Cause loop_cause(const Account *loop, const Machine *machine)
{
    const double cycles = (double)(loop->cycles + loop->call_cycles);
    Cause cause = largest_loss(loop, machine);
    if (cause.share < leading_loss * cycles)
        cause = bound(loop, machine);
    cause.share = MIN(1, cause.share / cycles);
    return cause;
}

const char *cause_name(Cause cause, const Machine *machine)
{
    static const char *const names[] = {[CAUSE_SLOTS] = "slots",
                                        [CAUSE_RECURRENCE] = "recurrence",
                                        [CAUSE_NO_OVERLAP] = "recurrence",
                                        [CAUSE_REGISTERS] = "registers",
                                        [CAUSE_CLUSTERS] = "clusters",
                                        [CAUSE_MEMORY] = "memory",
                                        [CAUSE_CALLS] = "calls",
                                        [CAUSE_IDLE_LANES] = "divergence",
                                        [CAUSE_FORKED_PATHS] = "divergence",
                                        [CAUSE_SHORT_TRIPS] = "short trips"};
    if (cause.kind == CAUSE_UNIT || cause.kind == CAUSE_BRANCH_STALLS)
        return machine->unit_names[cause.kind == CAUSE_UNIT ? cause.unit : UNIT_BRANCH];
    return names[cause.kind];
}
