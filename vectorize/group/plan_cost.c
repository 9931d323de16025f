#include "vectorize/group/plan_cost.h"

#include "target/cost/trips.h"

#include <math.h>

// The operations that the loops over work-items add.
static const double loop_set_up = 4;   // test for no trips, start, end, pointer
static const double bounds_set_up = 8; // working out a guard's bounds and clamping them
static const double loop_step = 3;     // counter, pointer, branch

int plan_fixed_length(const Compilation *compilation, const ItemPlan *plan)
{
    bool fixed = !plan_is_merged(plan) && compilation_group_items(compilation) > 0 &&
                 !plan->live.moving_low && !plan->live.moving_high && !plan->live.steps_at_run_time;
    return fixed ? plan->live.high - plan->live.low : -1;
}

int plan_fixed_rows(const Compilation *compilation, const ItemPlan *plan)
{
    if (plan->row.numbering == NUMBER_LINEARLY)
        return 1;
    return compilation_group_items(compilation) /
           MAX(1, compilation_group_size(compilation, plan->row.dimension));
}

bool plan_peels_edges(const Compilation *compilation, const ItemPlan *plan)
{
    int length = plan_fixed_length(compilation, plan);
    if (!plan->split || length < 0 || plan->live.bounds || plan->interior.bounds)
        return false;
    int outside = length - (plan->interior.high - plan->interior.low) + plan->alignment - 1 +
                  plan->main.width - 1;
    return outside / plan->rest.width * plan->rest.cost.size <=
           heuristic_whole(compilation_heuristics(compilation), HEURISTIC_PEELED_SIZE);
}

// The first step waits for its whole chain of latencies; the others overlap it.
static double run_cycles(const RowBody *body, double steps)
{
    double first = MAX(body->cost.cycles, body->cost.latency);
    return MIN(steps, 1) * first + MAX(steps - 1, 0) * body->cost.cycles;
}

static double loop_cycles(const CostModel *model, const RowBody *body, double steps)
{
    if (steps <= 0)
        return 0;
    const Machine *machine = model->machine;
    // The back end unrolls a short body, and the more often the shorter it is.
    const int small = heuristic_whole(model->heuristics, HEURISTIC_SMALL_BODY);
    bool unrolled_later = !body->cost.has_loops && body->cost.size < small && steps >= 16;
    double share = heuristic_real(model->heuristics, HEURISTIC_UNROLLED_OVERHEAD);
    double overhead =
        (unrolled_later ? MIN(0.5, share * body->cost.size) : loop_step) / machine->slots;
    bool overlaps_badly = machine->slots > 1 && body->cost.has_branches && !body->cost.has_loops;
    double stretch =
        overlaps_badly ? heuristic_real(model->heuristics, HEURISTIC_BRANCHY_SCHEDULE) : 1;
    return run_cycles(body, steps) * stretch + steps * overhead +
           MAX(1, loop_set_up / machine->slots);
}

static double rest_cycles(const CostModel *model, const ItemPlan *plan, double items)
{
    return plan->rest.function ? loop_cycles(model, &plan->rest, ceil(items / plan->rest.width))
                               : 0;
}

static double row_cycles(const CostModel *model, const ItemPlan *plan, int items)
{
    if (!plan->main.function)
        return rest_cycles(model, plan, items);
    int before = 0;
    int end = items;
    // The interior of a loosely clipped row is all of it, unless a sum overflows.
    const bool has_edges = plan->split && !plan->live.is_loose;
    if (has_edges) {
        before = MAX(plan->interior.low - plan->live.low, plan->interior.moving_low ? 1 : 0);
        before = (before + plan->alignment - 1) / plan->alignment * plan->alignment;
        end =
            MIN(items - (plan->interior.moving_high ? 1 : 0), plan->interior.high - plan->live.low);
    }
    before = MIN(before, items);
    int steps = MAX(end - before, 0) / plan->main.width;
    double cycles = rest_cycles(model, plan, before) + loop_cycles(model, &plan->main, steps) +
                    rest_cycles(model, plan, items - before - steps * plan->main.width);
    if (!plan->split || !plan->interior.bounds)
        return cycles;
    // Which side of a run-time bound is the interior is a guess, which may be wrong for a whole
    // row.
    const double edge_share =
        has_edges ? heuristic_real(model->heuristics, HEURISTIC_EDGE_ROW_SHARE) : 0;
    return (1 - edge_share) * cycles + edge_share * rest_cycles(model, plan, items) +
           MAX(4, 2 * bounds_set_up / model->machine->slots);
}

// A step that is not known takes each power of two once, as in a tree reduction.
static double sparse_row_cycles(const CostModel *model, const ItemPlan *plan, int items)
{
    if (plan->live.is_single || plan->live.step > 0)
        return row_cycles(model, plan,
                          plan->live.is_single ? 1 : (int)MAX(1, items / plan->live.step));
    double cycles = 0;
    int levels = 0;
    for (int left = MAX(1, items / 2); left > 0; left /= 2, levels++)
        cycles += row_cycles(model, plan, left);
    return cycles / levels;
}

static int main_copies(const ItemPlan *plan, int items)
{
    return plan->main.function ? items / plan->main.width : 0;
}

static int rest_items(const ItemPlan *plan, int items)
{
    return items - main_copies(plan, items) * plan->main.width;
}

static int rest_copies(const ItemPlan *plan, int items)
{
    int left = rest_items(plan, items);
    return left > 0 ? (left + plan->rest.width - 1) / plan->rest.width : 0;
}

// Copies with branches in them cannot overlap.
static double copies_cycles(const RowBody *body, double copies)
{
    return body->cost.has_branches || body->cost.has_loops
               ? copies * MAX(body->cost.cycles, body->cost.latency)
               : copies * body->cost.cycles;
}

static bool has_fixed_group(const Compilation *compilation, const ItemPlan *plan)
{
    return !plan_is_merged(plan) && compilation_group_size(compilation, plan->row.dimension) > 0;
}

// For each work-item, with rows of `whole` work-items, not all of which need be live.
static double cycles_at_length(const Compilation *compilation, const ItemPlan *plan, int whole)
{
    const CostModel costs = compilation_costs(compilation);
    const CostModel *model = &costs;
    const Machine *machine = model->machine;
    int items = plan_fixed_length(compilation, plan);
    // Merged groups have no loop over groups.
    double per_row = (plan_is_merged(plan) || plan->unrolling == UNROLL_GROUP ? 1.0 : loop_step) /
                     machine->slots;
    if (plan->live.bounds)
        per_row += MAX(2, bounds_set_up / machine->slots);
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
        return (row_cycles(model, plan, items) + per_row) / whole;

    items = MAX(1, MIN(whole, plan->live.high) - plan->live.low);
    if (has_fixed_group(compilation, plan) && plan->guards_local_id)
        items = (int)ceil(items * heuristic_real(model->heuristics, HEURISTIC_LOCAL_GUARD_CHANCE));
    if (plan->live.steps_at_run_time || plan->live.is_single)
        return (sparse_row_cycles(model, plan, items) + per_row) / whole;
    double chance = heuristic_real(model->heuristics, HEURISTIC_UNEVEN_ROW_CHANCE);
    int uneven = MAX(1, items - MAX(plan->main.width, plan->rest.width) / 2);
    return ((1 - chance) * row_cycles(model, plan, items) +
            chance * row_cycles(model, plan, uneven) * items / uneven + per_row) /
           whole;
}

double plan_cycles(const Compilation *compilation, const ItemPlan *plan)
{
    const TripCounts lengths =
        has_fixed_group(compilation, plan)
            ? trips_exactly(row_position_end(compilation, plan->row))
            : likely_lengths(compilation_heuristics(compilation), plan->usual_length);
    double mean = 0;
    for (const TripCase *length = lengths.cases; length < lengths.cases + lengths.count; length++)
        mean += length->chance * cycles_at_length(compilation, plan, (int)length->trips);
    return mean;
}

double plan_size(const Compilation *compilation, const ItemPlan *plan)
{
    if (plan->unrolling == UNROLL_NOTHING)
        return plan->main.cost.size + plan->rest.cost.size;
    int items = plan_fixed_length(compilation, plan);
    double row = (double)main_copies(plan, items) * plan->main.cost.size +
                 (double)rest_copies(plan, items) * plan->rest.cost.size;
    return plan->unrolling == UNROLL_GROUP ? row * plan_fixed_rows(compilation, plan) : row;
}
