#include "vectorize/loops/plan.h"

#include "target/ir/hints.h"
#include "target/ir/run_passes.h"
#include "target/packed/pack.h"
#include "vectorize/loops/cost/llvm_trial.h"
#include "vectorize/loops/emit/install.h"
#include "vectorize/loops/steered.h"
#include "vectorize/wfv/analysis/request.h"

#include <string.h>

// The operations of a test: its two sides, the comparison, and joining it to the others.
enum { TEST_OPERATIONS = 5, MOST_JAMMED = 4 };

typedef enum Method { METHOD_SCALAR, METHOD_LLVM, METHOD_STEPS } Method;

typedef struct Plan {
    const IrLoop *loop;
    bool is_open;      // to be decided here
    bool is_requested; // a pragma asks for lanes
    SourceLoop source;
    TripCounts trips;
    LoopCost scalar;  // with its inner loops as they are
    LoopCost to_beat; // with the best for each of them
    const char *obstacle;
    bool recurs_in_memory;

    Method method;
    double share; // of the cycles of `to_beat`
    int width;
    Arrangement arrangement;
    Steps steps;
    IrListings listings; // of the steps; or of the first that lost, for the shapes of the values
    Entrance entrance;
} Plan;

typedef struct Planner {
    const LoopJob *job;
    const Heuristics *heuristics;
    Analyses *analyses;
    LoopCosts costs;
    Plan *plans;
    int count;
} Planner;

static bool is_inside(const IrLoop *inner, const IrLoop *outer)
{
    return inner != outer && shim_loop_contains(outer, shim_loop_header(inner));
}

// A pragma that only LLVM's passes follow, or one that forbids lanes.
static bool is_left_to_pragma(const LoopJob *job, LLVMValueRef branch)
{
    static const char *const theirs[] = {LOOP_INTERLEAVE_COUNT, LOOP_PREDICATE,    LOOP_DISTRIBUTE,
                                         LOOP_UNROLL_FULLY,     LOOP_UNROLL_COUNT, LOOP_UNROLL,
                                         LOOP_JAM_COUNT,        LOOP_JAM,          LOOP_FOLLOW_UP};
    for (size_t i = 0; i < G_N_ELEMENTS(theirs); i++)
        if (hint_loop_property(branch, theirs[i]))
            return true;
    return hint_loop_number(branch, LOOP_VECTOR_WIDTH, 0) == 1 ||
           !hint_loop_number(branch, LOOP_VECTORIZE, 1) ||
           (requests_lanes(branch) && !job->may_vectorize);
}

static void set_remark(LLVMValueRef branch, const char *text)
{
    hint_set_loop_property(branch, LOOP_REMARK,
                           LLVMMDStringInContext2(ir_context(branch), text, strlen(text)));
}

static Plan open_plan(const Planner *planner, const IrLoop *loop)
{
    Plan plan = {.loop = loop, .share = 1};
    if (!shim_loop_latch(loop) || hint_loop_property(loop_branch(loop), LOOP_PLANNED) ||
        hint_loop_property(loop_branch(loop), LOOP_IS_VECTORIZED))
        return plan;
    if (is_left_to_pragma(planner->job, loop_branch(loop))) {
        hint_set_loop_property(loop_branch(loop), LOOP_PLANNED, NULL);
        set_remark(loop_branch(loop), "left to LLVM: a pragma says how it is to run");
        return plan;
    }
    plan.is_open = true;
    plan.is_requested = requests_lanes(loop_branch(loop));
    plan.trips = likely_trips(planner->heuristics, planner->analyses, loop);
    plan.scalar = loop_cost(&planner->costs, loop);
    return plan;
}

// A few steps or iterations of known number are unrolled fully, and then cost less than estimated.
// A nest whose rival is such code must win by a wider margin.
static bool competes_with_straight_code(const Planner *planner, const Plan *plan, int width)
{
    for (const Plan *inner = plan + 1;
         inner < planner->plans + planner->count && is_inside(inner->loop, plan->loop); inner++)
        if (inner->method != METHOD_SCALAR && inner->trips.count == 1)
            return true;
    return !shim_loop_is_innermost(plan->loop) && plan->trips.count == 1 &&
           plan->trips.usual < 2 * width;
}

// What a form's share must be below to replace the best so far.
static double share_to_beat(const Planner *planner, const Plan *plan, int width)
{
    if (plan->method == METHOD_SCALAR && plan->is_requested)
        return G_MAXDOUBLE;
    if (plan->method == METHOD_STEPS && width <= plan->width)
        return plan->share;
    if (plan->method == METHOD_SCALAR && competes_with_straight_code(planner, plan, width))
        return (1 - heuristic_real(planner->heuristics, HEURISTIC_LOOP_GAIN)) *
               (1 - heuristic_real(planner->heuristics, HEURISTIC_WIDER_LOOP_GAIN));
    const bool doubles = plan->method != METHOD_SCALAR && width > plan->width;
    const Heuristic gain = doubles ? HEURISTIC_WIDER_LOOP_GAIN : HEURISTIC_LOOP_GAIN;
    return plan->share * (1 - heuristic_real(planner->heuristics, gain));
}

static void weigh_llvm(const Planner *planner, Plan *plan, SteppedCost cost)
{
    cost.rest = plan->scalar;
    const double share = stepped_share(&cost, plan->to_beat, &plan->trips);
    if (share >= share_to_beat(planner, plan, cost.width))
        return;
    plan->method = METHOD_LLVM;
    plan->share = share;
    plan->width = cost.width;
}

// Within another loop, a few packed steps of known number are unrolled fully. They then have no
// loop to start or to fill.
static bool becomes_straight(const Planner *planner, const Plan *plan,
                             const Arrangement *arrangement)
{
    return planner->job->machine->packed && shim_loop_is_innermost(plan->loop) &&
           shim_loop_parent(plan->loop) && arrangement->width > planner->job->machine->lanes &&
           plan->trips.count == 1 && arrangement->may_finish &&
           arrangement->dependences.tests.count == 0 &&
           is_few_packed_steps(plan->trips.cases[0].trips, arrangement->width);
}

static SteppedCost cost_of_steps(const Planner *planner, const Plan *plan,
                                 const Arrangement *arrangement, const Steps *steps)
{
    const CostModel *model = &planner->costs.model;
    Analyses *analyses = analyses_create(steps->function);
    LoopCosts costs = loop_costs_create(model, analyses, steps->function);
    SteppedCost cost = {.width = arrangement->width,
                        .left_at_least = !arrangement->may_finish,
                        .is_masked = steps->style == STEPS_MASKED,
                        .rest = plan->scalar};
    if (shim_loop_count(analyses) > 0)
        cost.steps = loop_cost(&costs, shim_loop_at(analyses, 0));
    const bool is_straight = becomes_straight(planner, plan, arrangement);
    if (is_straight)
        cost.steps.start = 0;
    FOR_EACH_BLOCK (block, steps->function)
        if (!shim_loop_of(analyses, block))
            cost.steps.start +=
                is_straight ? block_throughput(model, NULL, block) : block_cycles(model, block);
    const int tests = arrangement->dependences.tests.count;
    if (tests > 0)
        cost.steps.start += TEST_OPERATIONS * MAX(1, (double)tests / model->machine->slots);
    loop_costs_free(&costs);
    analyses_free(analyses);
    return cost;
}

// Says whether the form is the best so far, and if so takes the arrangement over.
static bool weigh_steps(const Planner *planner, Plan *plan, int width, StepStyle style)
{
    Arrangement arrangement;
    const char *obstacle = arrange(&plan->source, width, &arrangement);
    if (!obstacle && !plan->is_requested &&
        arrangement.dependences.tests.count >
            heuristic_whole(planner->heuristics, HEURISTIC_LOOP_TESTS))
        obstacle = "too many of its arrays would have to be tested for overlap";
    plan->recurs_in_memory |= arrangement.recurs_in_memory;
    if (!plan->steps.function && style != STEPS_MASKED)
        plan->obstacle = obstacle;
    // LLVM's tests are of distances, and pass more often.
    const bool is_fit = !obstacle &&
                        (style != STEPS_MASKED || arrangement_allows_mask(&arrangement)) &&
                        !(plan->method == METHOD_LLVM && arrangement.dependences.may_often_fail);
    Steps steps = is_fit ? steps_build(&arrangement, style) : (Steps){0};
    double share = G_MAXDOUBLE;
    if (steps.function) {
        const SteppedCost cost = cost_of_steps(planner, plan, &arrangement, &steps);
        share = stepped_share(&cost, plan->to_beat, &plan->trips);
    }
    // A mask costs every step of an innermost loop, and a scalar rest is often straight code.
    const bool has_cheap_rest = style == STEPS_MASKED && shim_loop_is_innermost(plan->loop) &&
                                plan->method != METHOD_SCALAR;
    const bool wins =
        share < (has_cheap_rest
                     ? plan->share * (1 - heuristic_real(planner->heuristics, HEURISTIC_LOOP_GAIN))
                     : share_to_beat(planner, plan, width));
    if (wins || plan->listings.all.count == 0) {
        ir_listings_free(&plan->listings);
        ir_listings_move(&plan->listings, &steps.listings);
    }
    steps_free(wins ? &plan->steps : &steps);
    arrangement_free(wins ? &plan->arrangement : &arrangement);
    if (wins) {
        plan->method = METHOD_STEPS;
        plan->share = share;
        plan->width = width;
        plan->arrangement = arrangement;
        plan->steps = steps;
    }
    return wins;
}

static bool may_leave_rest(const Plan *plan, int width)
{
    return plan->trips.count > 1 || plan->trips.cases[0].trips % width != 0;
}

// Narrow data fills a register only with two or four iterations to a lane.
static void weigh_packed_widths(const Planner *planner, Plan *plan)
{
    const LoopJob *job = planner->job;
    const int lanes = job->machine->lanes;
    int density = 1;
    for (int i = 0; i < shim_loop_block_count(plan->loop); i++)
        density =
            MAX(density, packed_density(shim_loop_block(plan->loop, i), job->machine, job->runner));
    if (density == 1 ||
        loop_size(plan->loop) > heuristic_whole(planner->heuristics, HEURISTIC_PACKED_WIDTH_SIZE))
        return;
    // An early exit often comes within a few iterations, which no estimate of the trips knows.
    if (lanes > 1 && plan->source.early_exits.count > 0 && plan->method == METHOD_SCALAR)
        return;
    for (int width = 2 * lanes; width <= MIN(density * lanes, WFV_MAX_WIDTH) && !plan->obstacle &&
                                (plan->trips.count > 1 || plan->trips.usual >= width);
         width *= 2) {
        weigh_steps(planner, plan, width, STEPS_IN_LANES);
        if (!plan->obstacle && may_leave_rest(plan, width))
            weigh_steps(planner, plan, width, STEPS_MASKED);
    }
    // What stops only a wider form is no reason why the loop stays scalar.
    plan->obstacle = lanes > 1 ? NULL : plan->obstacle;
}

static void weigh_lanes(const Planner *planner, Plan *plan)
{
    const int asked = (int)hint_loop_number(loop_branch(plan->loop), LOOP_VECTOR_WIDTH, 0);
    const int width = asked > 1 ? asked : planner->job->machine->lanes;
    const bool is_nest = !shim_loop_is_innermost(plan->loop);
    if (width == 1) {
        weigh_packed_widths(planner, plan);
        return;
    }
    const bool has_won = weigh_steps(planner, plan, width, STEPS_IN_LANES);
    if (plan->obstacle)
        return;
    if (may_leave_rest(plan, width) && (is_nest || has_won || plan->trips.count == 1))
        weigh_steps(planner, plan, width, STEPS_MASKED);
    if (asked <= 1)
        weigh_packed_widths(planner, plan);
    // Only chains of latencies leave slots that a second vector could fill.
    if (asked <= 1 && plan->method != METHOD_SCALAR && 2 * width <= WFV_MAX_WIDTH &&
        machine_needs_scheduling(planner->job->machine) && plan->trips.usual >= 2 * width &&
        (is_nest || plan->scalar.waits)) {
        weigh_steps(planner, plan, 2 * width,
                    plan->method == METHOD_STEPS ? plan->steps.style : STEPS_IN_LANES);
        plan->obstacle = NULL;
    }
}

static void weigh_jamming(const Planner *planner, Plan *plan)
{
    for (int width = 2; width <= MOST_JAMMED && !plan->obstacle; width *= 2)
        if (!weigh_steps(planner, plan, width, STEPS_JAMMED) && plan->method == METHOD_SCALAR)
            return;
}

static const char *obstacle_in_nest(const Planner *planner, const Plan *plan)
{
    for (const Plan *inner = plan + 1;
         inner < planner->plans + planner->count && is_inside(inner->loop, plan->loop); inner++)
        if (!plan->is_requested && (!inner->is_open || inner->is_requested))
            return "it has an inner loop that a pragma or a test for overlap has settled";
    return NULL;
}

static void weigh_own(const Planner *planner, Plan *plan)
{
    const LoopJob *job = planner->job;
    const bool is_nest = !shim_loop_is_innermost(plan->loop);
    const bool widens = job->may_vectorize &&
                        pass_is_on(job->runner, is_nest ? PASS_WIDEN_NESTS : PASS_WIDEN_LOOPS);
    const bool jams = is_nest && !plan->is_requested && job->machine->slots > 1 &&
                      pass_is_on(job->runner, PASS_JAM_NESTS) &&
                      !hint_loop_property(loop_branch(plan->loop), LOOP_NO_UNROLLING);
    if (!widens && !jams)
        plan->obstacle =
            job->machine->lanes > 1 ? "the vectorizer is off" : "the machine has no lanes";
    else if (!plan->is_requested &&
             loop_size(plan->loop) >
                 heuristic_whole(planner->heuristics, HEURISTIC_WIDENED_LOOP_SIZE))
        plan->obstacle = "it is too large";
    else
        plan->obstacle = obstacle_in_nest(planner, plan);
    if (!plan->obstacle)
        plan->obstacle = source_loop_read(job, planner->analyses, plan->loop, &plan->source);
    if (!plan->obstacle && widens)
        weigh_lanes(planner, plan);
    // Lanes, here or inside, may already gain all that jamming could.
    if (!plan->obstacle && jams &&
        plan->share * plan->to_beat.iteration * MOST_JAMMED > plan->scalar.iteration)
        weigh_jamming(planner, plan);
}

// Weighs the one form as if a pragma had asked for it. Says whether it could be had.
static bool impose(const Planner *planner, Plan *plan, LoopForm form, SteppedCost by_llvm)
{
    const Method before = plan->method;
    plan->method = METHOD_SCALAR;
    if (form.width == 1) {
        plan->share = 1;
        plan->obstacle = "--choices or --cost-model asks for that";
        return true;
    }
    plan->is_requested = true;
    if (form.is_by_llvm)
        weigh_llvm(planner, plan, by_llvm);
    else
        weigh_steps(planner, plan, form.width, form.style);
    plan->is_requested = false;
    const bool is_had = plan->method != METHOD_SCALAR;
    if (!is_had)
        plan->method = before;
    return is_had;
}

static void steer(const Planner *planner, Plan *plan, SteppedCost by_llvm)
{
    const PassRunner *runner = planner->job->runner;
    if (plan->is_requested || !steering_wants(runner, SLOTWISE_VECTORIZE))
        return;
    const FormOffer offer = {.loop = plan->loop,
                             .trips = plan->trips.usual,
                             .model = {plan->method == METHOD_SCALAR ? 1 : plan->width,
                                       plan->method == METHOD_LLVM, plan->steps.style},
                             .llvm_width = by_llvm.width,
                             .can_step = !plan->obstacle || plan->steps.function};
    g_auto(FormQuestion) asked = form_question(planner->job, &offer);
    const int answer = steering_decide(runner, &asked.question);
    if (answer != asked.question.model &&
        !impose(planner, plan, asked.forms.items[answer], by_llvm))
        steering_withdraw(runner, &asked.question, answer,
                          plan->obstacle ? plan->obstacle : "the loop cannot run in such steps");
}

static char *describe(const Plan *plan)
{
    if (plan->method == METHOD_SCALAR)
        return g_strconcat("left scalar: ",
                           plan->obstacle ? plan->obstacle
                           : shim_loop_is_innermost(plan->loop)
                               ? "lanes would not be faster"
                               : "running its iterations side by side would not be faster",
                           NULL);
    if (plan->method == METHOD_LLVM)
        return g_strdup_printf("widened to %d lanes by LLVM's loop vectorizer", plan->width);
    const Arrangement *arrangement = &plan->arrangement;
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    plan->steps.style == STEPS_JAMMED ? "unrolled %d times and jammed"
                                                      : "widened to %d lanes",
                    plan->width);
    if (plan->steps.style == STEPS_MASKED)
        g_string_append(text, ", with a masked last step");
    if (arrangement->source.early_exits.count > 0)
        g_string_append(text, ", until a lane would leave");
    if (arrangement->serial.count > 0)
        g_string_append(text, ", but for a recurrence");
    if (arrangement->dependences.tests.count > 0)
        g_string_append(text, ", if tests at run time allow");
    return g_string_free(text, false);
}

static void mark_steps(const Planner *planner, const Plan *plan, const char *remark)
{
    Analyses *analyses = analyses_create(plan->steps.function);
    for (int i = 0; i < shim_loop_count(analyses); i++) {
        LLVMValueRef branch = loop_branch(shim_loop_at(analyses, i));
        hint_set_loop_property(branch, LOOP_PLANNED, NULL);
        hint_set_loop_number(branch, LOOP_IS_VECTORIZED, 1);
        set_remark(branch,
                   i == 0 ? remark : "runs for several iterations of an outer loop at once");
        if (i == 0 && plan->trips.count == 1)
            trips_record(branch, MAX(1, plan->trips.usual / plan->width));
        if (becomes_straight(planner, plan, &plan->arrangement) &&
            !hint_loop_property(branch, LOOP_NO_UNROLLING))
            hint_set_loop_property(branch, LOOP_UNROLL_FULLY, NULL);
    }
    analyses_free(analyses);
}

static void mark_plan(const Planner *planner, const Plan *plan)
{
    g_autofree char *remark = describe(plan);
    LLVMValueRef branch = loop_branch(plan->loop);
    if (plan->method != METHOD_STEPS) {
        set_remark(branch, remark);
        if (plan->method == METHOD_LLVM)
            hint_set_loop_property(branch, LOOP_PLANNED, NULL);
        return;
    }
    mark_steps(planner, plan, remark);
    LLVMValueRef function = plan->source.job->function;
    if (plan->steps.style == STEPS_JAMMED)
        ir_mark_function(function, JAMMED_MARK);
    const Dependences *dependences = &plan->arrangement.dependences;
    if (dependences->may_often_fail && !plan->is_requested) {
        hint_set_loop_property(branch, LOOP_PLANNED, NULL);
        hint_set_loop_property(branch, LOOP_REMARK, NULL);
        hint_set_loop_number(branch, LOOP_VECTOR_WIDTH, 1);
        return;
    }
    settle_scalar_copy(branch);
    if (dependences->tests.count == 0 && plan->source.early_exits.count == 0)
        trips_record(branch, plan->width / 2.0);
}

// Withdraws the plans inside a loop that is taken as a whole. Says whether they stay open.
static bool cover_inner_loops(const Planner *planner, const Plan *outer)
{
    const bool stay_open = outer->arrangement.dependences.may_often_fail;
    for (Plan *inner = planner->plans + (outer - planner->plans) + 1;
         inner < planner->plans + planner->count && is_inside(inner->loop, outer->loop); inner++) {
        inner->is_open = false;
        if (!stay_open && shim_loop_latch(inner->loop))
            settle_scalar_copy(loop_branch(inner->loop));
    }
    return stay_open && !shim_loop_is_innermost(outer->loop);
}

static void weigh_all(Planner *planner)
{
    g_autofree bool *tried = g_new0(bool, planner->count + 1);
    for (int i = 0; i < planner->count; i++) {
        const Plan *plan = &planner->plans[i];
        tried[i] = plan->is_open && planner->job->may_vectorize &&
                   planner->job->machine->lanes > 1 && shim_loop_is_innermost(plan->loop) &&
                   !loop_obstacle(plan->loop);
    }
    g_autofree SteppedCost *by_llvm = llvm_trial(planner->job, planner->analyses, tried);
    for (int i = planner->count - 1; i >= 0; i--) {
        Plan *plan = &planner->plans[i];
        if (!plan->is_open)
            continue;
        plan->to_beat = loop_cost(&planner->costs, plan->loop);
        if (by_llvm[i].width > 0)
            weigh_llvm(planner, plan, by_llvm[i]);
        weigh_own(planner, plan);
        steer(planner, plan, by_llvm[i]);
        if (plan->method == METHOD_STEPS && becomes_straight(planner, plan, &plan->arrangement))
            pointer_set_add(&planner->costs.straight, plan->loop);
        *loop_entry_cycles(&planner->costs, plan->loop) =
            plan->share * (plan->to_beat.start + plan->trips.usual * plan->to_beat.iteration);
    }
}

// What came of the loop is listed with its function, once the optimizer is done.
static void publish_listings(const Planner *planner, Plan *plan)
{
    if (plan->is_open && plan->method != METHOD_SCALAR)
        ir_listings_move_side(planner->job->runner->settings.listings, &plan->listings,
                              BEFORE_WIDENING);
    ir_listings_free(&plan->listings);
}

static bool carry_out(Planner *planner)
{
    bool has_open_loops = false, has_steps = false, may_forward = false;
    Plan *const end = planner->plans + planner->count;
    for (Plan *plan = planner->plans; plan < end; plan++) {
        if (!plan->is_open)
            continue;
        mark_plan(planner, plan);
        may_forward |= plan->method == METHOD_SCALAR && plan->recurs_in_memory;
        if (plan->method != METHOD_STEPS)
            continue;
        has_open_loops |= cover_inner_loops(planner, plan);
        plan->entrance = entrance_build(&plan->arrangement, &plan->steps);
    }
    for (Plan *plan = planner->plans; plan < end; plan++) {
        if (plan->is_open && plan->method == METHOD_STEPS) {
            install_steps(&plan->arrangement, &plan->steps, &plan->entrance);
            has_steps = true;
        }
        publish_listings(planner, plan);
        steps_free(&plan->steps);
        arrangement_free(&plan->arrangement);
        source_loop_free(&plan->source);
    }
    if (has_steps)
        ir_run_passes(planner->job->function, "instsimplify,dce,simplifycfg,loop-simplify,lcssa",
                      planner->job->target);
    // Once a[i - 1] is the last iteration's value and not a load, it may prove to be a running sum.
    if (may_forward)
        ir_run_passes(planner->job->function, "loop-load-elim,dce,loop-simplify,lcssa",
                      planner->job->target);
    return has_open_loops || may_forward;
}

bool plan_loops(const LoopJob *job)
{
    const CostModel model = job_costs(job);
    Planner planner = {
        .job = job, .heuristics = model.heuristics, .analyses = analyses_create(job->function)};
    planner.count = shim_loop_count(planner.analyses);
    planner.costs = loop_costs_create(&model, planner.analyses, job->function);
    planner.plans = g_new(Plan, planner.count + 1);
    for (int i = 0; i < planner.count; i++)
        planner.plans[i] = open_plan(&planner, shim_loop_at(planner.analyses, i));
    weigh_all(&planner);
    const bool has_open_loops = carry_out(&planner);
    g_free(planner.plans);
    loop_costs_free(&planner.costs);
    analyses_free(planner.analyses);
    return has_open_loops;
}
