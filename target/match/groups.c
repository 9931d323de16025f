#include "target/match/groups.h"

#include "target/cost/classify.h"

enum {
    MAX_MEMBERS = 8,
    SHORT_SUM = 6,           // in which any addends are tried together
    QUESTIONS_PER_SEED = 96, // bounds the time for long sums
};

static const double TIE_BREAK = 0.01;

typedef struct GroupSearch {
    Matcher *matcher;
    MatchRegion *region;
    const Sum *sum;
    AddendSet taken;
    int questions_left;
    Group best;
} GroupSearch;

TermKind sum_kind(LLVMValueRef value)
{
    if (!LLVMIsABinaryOperator(value) || type_element_bits(LLVMTypeOf(value)) != 32)
        return TERM_KINDS;
    switch (LLVMGetInstructionOpcode(value)) {
    case LLVMAdd:
    case LLVMSub:
        return TERM_ADD;
    case LLVMAnd:
        return TERM_AND;
    case LLVMOr:
        return TERM_OR;
    case LLVMXor:
        return TERM_XOR;
    default:
        return TERM_KINDS;
    }
}

// The operations of the addend's own cone that the group's operation would do.
static double absorbed(const GroupSearch *search, LLVMValueRef addend, const Cut *cut)
{
    const int node = pointer_index_get(&search->region->numbers, addend);
    if (node == NOT_IN_REGION || cut_has(cut, addend) || !ir_only_user(addend) ||
        !search->region->nodes.items[node].dies_unused)
        return 0;
    Cut below = {0}; // a leaf that comes later in the code cannot be its operand
    for (int i = 0; i < cut->count; i++)
        if (pointer_index_get(&search->region->numbers, cut->leaves[i]) < node)
            below.leaves[below.count++] = cut->leaves[i];
    const Workload saving = region_saving(search->region, node, &below);
    return saving_per_register(search->matcher->model->machine, &saving, addend);
}

static void try_group(GroupSearch *search, Group group)
{
    const Sum *sum = search->sum;
    const Machine *machine = search->matcher->model->machine;
    Addend addends[MAX_MEMBERS];
    int count = 0;
    for (int i = 0; i < sum->count; i++)
        if (group.members >> i & 1)
            addends[count++] =
                (Addend){sum->addends[i].value, sum->addends[i].is_negated != group.is_negated};
    if (group.gain <= search->best.gain || (!group.accumulates && count == 1))
        return;
    search->questions_left--;
    Fragment fragment;
    if (!fragment_of_sum(&fragment, &search->matcher->facts, sum->root, sum->kind, addends, count,
                         &group.cut, group.accumulates))
        return;
    const bool by_lane =
        machine->lanes > 1 && ir_element_count(LLVMTypeOf(sum->root)) % machine->lanes == 0;
    const Recognition found = recognize(search->matcher->model, &fragment, by_lane);
    if (!found.operation)
        return;
    for (int i = 0; i < found.operation->source_count; i++)
        if (found.sources[i] == CONSTANT_SOURCE)
            group.gain -= region_register_cost(
                search->region, ir_constant(LLVMTypeOf(sum->root), (int32_t)found.constants[i]));
    group.unit = found.operation->definition.unit;
    group.latency = defined_latency(machine, found.operation);
    if (group.gain > search->best.gain)
        search->best = group;
}

static void try_members(GroupSearch *search, AddendSet members, const Cut *cut)
{
    const Sum *sum = search->sum;
    const int count = __builtin_popcountll(members);
    double gain = count - 2; // its additions, less the operation itself
    bool subtracts = false;
    for (int i = 0; i < sum->count; i++) {
        gain += members >> i & 1 ? absorbed(search, sum->addends[i].value, cut) : 0;
        subtracts |= members >> i & 1 && sum->addends[i].is_negated;
    }
    if (cut->count < MEANING_SOURCES && count < sum->count)
        try_group(search, (Group){members, *cut, .accumulates = true, .gain = gain + 1});
    // Of two equal groups, the one that accumulates leaves the choice of its last source open.
    gain -= TIE_BREAK;
    try_group(search, (Group){members, *cut, .gain = gain});
    if (subtracts)
        try_group(search, (Group){members, *cut, .is_negated = true, .gain = gain});
}

// In a long sum, an addend joins if it shares a source with the group or stands next to it.
static void grow(GroupSearch *search, AddendSet members, const Cut *cut, int last)
{
    const Sum *sum = search->sum;
    try_members(search, members, cut);
    for (int next = last + 1; next < sum->count && __builtin_popcountll(members) < MAX_MEMBERS;
         next++) {
        const CutArray *cuts = cuts_of(&search->matcher->cuts, sum->addends[next].value);
        for (int i = cuts->count - 1;
             i >= 0 && search->questions_left > 0 && !(search->taken >> next & 1); i--) {
            Cut both;
            if (cut_merge(cut, &cuts->items[i], &both) &&
                (sum->count <= SHORT_SUM || next == last + 1 ||
                 both.count < cut->count + MAX(1, cuts->items[i].count))) {
                search->questions_left--;
                grow(search, members | UINT64_C(1) << next, &both, next);
            }
        }
    }
}

// The best group whose first addend is `seed`; its gain is 0 if there is none.
static Group best_from(GroupSearch *search, int seed)
{
    const CutArray *cuts = cuts_of(&search->matcher->cuts, search->sum->addends[seed].value);
    search->best = (Group){0};
    for (int i = cuts->count - 1; i >= 0; i--) {
        search->questions_left =
            search->sum->count <= SHORT_SUM ? QUESTIONS_PER_SEED : QUESTIONS_PER_SEED / 4;
        grow(search, UINT64_C(1) << seed, &cuts->items[i], seed);
    }
    return search->best;
}

GroupArray find_groups(Matcher *matcher, MatchRegion *region, const Sum *sum)
{
    GroupSearch search = {.matcher = matcher, .region = region, .sum = sum};
    Group by_seed[MAX_ADDENDS];
    for (int seed = 0; seed < sum->count; seed++)
        by_seed[seed] = best_from(&search, seed);
    GroupArray groups = {0};
    for (;;) {
        int best = 0;
        for (int seed = 1; seed < sum->count; seed++)
            best = by_seed[seed].gain > by_seed[best].gain ? seed : best;
        if (sum->count == 0 || by_seed[best].gain <= 0)
            return groups;
        const Group group = by_seed[best];
        if (group.members & search.taken) {
            by_seed[best] = search.taken >> best & 1 ? (Group){0} : best_from(&search, best);
            continue;
        }
        // With all addends in it, the operation is found in the sum as it stands, flags and all.
        if (__builtin_popcountll(group.members) == sum->count && !group.is_negated)
            return groups;
        search.taken |= group.members;
        ARRAY_PUSH(&groups, group);
    }
}
