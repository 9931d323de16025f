#include "vectorize/group/plan_steering.h"

#include "support/decisions/steering.h"
#include "target/cost/features.h"

#include <math.h>

// Bounds on compile time, well beyond what the planner tries of itself.
enum { MOST_VECTORS = 4, MOST_SCALAR_COPIES = 8, MOST_OPERATIONS = 4000 };

// The code of a reference run is not the user's to steer. In a kernel with sub-groups the attribute
// gives their size, which holds however a region runs.
static int required_width(const Compilation *compilation)
{
    return compilation->options->skips_estimates || compilation->kernel->uses_sub_groups
               ? 0
               : compilation->kernel->required_width;
}

bool plans_are_steered(const Compilation *compilation)
{
    return required_width(compilation) > 0 ||
           steering_wants(compilation->options->runner, SLOTWISE_PLAN);
}

bool plan_width_is_offered(const Compilation *compilation, int width, bool without_lanes, int size)
{
    const int lanes = compilation->options->machine->lanes;
    if (width == 1 || lanes == 1 ? without_lanes : !without_lanes && width < lanes)
        return false;
    if (required_width(compilation) > 0)
        return width == required_width(compilation) && (!without_lanes || width < lanes);
    const bool is_scalar = without_lanes || lanes == 1;
    const int copies = is_scalar ? width : width / lanes;
    return copies <= 1 || (copies <= (is_scalar ? MOST_SCALAR_COPIES : MOST_VECTORS) &&
                           copies * size <= MOST_OPERATIONS);
}

static const char *why_not_at_width(const Compilation *compilation, const PlanOffer *offer,
                                    int width)
{
    if (width > WFV_MAX_WIDTH || (width & (width - 1)))
        return "the width must be a power of two, up to 64";
    if (!compilation_is_auto(compilation))
        return "--method decides the width";
    if (!compilation_allows(compilation, PASS_WIDEN))
        return "widening is turned off";
    return offer->refusal ? offer->refusal : "fewer work-items than that run side by side here";
}

static bool follow_attribute(const Compilation *compilation, const PlanOffer *offer, ItemPlan *plan)
{
    const int width = required_width(compilation);
    if (plan_body(plan)->width == width)
        return false;
    const ItemPlan *best = NULL;
    for (const ItemPlan *each = offer->candidates; each < offer->candidates + offer->count; each++)
        if (plan_body(each)->width == width && (!best || each->cycles < best->cycles))
            best = each;
    if (best) {
        *plan = *best;
        return true;
    }
    const SourceLine *kernel = &compilation->kernel->where;
    g_autofree char *request = g_strdup_printf("intel_reqd_sub_group_size(%d)", width);
    steering_refuse_pragma(compilation->options->runner,
                           offer->where.file ? offer->where
                                             : (Location){kernel->file, kernel->line},
                           request, why_not_at_width(compilation, offer, width));
    return false;
}

static int offer_plan(Question *question, const ItemPlan *plan)
{
    static const char *const unrollings[] = {
        [UNROLL_NOTHING] = "", [UNROLL_ROW] = " rows-unrolled", [UNROLL_GROUP] = " group-unrolled"};
    const RowBody *body = plan_body(plan);
    const char *rest = "";
    if (!plan->main.function)
        rest = body->masked ? " masked" : "";
    else if (plan->rest.function)
        rest = plan->rest.masked ? " rest-masked" : " rest-scalar";
    return question_add_candidate(
        question, body->width, plan->cycles, "%d along %c%s%s%s%s%s%s", body->width,
        "xyz"[plan->row.dimension], plan->without_lanes ? " without-lanes" : "",
        plan_is_merged(plan) ? " merged" : "", plan->clipped ? " clipped" : "",
        plan->split ? " split" : "", rest, unrollings[plan->unrolling]);
}

static void describe(const Compilation *compilation, LLVMValueRef passage, Question *question)
{
    const CostModel model = compilation_costs(compilation);
    BlockArray blocks = ir_reverse_post_order(passage);
    features_of_blocks(question, &model, blocks.items, blocks.count);
    ARRAY_FREE(&blocks);
    Analyses *analyses = analyses_create(passage);
    question_add_feature(question, "loops", shim_loop_count(analyses));
    analyses_free(analyses);
    question_add_feature(question, "group_x", compilation_group_size(compilation, 0));
    question_add_feature(question, "group_y", compilation_group_size(compilation, 1));
    question_add_feature(question, "group_z", compilation_group_size(compilation, 2));
}

static bool follow_steering(const Compilation *compilation, const PlanOffer *offer, ItemPlan *plan)
{
    const SourceLine *kernel = &compilation->kernel->where;
    g_auto(Question) question = {
        .kind = SLOTWISE_PLAN,
        .function = compilation->kernel->name,
        .where = offer->where.file ? offer->where : (Location){kernel->file, kernel->line}};
    describe(compilation, offer->passage, &question);
    // The planner's own comes first, so that its name stands for that very plan.
    g_autofree const ItemPlan **plans = g_new0(const ItemPlan *, offer->count + 1);
    plans[offer_plan(&question, plan)] = plan;
    for (const ItemPlan *each = offer->candidates; each < offer->candidates + offer->count;
         each++) {
        const int index = offer_plan(&question, each);
        if (!plans[index])
            plans[index] = each;
    }
    const int answer = steering_decide(compilation->options->runner, &question);
    if (answer != question.model)
        *plan = *plans[answer];
    return answer != question.model;
}

bool plan_steer(const Compilation *compilation, const PlanOffer *offer, ItemPlan *plan)
{
    if (compilation->failed || isinf(plan->cycles) || !plans_are_steered(compilation))
        return false;
    const bool has_attribute = required_width(compilation) > 0;
    if (!(has_attribute ? follow_attribute : follow_steering)(compilation, offer, plan))
        return false;
    compilation_remark(compilation, offer->where, "%s overrules the cost model's plan",
                       has_attribute ? "the kernel's attribute" : "--choices or --cost-model");
    return true;
}
