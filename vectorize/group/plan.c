// Tries the plans that the method allows, simplest first, and keeps the cheapest.
#include "vectorize/group/plan.h"

#include "target/packed/pack.h"
#include "vectorize/group/bodies.h"
#include "vectorize/group/plan_cost.h"
#include "vectorize/group/plan_steering.h"
#include "vectorize/group/plan_text.h"
#include "vectorize/group/plan_trial.h"
#include "vectorize/kernel/simplify.h"

#include <math.h>

enum { MAX_UNROLLED_SIZE = 60000 }; // in operations, for the methods that must unroll

// The arguments of one call of try_widths.
typedef struct WidthSearch {
    ItemPlan plan;
    LLVMValueRef general;
    LLVMValueRef function;
} WidthSearch;

typedef struct ItemPlanner {
    Compilation *compilation;
    const Machine *machine;
    const Heuristics *heuristics;
    Method method;
    Bodies bodies;
    int merged_length; // the usual length of a row if the groups are merged
    ARRAY(ItemPlan) candidates;
    ItemPlan best;
    ARRAY(WidthSearch) searches;
    bool explores; // for steering, among plans that it would not take itself
    bool is_overruled;
    Location clipped_at;
    Location split_at;
} ItemPlanner;

static bool auto_may(const ItemPlanner *planner, Pass pass)
{
    return planner->method == METHOD_AUTO && compilation_allows(planner->compilation, pass);
}

static bool method_unrolls(const ItemPlanner *planner)
{
    return planner->method == METHOD_UNROLL || planner->method == METHOD_REPLICATE;
}

// A later plan must cost no more than this share of an earlier one.
static double worthwhile(const ItemPlanner *planner)
{
    return 1 - heuristic_real(planner->heuristics, HEURISTIC_PLAN_GAIN);
}

static double consider(ItemPlanner *planner, ItemPlan plan)
{
    if (!plan.main.function && !plan.rest.function)
        return INFINITY;
    plan.cycles = plan_cycles(planner->compilation, &plan);
    if (plan.row.dimension > 0)
        plan.cycles *= heuristic_real(planner->heuristics, HEURISTIC_OTHER_DIMENSION_RISK);
    ARRAY_PUSH(&planner->candidates, plan);
    if (isinf(planner->best.cycles) || plan.cycles < planner->best.cycles * worthwhile(planner))
        planner->best = plan;
    return plan.cycles;
}

static double most_unrolled_size(const ItemPlanner *planner, const ItemPlan *plan, int length)
{
    const RowBody *body = plan_body(plan);
    const int usual = heuristic_whole(planner->heuristics, HEURISTIC_UNROLLED_ITEMS_SIZE);
    if (method_unrolls(planner))
        return MAX_UNROLLED_SIZE;
    if (body->cost.has_loops)
        return usual;
    // Out of a loop of two steps, LLVM could hoist nothing that all the rows share.
    if (plan->unrolling == UNROLL_ROW)
        return (length <= 2 * body->width ? 3 : 1) * usual;
    // Short loops spend much on their ramps, and share no work between rows.
    int items = length * plan_fixed_rows(planner->compilation, plan);
    return items <= heuristic_whole(planner->heuristics, HEURISTIC_FEW_STEPS) * body->width
               ? heuristic_whole(planner->heuristics, HEURISTIC_FEW_STEPS_SIZE)
               : usual;
}

static double unrolling_left(const ItemPlanner *planner)
{
    return method_unrolls(planner)
               ? INFINITY
               : heuristic_whole(planner->heuristics, HEURISTIC_UNROLLED_ITEMS_TOTAL) -
                     planner->compilation->unrolled_size;
}

static double consider_unrollings(ItemPlanner *planner, ItemPlan plan)
{
    const Compilation *compilation = planner->compilation;
    int length = plan_fixed_length(compilation, &plan);
    bool unrolls = method_unrolls(planner);
    bool one_step =
        length <= MAX(plan.main.width, plan.rest.width) && planner->method != METHOD_LOOPS;
    if (length < 0 || plan.split || plan.live.bounds ||
        !(unrolls || one_step || auto_may(planner, PASS_UNROLL_ITEMS)))
        return consider(planner, plan);
    bool whole_group = unrolls || auto_may(planner, PASS_UNROLL_ITEMS);
    for (plan.unrolling = whole_group ? UNROLL_GROUP : UNROLL_ROW; plan.unrolling != UNROLL_NOTHING;
         plan.unrolling--) {
        bool single =
            one_step && (plan.unrolling == UNROLL_ROW || plan_fixed_rows(compilation, &plan) == 1);
        if (single || plan_size(compilation, &plan) <=
                          MIN(most_unrolled_size(planner, &plan, length), unrolling_left(planner)))
            break;
    }
    // Less unrolling is always possible, and more while the code stays within the kernel's total.
    for (ItemPlan other = plan; planner->explores && other.unrolling != UNROLL_NOTHING;) {
        other.unrolling--;
        consider(planner, other);
    }
    for (ItemPlan other = plan;
         planner->explores && whole_group && other.unrolling != UNROLL_GROUP;) {
        other.unrolling++;
        if (plan_size(compilation, &other) <= unrolling_left(planner))
            consider(planner, other);
    }
    return consider(planner, plan);
}

static RowBody get_body(ItemPlanner *planner, const ItemPlan *plan, LLVMValueRef function,
                        int width, bool masked, bool aligned)
{
    return bodies_get(&planner->bodies, (BodyRequest){function, plan->row, width, masked, aligned,
                                                      plan->without_lanes, plan->in_lockstep});
}

// Tries `function` at one width, with each way of running what that leaves over.
static double try_width(ItemPlanner *planner, ItemPlan plan, LLVMValueRef general,
                        LLVMValueRef function, int width)
{
    int lanes = plan.without_lanes ? 1 : planner->machine->lanes;
    int length = plan_fixed_length(planner->compilation, &plan);
    bool starts_aligned =
        !plan_is_merged(&plan) && !plan.split && !plan.live.moving_low &&
        (plan.live.steps_at_run_time ? plan.live.low : plan.live.low % width) == 0;
    bool aligned = starts_aligned || (length < 0 && row_function_wants_alignment(function));
    plan.alignment = aligned && !starts_aligned ? width : 1;
    if (length < 0 || length >= width) {
        plan.main = get_body(planner, &plan, function, width, false, aligned);
        if (!plan.main.function)
            return INFINITY;
        if (!plan.split && (width == 1 || (length >= 0 && length % width == 0)))
            return consider_unrollings(planner, plan);
    } else if (width > lanes) {
        return INFINITY;
    }

    double cycles = INFINITY;
    if (planner->method == METHOD_AUTO && plan.main.function) {
        plan.rest = get_body(planner, &plan, general, 1, false, false);
        cycles = consider_unrollings(planner, plan);
    }
    if (lanes == 1 || width == 1)
        return cycles;
    plan.rest = get_body(planner, &plan, general, lanes, true, starts_aligned);
    if (!plan.rest.function)
        return cycles;
    if (plan.split)
        plan.alignment = MAX(plan.alignment, lanes);
    if (!plan.split && width == lanes && plan.alignment == 1 && length < 0 &&
        plan.rest.cost.size > heuristic_whole(planner->heuristics, HEURISTIC_MASKED_ONLY_SIZE) &&
        plan.rest.cost.cycles * worthwhile(planner) < plan.main.cost.cycles)
        plan.main = (RowBody){0};
    return MIN(cycles, consider_unrollings(planner, plan));
}

// Straight-line code is pipelined as it is, and so is the likeliest path through a long body,
// unless it is too long for its iterations to overlap.
static bool may_gain_from_interleaving(const ItemPlanner *planner, const WfvCost *scalar)
{
    return scalar->has_loops || scalar->waits ||
           ((scalar->has_branches || scalar->has_short_branches) &&
            (planner->machine->slots == 1 ||
             scalar->size <=
                 heuristic_whole(planner->heuristics, HEURISTIC_INTERLEAVED_BRANCHY_SIZE)));
}

// `cycles` are those without interleaving.
static void try_interleavings(ItemPlanner *planner, ItemPlan plan, LLVMValueRef general,
                              LLVMValueRef function, double cycles)
{
    const int lanes = plan.without_lanes ? 1 : planner->machine->lanes;
    const int size = get_body(planner, &plan, function, 1, false, false).cost.size;
    for (int factor = 2;
         factor <= heuristic_whole(planner->heuristics, HEURISTIC_MAX_INTERLEAVING) &&
         factor * lanes <= WFV_MAX_WIDTH &&
         factor * size <= heuristic_whole(planner->heuristics, HEURISTIC_INTERLEAVED_SIZE);
         factor *= 2) {
        double wider = try_width(planner, plan, general, function, factor * lanes);
        if (wider >= cycles * (factor == 2 ? heuristic_real(planner->heuristics,
                                                            HEURISTIC_INTERLEAVING_PATIENCE)
                                           : worthwhile(planner)))
            break;
        cycles = wider;
    }
}

// Narrow data fills a register only with two or four work-items to a lane. Twice that hides
// latencies, as interleaving does.
static void try_packed_widths(ItemPlanner *planner, ItemPlan plan, LLVMValueRef general,
                              LLVMValueRef function)
{
    int density = 1;
    FOR_EACH_BLOCK (block, function)
        density = MAX(density, packed_density(block, planner->machine,
                                              planner->compilation->options->runner));
    if (density == 1)
        return;
    const WfvCost scalar = get_body(planner, &plan, function, 1, false, false).cost;
    const int lanes = planner->machine->lanes;
    const int widest = MIN(density * lanes * (scalar.has_loops ? 2 : 1), WFV_MAX_WIDTH);
    if (scalar.size > heuristic_whole(planner->heuristics, HEURISTIC_PACKED_WIDTH_SIZE))
        return;
    const ItemPlan narrower = planner->best;
    const int known = planner->candidates.count;
    for (int width = 2 * lanes; width <= widest; width *= 2)
        try_width(planner, plan, general, function, width);
    // More work-items at once lose by a branch that few of them take, and its odds are a guess.
    const double gain = heuristic_real(planner->heuristics, HEURISTIC_WIDER_LOOP_GAIN);
    if (scalar.has_branches && planner->best.cycles > narrower.cycles * (1 - gain)) {
        planner->best = narrower;
        planner->candidates.count = known;
    }
}

static void try_widths(ItemPlanner *planner, ItemPlan plan, LLVMValueRef general,
                       LLVMValueRef function)
{
    int lanes = planner->machine->lanes;
    bool widens = (planner->method == METHOD_AUTO || planner->method == METHOD_WFV) &&
                  compilation_allows(planner->compilation, PASS_WIDEN) &&
                  row_position_end(planner->compilation, plan.row) > 1 && !plan.live.is_single;
    double cycles = widens && lanes > 1 && planner->method == METHOD_WFV
                        ? try_width(planner, plan, general, function, lanes)
                        : INFINITY;
    if (isinf(cycles))
        cycles = try_width(planner, plan, general, function, 1);
    if (!widens || planner->method != METHOD_AUTO)
        return;
    ARRAY_PUSH(&planner->searches, (WidthSearch){plan, general, function});
    const double scalar_cycles = cycles;
    if (lanes > 1)
        cycles = try_width(planner, plan, general, function, lanes);
    try_packed_widths(planner, plan, general, function);

    WfvCost scalar = get_body(planner, &plan, function, 1, false, false).cost;
    // Neighbours share the likes of `id / 4`, which scalar code computes once only if interleaved.
    const bool shares_quotients =
        lanes == 1 && row_function_wants_alignment(function) &&
        scalar.size <= heuristic_whole(planner->heuristics, HEURISTIC_INTERLEAVED_BRANCHY_SIZE);
    if (!auto_may(planner, PASS_INTERLEAVE) ||
        !(may_gain_from_interleaving(planner, &scalar) || shares_quotients))
        return;
    try_interleavings(planner, plan, general, function, cycles);
    // Addresses that differ by lane can cost more in moves between registers than lanes save.
    double operations = 0;
    for (Unit unit = 0; unit < MAX_UNITS; unit++)
        operations += scalar.operations[unit];
    plan.without_lanes = true;
    if (lanes > 1 && operations * heuristic_real(planner->heuristics, HEURISTIC_INTERLEAVED_SHARE) <
                         planner->best.cycles * planner->machine->slots)
        try_interleavings(planner, plan, general, function, scalar_cycles);
}

// Adds the candidates that the search above passes over, and leaves the best as it is.
static void explore(ItemPlanner *planner)
{
    const ItemPlan best = planner->best;
    planner->explores = true;
    for (int i = 0; i < planner->searches.count; i++) {
        WidthSearch search = planner->searches.items[i];
        const int size =
            get_body(planner, &search.plan, search.function, 1, false, false).cost.size;
        for (int width = 1; width <= WFV_MAX_WIDTH; width *= 2) {
            for (int without_lanes = 0; without_lanes <= 1; without_lanes++) {
                search.plan.without_lanes = without_lanes;
                if (plan_width_is_offered(planner->compilation, width, without_lanes, size))
                    try_width(planner, search.plan, search.general, search.function, width);
            }
        }
    }
    planner->best = best;
}

static void steer(ItemPlanner *planner, LLVMValueRef passage, Location where)
{
    if (plans_are_steered(planner->compilation) && !planner->compilation->failed)
        explore(planner);
    const PlanOffer offer = {passage, where, planner->candidates.items, planner->candidates.count,
                             planner->bodies.refusal};
    planner->is_overruled = plan_steer(planner->compilation, &offer, &planner->best);
    ARRAY_FREE(&planner->searches);
}

static void end_narrowing(Compilation *compilation, LLVMValueRef whole, Narrowed narrowed)
{
    compilation_end(compilation, narrowed.function ? narrowed.function : whole,
                    narrowed.function != NULL);
}

static void try_function(ItemPlanner *planner, ItemPlan plan, LLVMValueRef function)
{
    Compilation *compilation = planner->compilation;
    int length = plan_fixed_length(compilation, &plan);
    Narrowed interior = {0};
    if (compilation_begin(compilation, PASS_SPLIT_EDGES) && planner->method == METHOD_AUTO &&
        !plan.live.is_stepped && !plan.live.is_single &&
        (length < 0 || length >= heuristic_whole(planner->heuristics, HEURISTIC_SPLIT_ROW_LENGTH)))
        interior = guards_find_interior(compilation, function, plan.live);
    end_narrowing(compilation, function, interior);
    compilation_run(compilation, PASS_SIMPLIFY, simplify_for_row, function);
    try_widths(planner, plan, function, function);
    if (!interior.function)
        return;
    compilation_run(compilation, PASS_SIMPLIFY, simplify_for_row, interior.function);
    plan.split = true;
    plan.interior = interior.span;
    planner->split_at = interior.where;
    try_widths(planner, plan, function, interior.function);
}

static int usual_length(const ItemPlanner *planner, const ItemPlan *plan)
{
    return plan_is_merged(plan) ? planner->merged_length
                                : heuristic_whole(planner->heuristics, HEURISTIC_USUAL_GROUP);
}

static void try_row(ItemPlanner *planner, LLVMValueRef passage, Row row)
{
    Compilation *compilation = planner->compilation;
    LLVMValueRef function = row_function_create(compilation, passage, row);
    ItemPlan plan = {
        .row = row, .live = {.high = row_position_end(compilation, row)}, .alignment = 1};
    plan.usual_length = usual_length(planner, &plan);
    Narrowed clipped = {0};
    if (compilation_begin(compilation, PASS_CLIP_RANGE) && planner->method == METHOD_AUTO &&
        plan.live.high > 1)
        clipped = guards_clip(compilation, function, row, plan.live);
    end_narrowing(compilation, function, clipped);
    // Bounds that move cost more than the tests of a few unrolled steps.
    bool is_short = plan.live.high <= 4 * planner->machine->lanes;
    // Lanes that idle under a mask may cost less than the shuffles of a short step.
    bool steps_within_vector =
        clipped.span.step > 0 && clipped.span.step <= planner->machine->lanes;
    if (!clipped.function || (clipped.span.bounds && is_short) || steps_within_vector)
        try_function(planner, plan, function);
    if (!clipped.function)
        return;
    plan.live = clipped.span;
    plan.clipped = true;
    plan.guards_local_id = clipped.span.moving_high &&
                           !work_item_uses(clipped.span.bounds, QUERY_GLOBAL_ID, row.dimension) &&
                           !work_item_uses(clipped.span.bounds, QUERY_GROUP_ID, row.dimension);
    planner->clipped_at = clipped.where;
    try_function(planner, plan, clipped.function);
}

// Clipping may leave out whole sub-groups, and the last lanes of one, but must not move its lanes.
static LLVMValueRef clip_sub_groups(ItemPlanner *planner, LLVMValueRef function, ItemPlan *plan)
{
    Compilation *compilation = planner->compilation;
    Narrowed clipped = {0};
    if (compilation_begin(compilation, PASS_CLIP_RANGE) && planner->method == METHOD_AUTO &&
        plan->row.numbering == NUMBER_IN_GROUP)
        clipped = guards_clip(compilation, function, plan->row, plan->live);
    end_narrowing(compilation, function, clipped);
    const Span *span = &clipped.span;
    if (!clipped.function || span->bounds || span->is_stepped || span->low >= span->high ||
        span->low % compilation->kernel->sub_group_size != 0)
        return function;
    plan->live = *span;
    plan->clipped = true;
    planner->clipped_at = clipped.where;
    return clipped.function;
}

// The width is not the planner's to choose.
static void try_lockstep(ItemPlanner *planner, LLVMValueRef passage, Numbering numbering)
{
    Compilation *compilation = planner->compilation;
    const int width = compilation->kernel->sub_group_size;
    const Row row = {0, numbering};
    ItemPlan plan = {.row = row,
                     .live = {.high = row_position_end(compilation, row)},
                     .without_lanes = width < planner->machine->lanes,
                     .in_lockstep = true,
                     .alignment = 1};
    plan.usual_length = usual_length(planner, &plan);
    LLVMValueRef function =
        clip_sub_groups(planner, row_function_create(compilation, passage, row), &plan);
    compilation_run(compilation, PASS_SIMPLIFY, simplify_for_row, function);
    const int length = plan_fixed_length(compilation, &plan);
    if (length < 0 || length >= width)
        plan.main = get_body(planner, &plan, function, width, false, true);
    if (!plan_is_merged(&plan) && (length < 0 || length % width != 0))
        plan.rest = get_body(planner, &plan, function, width, true, true);
    if (!planner->bodies.refusal && !compilation->failed)
        consider_unrollings(planner, plan);
}

static bool knows_its_group(LLVMValueRef passage, int dimension)
{
    return work_item_uses(passage, QUERY_LOCAL_ID, dimension) ||
           work_item_uses(passage, QUERY_GROUP_ID, dimension);
}

static bool uses_dimension(LLVMValueRef passage, int dimension)
{
    return knows_its_group(passage, dimension) ||
           work_item_uses(passage, QUERY_GLOBAL_ID, dimension);
}

static void try_dimension(ItemPlanner *planner, LLVMValueRef passage, int dimension, bool merges)
{
    bool knows_group = knows_its_group(passage, dimension);
    if (merges)
        try_row(planner, passage,
                (Row){dimension, knows_group ? NUMBER_FROM_OFFSET : NUMBER_GLOBALLY});
    if (!merges || (knows_group && compilation_group_size(planner->compilation, dimension) != 1))
        try_row(planner, passage, (Row){dimension, NUMBER_IN_GROUP});
}

// Whether the best plan so far leaves enough to gain to be worth planning another dimension.
static bool leaves_room(ItemPlanner *planner, double scalar_cycles)
{
    const ItemPlan *best = &planner->best;
    const RowBody *body = plan_body(best);
    int lanes = planner->machine->lanes;
    return body->cost.has_loops ||
           best->cycles * lanes >
               heuristic_real(planner->heuristics, HEURISTIC_OTHER_DIMENSION_ROOM) * scalar_cycles;
}

static void remark_on_plan(const ItemPlanner *planner, Location where)
{
    const Compilation *compilation = planner->compilation;
    const ItemPlan *plan = &planner->best;
    const RowBody *body = plan_body(plan);
    int lanes = planner->machine->lanes;
    const int first_remark = compilation->remarks->count;
    g_autofree char *text = plan_describe(plan, lanes);
    compilation_remark(compilation, where, "%s", text);

    if (body->width == 1 && planner->bodies.refusal)
        compilation_remark(compilation, where, "left scalar: %s", planner->bodies.refusal);
    else if (body->width == 1 && planner->method == METHOD_WFV)
        compilation_remark(compilation, where, "left scalar: %s",
                           lanes == 1 ? "the machine has one lane"
                                      : "there is nothing to widen over");
    else if (body->width == 1 && lanes > 1 && auto_may(planner, PASS_WIDEN) &&
             !planner->is_overruled)
        compilation_remark(compilation, where, "left scalar: lanes are not expected to be faster");
    for (int i = first_remark; i < compilation->remarks->count; i++)
        compilation->remarks->items[i].is_plan = true;
    if (plan->unrolling != UNROLL_GROUP && method_unrolls(planner))
        compilation_remark(compilation, where,
                           "not fully unrolled: the copies would be more than %d operations",
                           MAX_UNROLLED_SIZE);
    if (plan->clipped)
        compilation_remark(compilation, planner->clipped_at,
                           "the guard became the %s of the loop over work-items",
                           plan->live.is_stepped ? "step" : "bounds");
    if (plan->split)
        compilation_remark(compilation, planner->split_at,
                           "edge tests run only at the edges of the range");
    bodies_publish_remarks(&planner->bodies, body);
}

static void print_candidates(const void *code)
{
    const ItemPlanner *planner = code;
    for (int i = 0; i < planner->candidates.count; i++)
        plan_print(&planner->candidates.items[i], planner->machine->lanes);
}

static ItemPlanner start_planning(Compilation *compilation, LLVMValueRef passage)
{
    compilation_begin(compilation, PASS_PLAN);
    return (ItemPlanner){
        .compilation = compilation,
        .machine = compilation->options->machine,
        .heuristics = compilation_heuristics(compilation),
        .method = compilation->options->method,
        .bodies = {.compilation = compilation},
        .merged_length = heuristic_whole(compilation_heuristics(compilation),
                                         uses_dimension(passage, 1) ? HEURISTIC_USUAL_ROW
                                                                    : HEURISTIC_USUAL_RANGE),
        .best = {.cycles = INFINITY},
    };
}

static ItemPlan finish_planning(ItemPlanner *planner, LLVMValueRef passage, Location where)
{
    Compilation *compilation = planner->compilation;
    pass_end(compilation->options->runner,
             (PassSubject){planner, ir_name(passage), print_candidates, NULL}, true);
    steer(planner, passage, where);
    if (!planner->is_overruled && !plans_are_steered(compilation))
        planner->best = plan_for_trial(compilation, planner->candidates.items,
                                       planner->candidates.count, &planner->best, where);
    ARRAY_FREE(&planner->candidates);
    if (!compilation->failed)
        remark_on_plan(planner, where);
    if (planner->best.unrolling != UNROLL_NOTHING)
        compilation->unrolled_size += plan_size(compilation, &planner->best);
    bodies_free(&planner->bodies, &planner->best);
    return planner->best;
}

ItemPlan plan_lockstep(Compilation *compilation, LLVMValueRef passage, Location where,
                       bool may_merge, bool span_rows)
{
    ItemPlanner planner = start_planning(compilation, passage);
    const int row_length = compilation_group_size(compilation, 0);
    if (may_merge && auto_may(&planner, PASS_MERGE_GROUPS) && row_length > 0 &&
        row_length % compilation->kernel->sub_group_size == 0)
        try_lockstep(&planner, passage, NUMBER_FROM_OFFSET);
    try_lockstep(&planner, passage, span_rows ? NUMBER_LINEARLY : NUMBER_IN_GROUP);
    if (planner.bodies.refusal)
        compilation_fail(compilation, where,
                         "the sub-groups of kernel '%s' cannot run in lanes: %s",
                         compilation->kernel->name, planner.bodies.refusal);
    return finish_planning(&planner, passage, where);
}

ItemPlan plan_passage(Compilation *compilation, LLVMValueRef passage, Location where,
                      bool may_merge)
{
    ItemPlanner planner = start_planning(compilation, passage);
    bool merges = may_merge && auto_may(&planner, PASS_MERGE_GROUPS);
    bool chooses = (planner.method == METHOD_AUTO || planner.method == METHOD_WFV) &&
                   compilation_allows(compilation, PASS_CHOOSE_DIMENSION);
    try_dimension(&planner, passage, 0, merges);
    double scalar_cycles = INFINITY;
    for (int i = 0; i < planner.bodies.built.count; i++)
        if (planner.bodies.built.items[i].body.width == 1)
            scalar_cycles = MIN(scalar_cycles, planner.bodies.built.items[i].body.cost.cycles);
    for (int dimension = 1; chooses && dimension < LAUNCH_DIMENSIONS; dimension++) {
        bool has_room = merges || compilation_group_size(compilation, dimension) != 1;
        if (has_room && uses_dimension(passage, dimension) &&
            (isinf(scalar_cycles) || leaves_room(&planner, scalar_cycles)))
            try_dimension(&planner, passage, dimension, merges);
    }
    return finish_planning(&planner, passage, where);
}
