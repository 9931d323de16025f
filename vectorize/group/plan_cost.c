#include "vectorize/group/plan_cost.h"

#include <math.h>

static const double UNEVEN_LENGTH_CHANCE = 0.15; // that a row is no multiple of the width
static const double EDGE_ROW_SHARE = 0.04;       // of rows that lie wholly outside the interior
static const double MOVING_GUARD_SHARE = 0.4;    // of a group that passes `local_id < n`
static const double BRANCHY_SCHEDULE = 1.15;     // over one that is not split into blocks
static const double LOOP_SET_UP = 4;             // operations
static const double BOUNDS_SET_UP = 8;
static const double UNROLLED_OVERHEAD = 0.04; // for each operation; shorter bodies get more copies
enum { SMALL_BODY = 48 };                     // operations; the back end unrolls a loop of such
enum { MAX_PEELED_SIZE = 600 };

int plan_fixed_length(const Compilation *compilation, const Plan *plan)
{
    bool fixed = !plan_is_merged(plan) && compilation_group_items(compilation) > 0 &&
                 !plan->live.moving_low && !plan->live.moving_high;
    return fixed ? plan->live.high - plan->live.low : -1;
}

int plan_fixed_rows(const Compilation *compilation, const Plan *plan)
{
    return compilation_group_items(compilation) /
           MAX(1, compilation_group_size(compilation, plan->row.dimension));
}

bool plan_peels_edges(const Compilation *compilation, const Plan *plan)
{
    int length = plan_fixed_length(compilation, plan);
    if (!plan->split || length < 0 || plan->live.bounds || plan->interior.bounds)
        return false;
    int outside = length - (plan->interior.high - plan->interior.low) + plan->alignment - 1 +
                  plan->main.width - 1;
    return outside / plan->rest.width * plan->rest.cost.size <= MAX_PEELED_SIZE;
}

// The first step waits for its whole chain of latencies; the others overlap it.
static double run_cycles(const Body *body, double steps)
{
    double first = MAX(body->cost.cycles, body->cost.latency);
    return MIN(steps, 1) * first + MAX(steps - 1, 0) * body->cost.cycles;
}

static double loop_cycles(const Machine *machine, const Body *body, double steps)
{
    if (steps <= 0)
        return 0;
    bool unrolled_later = !body->cost.has_loops && body->cost.size < SMALL_BODY && steps >= 16;
    double overhead =
        (unrolled_later ? MIN(0.5, UNROLLED_OVERHEAD * body->cost.size) : 3.0) / machine->slots;
    bool overlaps_badly = machine->slots > 1 && body->cost.has_branches && !body->cost.has_loops;
    return run_cycles(body, steps) * (overlaps_badly ? BRANCHY_SCHEDULE : 1) + steps * overhead +
           MAX(1, LOOP_SET_UP / machine->slots);
}

static double rest_cycles(const Machine *machine, const Plan *plan, double items)
{
    return plan->rest.function ? loop_cycles(machine, &plan->rest, ceil(items / plan->rest.width))
                               : 0;
}

static double row_cycles(const Machine *machine, const Plan *plan, int items)
{
    if (!plan->main.function)
        return rest_cycles(machine, plan, items);
    int before = 0;
    int end = items;
    if (plan->split) {
        before = MAX(plan->interior.low - plan->live.low, plan->interior.moving_low ? 1 : 0);
        before = (before + plan->alignment - 1) / plan->alignment * plan->alignment;
        end =
            MIN(items - (plan->interior.moving_high ? 1 : 0), plan->interior.high - plan->live.low);
    }
    before = MIN(before, items);
    int steps = MAX(end - before, 0) / plan->main.width;
    double cycles = rest_cycles(machine, plan, before) + loop_cycles(machine, &plan->main, steps) +
                    rest_cycles(machine, plan, items - before - steps * plan->main.width);
    if (!plan->split || !plan->interior.bounds)
        return cycles;
    double edge_share = plan->interior.can_vanish ? EDGE_ROW_SHARE : 0;
    return (1 - edge_share) * cycles + edge_share * rest_cycles(machine, plan, items) +
           MAX(4, 2 * BOUNDS_SET_UP / machine->slots);
}

static int main_copies(const Plan *plan, int items)
{
    return plan->main.function ? items / plan->main.width : 0;
}

static int rest_items(const Plan *plan, int items)
{
    return items - main_copies(plan, items) * plan->main.width;
}

static int rest_copies(const Plan *plan, int items)
{
    int left = rest_items(plan, items);
    return left > 0 ? (left + plan->rest.width - 1) / plan->rest.width : 0;
}

// Copies with branches in them cannot overlap.
static double copies_cycles(const Body *body, double copies)
{
    return body->cost.has_branches || body->cost.has_loops
               ? copies * MAX(body->cost.cycles, body->cost.latency)
               : copies * body->cost.cycles;
}

double plan_cycles(const Compilation *compilation, const Plan *plan, int extent)
{
    const Machine *machine = compilation->options->machine;
    int size = plan_is_merged(plan) ? 0 : compilation_group_size(compilation, plan->row.dimension);
    int whole = size > 0 ? size : extent;
    int items = plan_fixed_length(compilation, plan);
    // Merged groups have no loop over groups.
    double per_row =
        (plan_is_merged(plan) || plan->unrolling == UNROLL_GROUP ? 1.0 : 3.0) / machine->slots;
    if (plan->live.bounds)
        per_row += MAX(2, BOUNDS_SET_UP / machine->slots);
    if (plan->unrolling == UNROLL_GROUP && plan_fixed_rows(compilation, plan) % machine->lanes == 0)
        per_row -= main_copies(plan, items) * plan->main.cost.tile_saving;
    // In an unrolled group a plain store reaches the load behind a barrier in a register.
    if (plan->unrolling == UNROLL_GROUP && plan->rest.masked && compilation->kernel->barriers.count)
        per_row += rest_items(plan, items) * plan->rest.cost.operations[UNIT_STORE] /
                   slot_set_size(machine->units[UNIT_LOAD].slots);
    if (plan->unrolling != UNROLL_NOTHING)
        return (copies_cycles(&plan->main, main_copies(plan, items)) +
                copies_cycles(&plan->rest, rest_copies(plan, items)) + per_row) /
               whole;
    if (items >= 0)
        return (row_cycles(machine, plan, items) + per_row) / whole;

    items = MAX(1, MIN(whole, plan->live.high) - plan->live.low);
    if (size > 0 && plan->guards_local_id)
        items = (int)ceil(items * MOVING_GUARD_SHARE);
    int uneven = MAX(1, items - MAX(plan->main.width, plan->rest.width) / 2);
    return ((1 - UNEVEN_LENGTH_CHANCE) * row_cycles(machine, plan, items) +
            UNEVEN_LENGTH_CHANCE * row_cycles(machine, plan, uneven) * items / uneven + per_row) /
           whole;
}

double plan_size(const Compilation *compilation, const Plan *plan)
{
    if (plan->unrolling == UNROLL_NOTHING)
        return plan->main.cost.size + plan->rest.cost.size;
    int items = plan_fixed_length(compilation, plan);
    double row = (double)main_copies(plan, items) * plan->main.cost.size +
                 (double)rest_copies(plan, items) * plan->rest.cost.size;
    return plan->unrolling == UNROLL_GROUP ? row * plan_fixed_rows(compilation, plan) : row;
}
