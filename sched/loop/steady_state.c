// Modulo variable expansion (Lam, PLDI 1988). A value that lives longer than the II would be
// overwritten by the next iteration's. So the II words are repeated, and consecutive iterations use
// different registers. With an II of 1 and a load of latency 2:
//
//     lw a, [p] | sw a@2, [q]             lw r1, [p] | sw r1, [q]
//                                         lw r2, [p] | sw r2, [q]
//
// Each copy of each value is a live range on a circle, for the register allocator.
#include "sched/loop/steady_state.h"

#include "sched/graph/lifetimes.h"
#include "sched/loop/counted_exit.h"
#include "sched/loop/rotating.h"
#include "sched/loop/stage_predicates.h"
#include "sched/registers/allocator.h"

#include <glib.h>

enum {
    MOST_COPIES = 16,
    SPARE_COPIES = 3,         // tried beyond the fewest, which may need more registers
    MOST_STEADY_OPS = 4000,   // past which no spare copy is tried
    MOST_PENALTY_WORDS = 128, // spent on making the closing branch's stall rare
};

// The likeliest exit closes the loop, since its epilogue can then follow with no jump. A counted
// one does so at no cost, however unlikely it is.
static void choose_closing_branch(SteadyState *steady, const Graph *graph)
{
    const Trace *trace = &steady->body.trace;
    double likeliest = 0;
    for (int op = 0; op < trace->ops.count; op++) {
        if (trace_op(trace, op)->kind == OP_BRANCH &&
            trace_op(trace, op)->probability >= likeliest) {
            steady->closing = op;
            likeliest = trace_op(trace, op)->probability;
        }
    }
    if (counted_exit_of(&steady->body) != NO_EXIT)
        steady->closing = counted_exit_of(&steady->body);
    const int ii = steady->schedule.ii;
    const int earliest =
        MAX(schedule_length(graph, &steady->schedule), steady->schedule.time[steady->closing] + 1) -
        ii;
    steady->start = earliest + floor_mod(steady->schedule.time[steady->closing] + 1 - earliest, ii);
}

// A body's values and its graph's results, which come in the order of their ops, as each other.
typedef struct ResultMap {
    int count;
    int *value_of;
    int *result_of;
} ResultMap;

static ResultMap map_results(const Trace *trace)
{
    ResultMap map = {0, g_new(int, trace->values.count + 1), g_new(int, trace->values.count + 1)};
    for (int op = 0; op < trace->ops.count; op++) {
        for (int i = 0; i < trace_op(trace, op)->result_count; i++) {
            map.value_of[map.count] = trace_result(trace, op, i);
            map.result_of[trace_result(trace, op, i)] = map.count++;
        }
    }
    return map;
}

static int lifetime(const SteadyState *steady, int value)
{
    return steady->end[value] - steady->schedule.time[trace_definer(&steady->body.trace, value)];
}

// The time for which a register holds the value and, before it, the values tied to it.
static int occupancy(const SteadyState *steady, int value)
{
    const Trace *trace = &steady->body.trace;
    int words = lifetime(steady, value);
    for (const ValueUse *tied = trace_tied_to(trace, value); tied && tied->value != value;
         tied = trace_tied_to(trace, tied->value))
        words += lifetime(steady, tied->value);
    return words;
}

static int fewest_copies(const SteadyState *steady, const ResultMap *map)
{
    const int ii = steady->schedule.ii;
    const Function *function = steady->body.trace.function;
    const int words =
        closing_penalty(&steady->body) * function_whole(function, HEURISTIC_WORDS_PER_PENALTY);
    int copies = CLAMP(MIN(words, MOST_PENALTY_WORDS) / ii, 1, MOST_COPIES / 2);
    for (int result = 0; result < map->count; result++)
        copies = MAX(copies, ceil_div(occupancy(steady, map->value_of[result]), ii));
    return copies;
}

// The range of the value that `use` reads in `iteration`.
static int range_of(const SteadyState *steady, const ResultMap *map, const ValueUse *use,
                    int iteration)
{
    return map->result_of[use->value] * steady->copies +
           floor_mod(iteration - use->distance, steady->copies);
}

static void add_ranges(const SteadyState *steady, const ResultMap *map, Allocation *allocation)
{
    const Trace *trace = &steady->body.trace;
    for (int result = 0; result < map->count; result++) {
        const int value = map->value_of[result];
        const ValueUse *tied = trace_tied_to(trace, value);
        for (int copy = 0; copy < steady->copies; copy++) {
            const int start = steady_time(steady, trace_definer(trace, value), copy);
            const int range = allocation_add_range(allocation, trace->values.items[value].file,
                                                   start, start + lifetime(steady, value));
            if (tied)
                allocation->ranges.items[range].tied = range_of(steady, map, tied, copy);
        }
    }
}

// It saves a copy if a value has the register in which the code around the loop keeps it.
static void add_wishes(const SteadyState *steady, const ResultMap *map, Allocation *allocation)
{
    const Body *body = &steady->body;
    const Trace *trace = &body->trace;
    for (int i = 0; i < body->carries.count; i++) {
        const ValueUse *carry = &body->carries.items[i];
        ARRAY_PUSH(&allocation->wishes, (Wish){range_of(steady, map, carry, 0), carry->reg});
    }
    const int last = steady_iteration(steady, steady->closing, steady->start - 1);
    for (const ValueUse *hold = reads_end(trace, steady->closing);
         hold < uses_end(trace, steady->closing); hold++)
        if (trace_definer(trace, hold->value) != ON_ENTRY)
            ARRAY_PUSH(&allocation->wishes, (Wish){range_of(steady, map, hold, last), hold->reg});
}

static void take_registers(SteadyState *steady, const ResultMap *map, const Allocation *allocation)
{
    const Trace *trace = &steady->body.trace;
    steady->registers = g_new0(int, (size_t)trace->values.count * steady->copies + 1);
    RegisterSet taken = {0};
    for (int range = 0; range < allocation->ranges.count; range++) {
        const int reg = allocation->ranges.items[range].reg;
        steady->registers[map->value_of[range / steady->copies] * steady->copies +
                          range % steady->copies] = reg;
        registers_add(&taken, reg);
    }
    steady->borrowed = registers_common(taken, allocation->reserve);
}

// The registers of the values that only pass through the loop are the reserve: taking one costs a
// store in the prologue and a load in each epilogue.
static bool allocate(SteadyState *steady, const ResultMap *map)
{
    const Body *body = &steady->body;
    Allocation allocation = {.reserve = registers_minus(body_bystanders(body), body_saved(body))};
    allocation.pool = registers_minus(body->trace.function->allocatable,
                                      registers_union(body_invariants(body), allocation.reserve));
    const int fewest = fewest_copies(steady, map);
    const int most = MIN(MIN(fewest + SPARE_COPIES, MOST_COPIES),
                         MAX(fewest, MOST_STEADY_OPS / body->trace.ops.count));
    bool fits = false;
    for (int copies = fewest; copies <= most && !fits; copies++) {
        steady->copies = copies;
        allocation.period = copies * steady->schedule.ii;
        allocation.ranges.count = allocation.wishes.count = 0;
        add_ranges(steady, map, &allocation);
        add_wishes(steady, map, &allocation);
        fits = allocation_solve(&allocation);
    }
    if (fits)
        take_registers(steady, map, &allocation);
    allocation_free(&allocation);
    return fits;
}

// Gives the exit that the graph leaves out its time, and lets it hold its values.
static bool add_counted_exit(SteadyState *steady)
{
    const Trace *trace = &steady->body.trace;
    Schedule *schedule = &steady->schedule;
    const int exit = trace->ops.count - 1;
    schedule->time = g_renew(int, schedule->time, trace->ops.count);
    schedule->slot = g_renew(int, schedule->slot, trace->ops.count);
    schedule->slot[exit] = 0;
    if (!counted_exit_time(&steady->body, schedule, &schedule->time[exit]))
        return false;
    for (const ValueUse *hold = uses_begin(trace, exit); hold < uses_end(trace, exit); hold++)
        if (trace_definer(trace, hold->value) != ON_ENTRY)
            steady->end[hold->value] =
                MAX(steady->end[hold->value], steady_time(steady, exit, hold->distance) + 1);
    return true;
}

static bool allocate_rotating(SteadyState *steady, const ResultMap *map)
{
    const Trace *trace = &steady->body.trace;
    steady->begin = g_new0(int, trace->values.count + 1);
    for (int result = 0; result < map->count; result++)
        steady->begin[map->value_of[result]] =
            steady->schedule.time[trace_definer(trace, map->value_of[result])];
    if (steady->form == FORM_ROTATING)
        return rotating_allocate(steady, 0);
    const int stages = stage_predicates_plan(steady);
    return stages > 0 && rotating_allocate(steady, stages);
}

bool steady_create_as(SteadyForm form, const Body *body, const Graph *graph,
                      const Schedule *schedule, SteadyState *steady)
{
    if (lifetime_excess(graph, schedule) > 0)
        return false;
    *steady = (SteadyState){.form = form,
                            .body = body_copy(body),
                            .schedule = schedule_copy(graph, schedule),
                            .end = g_new0(int, body->trace.values.count + 1)};
    const ResultMap map = map_results(&body->trace);
    g_autofree int *ends = lifetime_ends(graph, schedule);
    for (int result = 0; result < map.count; result++)
        steady->end[map.value_of[result]] = ends[result];
    // A stepped base is free for the next step, even if the access takes longer than the II.
    for (int op = 0; op < graph->ops.count; op++)
        if (op_steps(trace_op(&body->trace, op)))
            steady->end[trace_result(&body->trace, op, 0)] = schedule->time[op] + schedule->ii;
    bool fits = !counted_exit_is_free(body) || add_counted_exit(steady);
    if (fits) {
        choose_closing_branch(steady, graph);
        fits = form == FORM_EXPANDED ? allocate(steady, &map) : allocate_rotating(steady, &map);
    }
    FOR_EACH_REGISTER (reg, &steady->borrowed)
        body_save_invariant(&steady->body, trace_entry_value(&steady->body.trace, reg));
    g_free(map.value_of);
    g_free(map.result_of);
    if (!fits)
        steady_free(steady);
    return fits;
}

bool steady_create(const Body *body, const Graph *graph, const Schedule *schedule,
                   SteadyState *steady)
{
    return steady_create_as(FORM_EXPANDED, body, graph, schedule, steady) ||
           (rotation_is_usable(body) &&
            steady_create_as(FORM_ROTATING, body, graph, schedule, steady));
}

void steady_free(SteadyState *steady)
{
    body_free(&steady->body);
    schedule_free(&steady->schedule);
    g_clear_pointer(&steady->end, g_free);
    g_clear_pointer(&steady->registers, g_free);
    g_clear_pointer(&steady->begin, g_free);
    g_clear_pointer(&steady->positions, g_free);
    g_clear_pointer(&steady->takes_predicate, g_free);
}

bool steady_instance(const SteadyState *steady, int op, int iteration, int version, Op *instance)
{
    const Trace *trace = &steady->body.trace;
    *instance = *trace_op(trace, op);
    instance->tag.has_stage = true;
    instance->tag.stage = steady->schedule.time[op] / steady->schedule.ii;
    if (trace->ops.items[op].folded == NO_SOURCE)
        return true;
    const ValueUse *read = uses_begin(trace, op) + trace->ops.items[op].folded;
    const int64_t step = trace_step_of(trace, read->value);
    const int64_t immediate = instance->immediate + step * (iteration - read->distance - version);
    instance->immediate = (int)immediate;
    return immediate_fits(immediate, instance->immediate_bits);
}
