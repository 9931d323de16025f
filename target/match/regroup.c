#include "target/match/regroup.h"

#include "target/cost/classify.h"
#include "target/match/groups.h"

#include <math.h>
#include <string.h>

// A part of the new sum.
typedef struct Partial {
    Addend addend;
    double ready;
    int chain;        // the operations behind it that wait for each other
    bool is_fed_back; // from the sum of the iteration before
} Partial;

typedef struct Regrouping {
    const MatchRegion *region;
    const Sum *sum;
    LLVMBuilderRef builder;
    const bool *fed_back;
    double chain_cycles; // the latencies of all its accumulating operations together
    ARRAY(Partial) partials;
} Regrouping;

static bool is_inner_node(LLVMValueRef value)
{
    LLVMValueRef user = sum_kind(value) == TERM_KINDS ? NULL : ir_only_user(value);
    return user && sum_kind(user) == sum_kind(value) &&
           LLVMGetInstructionParent(user) == LLVMGetInstructionParent(value);
}

// A node that does not fit starts a sum of its own, in `later`.
static void gather(Sum *sum, LLVMValueRef node, bool is_negated, ValueArray *nodes,
                   ValueArray *later)
{
    ARRAY_PUSH(nodes, node);
    for (int i = 0; i < 2; i++) {
        LLVMValueRef operand = LLVMGetOperand(node, i);
        const bool negated = is_negated != (i == 1 && ir_is(node, LLVMSub));
        if (is_inner_node(operand) && nodes->count < MAX_ADDENDS - 1) {
            gather(sum, operand, negated, nodes, later);
            continue;
        }
        if (is_inner_node(operand))
            ARRAY_PUSH(later, operand);
        sum->addends[sum->count++] = (Addend){operand, negated};
    }
}

static Addend combine(const Regrouping *job, Addend first, Addend second)
{
    static const LLVMOpcode opcodes[TERM_KINDS] = {
        [TERM_ADD] = LLVMAdd, [TERM_AND] = LLVMAnd, [TERM_OR] = LLVMOr, [TERM_XOR] = LLVMXor};
    const bool swaps = first.is_negated != second.is_negated ? first.is_negated
                                                             : LLVMIsAConstant(first.value) != NULL;
    const Addend left = swaps ? second : first, right = swaps ? first : second;
    const LLVMOpcode opcode =
        left.is_negated == right.is_negated ? opcodes[job->sum->kind] : LLVMSub;
    return (Addend){LLVMBuildBinOp(job->builder, opcode, left.value, right.value, ""),
                    left.is_negated};
}

static Partial partial_of(const Regrouping *job, Addend addend)
{
    const int node = pointer_index_get(&job->region->numbers, addend.value);
    return (Partial){addend, region_ready(job->region, addend.value), 0,
                     node != NOT_IN_REGION && job->fed_back[node]};
}

// Its time is that at which the operation can start.
static Partial build_group(const Regrouping *job, const Group *group)
{
    Partial built = {0};
    for (int i = 0; i < job->sum->count; i++) {
        if (!(group->members >> i & 1))
            continue;
        const Addend addend = {job->sum->addends[i].value,
                               job->sum->addends[i].is_negated != group->is_negated};
        built.addend = built.addend.value ? combine(job, built.addend, addend) : addend;
        built.is_fed_back |= partial_of(job, addend).is_fed_back;
    }
    built.addend.is_negated ^= group->is_negated;
    for (int i = 0; i < group->cut.count; i++)
        built.ready = MAX(built.ready, region_ready(job->region, group->cut.leaves[i]));
    return built;
}

// Chains of n operations save all but 1 / n of the additions in each iteration, and take n
// latencies to fill the pipeline. The sum of the two is least for this n.
static int best_chain_length(const MatchRegion *region, const Group *group)
{
    const double additions = MAX(1, region->work.ops[group->unit]) / region->model->machine->slots;
    const int best = (int)round(sqrt(additions * region->trips / group->latency));
    return MIN(MAX(2, best),
               heuristic_whole(region->model->heuristics, HEURISTIC_ACCUMULATOR_CHAIN));
}

// Whether the group, which is `built` but for that, should wait for this accumulator.
static bool can_accumulate(const Regrouping *job, const Partial *accumulator, const Group *group,
                           const Partial *built)
{
    const MatchRegion *region = job->region;
    const Machine *machine = region->model->machine;
    if (accumulator->addend.is_negated || !machine_needs_scheduling(machine))
        return !accumulator->addend.is_negated;
    const double busy = workload_cycles(&region->work, machine);
    if (region->overlaps && accumulator->is_fed_back)
        return built->is_fed_back ? accumulator->ready <= built->ready
                                  : 2 * job->chain_cycles <= busy;
    if (region->overlaps && !region->waits_for_memory)
        return accumulator->chain < best_chain_length(region, group);
    // The sum may be as late as it is now, or later if the slots hold the region up anyway. A pair
    // is always formed, since it is also the first step of a tree.
    const double longest = region->overlaps ? region->recurrence : region->depth;
    const double due = region_ready(region, job->sum->root) + MAX(0, busy - longest);
    const double start = built->ready + (accumulator->chain <= 1 ? group->latency : 1);
    return accumulator->ready <= MAX(start, due - group->latency - 1);
}

static Partial take_partial(Regrouping *job, int index)
{
    const Partial taken = job->partials.items[index];
    memmove(job->partials.items + index, job->partials.items + index + 1,
            (--job->partials.count - index) * sizeof taken);
    return taken;
}

static int earliest_partial(const Regrouping *job)
{
    int earliest = 0;
    for (int i = 1; i < job->partials.count; i++) {
        const Partial *one = &job->partials.items[i], *best = &job->partials.items[earliest];
        if (one->is_fed_back != best->is_fed_back ? best->is_fed_back : one->ready < best->ready)
            earliest = i;
    }
    return earliest;
}

static void add_group(Regrouping *job, const Group *group, Partial built)
{
    int best = -1;
    for (int i = 0; group->accumulates && i < job->partials.count; i++)
        if (can_accumulate(job, &job->partials.items[i], group, &built) &&
            (best < 0 || job->partials.items[i].ready < job->partials.items[best].ready))
            best = i;
    if (best >= 0) {
        const Partial accumulator = take_partial(job, best);
        built = (Partial){combine(job, built.addend, accumulator.addend),
                          MAX(built.ready, accumulator.ready), accumulator.chain,
                          built.is_fed_back || accumulator.is_fed_back};
    }
    built.chain++;
    built.ready += group->latency;
    ARRAY_PUSH(&job->partials, built);
}

static void add_groups(Regrouping *job, const GroupArray *groups)
{
    g_autofree Partial *built = g_new(Partial, groups->count);
    for (int i = 0; i < groups->count; i++) {
        built[i] = build_group(job, &groups->items[i]);
        job->chain_cycles += groups->items[i].accumulates ? groups->items[i].latency : 0;
    }
    // Those that take no accumulator first, since they can be one; then by their times.
    for (int done = 0; done < groups->count; done++) {
        int next = -1;
        for (int i = 0; i < groups->count; i++)
            if (built[i].addend.value &&
                (next < 0 || (groups->items[i].accumulates != groups->items[next].accumulates
                                  ? groups->items[next].accumulates
                                  : built[i].ready < built[next].ready)))
                next = i;
        add_group(job, &groups->items[next], built[next]);
        built[next].addend.value = NULL;
    }
}

static LLVMValueRef rebuild(const MatchRegion *region, const Sum *sum, const GroupArray *groups)
{
    g_autofree bool *fed_back =
        region_fed_back(region, pointer_index_get(&region->numbers, sum->root));
    Regrouping job = {.region = region,
                      .sum = sum,
                      .builder = ir_builder_before(sum->root),
                      .fed_back = fed_back};
    AddendSet grouped = 0;
    for (int i = 0; i < groups->count; i++)
        grouped |= groups->items[i].members;
    for (int i = 0; i < sum->count; i++)
        if (!(grouped >> i & 1))
            ARRAY_PUSH(&job.partials, partial_of(&job, sum->addends[i]));
    add_groups(&job, groups);
    while (job.partials.count > 1) {
        const Partial first = take_partial(&job, earliest_partial(&job));
        const Partial second = take_partial(&job, earliest_partial(&job));
        ARRAY_PUSH(&job.partials, (Partial){combine(&job, first.addend, second.addend),
                                            MAX(first.ready, second.ready) + 1, 0,
                                            first.is_fed_back || second.is_fed_back});
    }
    const Addend total = take_partial(&job, 0).addend;
    LLVMValueRef result =
        total.is_negated ? LLVMBuildNeg(job.builder, total.value, "") : total.value;
    LLVMDisposeBuilder(job.builder);
    ARRAY_FREE(&job.partials);
    return result;
}

typedef struct SumPlan {
    const MatchRegion *region;
    Sum sum;
    GroupArray groups;
} SumPlan;

typedef ARRAY(SumPlan) SumPlanArray;

// In a loop of so few trips that chains would be mere pairs, the sum as it stands has as many of
// those, and its partial sums need fewer registers.
static bool is_worth_rebuilding(const MatchRegion *region, const GroupArray *groups)
{
    for (const Group *group = groups->items; group < groups->items + groups->count; group++)
        if (__builtin_popcountll(group->members) > 1 || !region->overlaps ||
            !machine_needs_scheduling(region->model->machine) ||
            best_chain_length(region, group) > 2)
            return true;
    return false;
}

static void plan_sums(Matcher *matcher, MatchRegion *region, LLVMValueRef root, SumPlanArray *plans)
{
    ValueArray roots = {0}, nodes = {0};
    ARRAY_PUSH(&roots, root);
    while (roots.count > 0) {
        SumPlan plan = {.region = region, .sum.root = ARRAY_POP(&roots)};
        plan.sum.kind = sum_kind(plan.sum.root);
        nodes.count = 0;
        gather(&plan.sum, plan.sum.root, false, &nodes, &roots);
        if (plan.sum.count > 2 &&
            pointer_index_get(&region->numbers, plan.sum.root) != NOT_IN_REGION)
            plan.groups = find_groups(matcher, region, &plan.sum);
        if (is_worth_rebuilding(region, &plan.groups))
            ARRAY_PUSH(plans, plan);
        else
            ARRAY_FREE(&plan.groups);
    }
    ARRAY_FREE(&roots);
    ARRAY_FREE(&nodes);
}

bool regroup_sums(LLVMValueRef function, const CostModel *model, int depth)
{
    Matcher matcher = matcher_create(function, model, depth, false);
    SumPlanArray plans = {0};
    for (MatchRegion *region = matcher.regions.items;
         region < matcher.regions.items + matcher.regions.count; region++) {
        for (int node = 0; node < region->nodes.count; node++) {
            LLVMValueRef root = region->nodes.items[node].instruction;
            cuts_of(&matcher.cuts, root);
            if (sum_kind(root) != TERM_KINDS && can_be_root(model->machine, root) &&
                !is_inner_node(root))
                plan_sums(&matcher, region, root, &plans);
        }
    }
    // One sum may be an addend of another, so all are built before any is replaced.
    ValueArray roots = {0}, results = {0};
    for (SumPlan *plan = plans.items; plan < plans.items + plans.count; plan++) {
        ARRAY_PUSH(&roots, plan->sum.root);
        ARRAY_PUSH(&results, rebuild(plan->region, &plan->sum, &plan->groups));
        ARRAY_FREE(&plan->groups);
    }
    for (int i = 0; i < roots.count; i++)
        LLVMReplaceAllUsesWith(roots.items[i], results.items[i]);
    matcher_free(&matcher);
    delete_cones(model->machine, &roots);
    const bool changed = roots.count > 0;
    ARRAY_FREE(&roots);
    ARRAY_FREE(&results);
    ARRAY_FREE(&plans);
    return changed;
}
