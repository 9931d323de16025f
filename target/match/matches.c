#include "target/match/matches.h"

#include "target/cost/defined_cost.h"
#include "target/ir/operation_calls.h"
#include "target/match/bind.h"

#include <stdlib.h>

enum { WORD_BITS = 32 };

static double cost_of_helpers(const MatchRegion *region, const Match *match)
{
    const Machine *machine = region->model->machine;
    const int elements = ir_element_count(LLVMTypeOf(match->root));
    double count = match->keeps_mask * registers_for(machine, elements);
    // A result of 0 or 1 is no mask, but a select takes it as it is.
    LLVMValueRef user = ir_only_user(match->root);
    if (elements > 1 && type_element_bits(LLVMTypeOf(match->root)) == 1 &&
        !(user && ir_is(user, LLVMSelect) && LLVMGetOperand(user, 0) == match->root))
        count += registers_for(machine, elements);
    for (int i = 0; i < match->recognition.operation->source_count; i++) {
        if (match->recognition.sources[i] == CONSTANT_SOURCE) {
            const int32_t constant = (int32_t)match->recognition.constants[i];
            if (constant != 0)
                count += region_register_cost(
                    region, ir_constant(LLVMInt32TypeInContext(ir_context(match->root)), constant));
            continue;
        }
        LLVMValueRef leaf = match->sources[match->recognition.sources[i]].value;
        count += region_register_cost(region, leaf);
        const int bits = type_element_bits(LLVMTypeOf(leaf));
        const bool comes_extended = bits == 1 || bits == WORD_BITS || ir_is(leaf, LLVMLoad) ||
                                    ir_calls_intrinsic(leaf, "llvm.masked.load");
        count += comes_extended ? 0 : registers_for(machine, ir_element_count(LLVMTypeOf(leaf)));
    }
    return count;
}

static void offer(MatchArray *matches, const MatchRegion *region, Match match,
                  const Workload *saving)
{
    Replacement *replacement = &match.replacement;
    replacement->cost = defined_operation_cost(region->model->machine, match.recognition.operation,
                                               ir_element_count(LLVMTypeOf(match.root)));
    replacement->cost.latency += match.keeps_mask;
    replacement->helpers += region_lifetime_cost(region, &replacement->cost, saving);
    match.gain = workload_ops(saving) - replacement->cost.count - replacement->helpers;
    match.number = matches->count;
    ARRAY_PUSH(matches, match);
}

static void match_cut(Matcher *matcher, MatchRegion *region, int node, const Cut *cut,
                      MatchArray *matches)
{
    const Machine *machine = matcher->model->machine;
    Match match = {.root = region->nodes.items[node].instruction,
                   .replacement = {.root = node, .cut = *cut}};
    const Workload saving = region_saving(region, node, cut);
    // One instruction may still gain on another unit, but not if it is the ALU's.
    if (saving_per_register(machine, &saving, match.root) <= 1 &&
        saving.ops[UNIT_ALU] == workload_ops(&saving))
        return;
    Fragment fragment;
    if (!fragment_of_cone(&fragment, &matcher->facts, match.root, cut))
        return;
    const int elements = ir_element_count(LLVMTypeOf(match.root));
    // Before the vectorizers, an operation without lanes would stand in their way.
    const bool by_lane =
        machine->lanes > 1 && (region->counts_slots || elements % machine->lanes == 0);
    match.recognition = recognize(matcher->model, &fragment, by_lane);
    int64_t mask;
    if (!match.recognition.operation && ir_is(match.root, LLVMAnd) &&
        type_element_bits(LLVMTypeOf(match.root)) == WORD_BITS &&
        ir_constant_value(LLVMGetOperand(match.root, 1), &mask) &&
        saving_per_register(machine, &saving, match.root) > 2) {
        fragment.demanded = (uint32_t)mask;
        match.keeps_mask = true;
        match.recognition = recognize(matcher->model, &fragment, by_lane);
    }
    if (!match.recognition.operation)
        return;
    memcpy(match.sources, fragment.sources, fragment.source_count * sizeof *match.sources);
    match.replacement.helpers = cost_of_helpers(region, &match);
    offer(matches, region, match, &saving);
}

static bool may_contract(LLVMValueRef value, LLVMOpcode opcode)
{
    return ir_is(value, opcode) && type_element_bits(LLVMTypeOf(value)) == WORD_BITS &&
           LLVMGetFastMathFlags(value) & LLVMFastMathAllowContract;
}

// Fusing changes the result, so it goes by the flags of the IR and not by a proof.
static void match_contraction(MatchRegion *region, int node, MatchArray *matches)
{
    const Machine *machine = region->model->machine;
    LLVMValueRef sum = region->nodes.items[node].instruction;
    const bool subtracts = may_contract(sum, LLVMFSub);
    for (int side = 0; side < 2 && (subtracts || may_contract(sum, LLVMFAdd)); side++) {
        LLVMValueRef product = LLVMGetOperand(sum, side);
        if (!may_contract(product, LLVMFMul) || !ir_only_user(product))
            continue;
        const Cut cut = {
            3,
            {LLVMGetOperand(product, 0), LLVMGetOperand(product, 1), LLVMGetOperand(sum, 1 - side)},
            2};
        Match match = {.root = sum,
                       .replacement = {.root = node, .cut = cut},
                       .recognition.operation = fused_multiply_add(machine),
                       .negated = !subtracts  ? -1
                                  : side == 0 ? 2
                                              : 1};
        if (subtracts && !LLVMIsAConstant(cut.leaves[match.negated]))
            match.replacement.helpers = registers_for(machine, ir_element_count(LLVMTypeOf(sum)));
        const Workload saving = region_saving(region, node, &cut);
        offer(matches, region, match, &saving);
    }
}

// Of equal ones the later goes first, which covers a chain from its end without gaps.
static int by_gain(const void *left, const void *right)
{
    const Match *one = left, *other = right;
    return one->gain != other->gain ? (one->gain < other->gain) - (one->gain > other->gain)
                                    : other->number - one->number;
}

void choose_matches(Matcher *matcher, MatchRegion *region, MatchArray *chosen)
{
    const Machine *machine = matcher->model->machine;
    MatchArray matches = {0};
    for (int node = 0; node < region->nodes.count; node++) {
        LLVMValueRef root = region->nodes.items[node].instruction;
        const CutArray *cuts = cuts_of(&matcher->cuts, root);
        for (int i = 0; can_be_root(machine, root) && i < cuts->count; i++)
            if (cuts->items[i].depth > 0)
                match_cut(matcher, region, node, &cuts->items[i], &matches);
        if (fused_multiply_add(machine))
            match_contraction(region, node, &matches);
    }
    if (matches.count == 0)
        return;
    qsort(matches.items, matches.count, sizeof *matches.items, by_gain);
    g_autofree Replacement *replacements = g_new(Replacement, matches.count);
    for (int i = 0; i < matches.count; i++)
        replacements[i] = matches.items[i].replacement;
    region_choose(region, replacements, matches.count);
    for (const RegionNode *node = region->nodes.items;
         node < region->nodes.items + region->nodes.count; node++)
        if (node->replacement != NO_REPLACEMENT && !region_node_is_dead(node))
            ARRAY_PUSH(chosen, matches.items[node->replacement]);
    ARRAY_FREE(&matches);
}

static LLVMValueRef build_source(LLVMBuilderRef builder, const Match *match, int index,
                                 LLVMTypeRef words)
{
    if (match->recognition.sources[index] == CONSTANT_SOURCE)
        return ir_constant(words, (int32_t)match->recognition.constants[index]);
    const FragmentSource *source = &match->sources[match->recognition.sources[index]];
    const bool is_shared = ir_is_vector(words) && !ir_is_vector(LLVMTypeOf(source->value));
    LLVMValueRef word =
        LLVMBuildIntCast2(builder, source->value, is_shared ? ir_element_type(words) : words,
                          source->extends_sign, "");
    return is_shared ? ir_build_splat(builder, word, ir_element_count(words)) : word;
}

static LLVMValueRef build_match(LLVMBuilderRef builder, const Match *match)
{
    const DefinedOperation *operation = match->recognition.operation;
    LLVMTypeRef type = LLVMTypeOf(match->root);
    LLVMValueRef sources[MEANING_SOURCES];
    if (type_is_floating(type)) {
        memcpy(sources, match->replacement.cut.leaves, sizeof sources);
        if (match->negated >= 0)
            sources[match->negated] = LLVMBuildFNeg(builder, sources[match->negated], "");
        return build_fused_multiply_add(builder, operation, sources);
    }
    LLVMTypeRef word = ir_builder_int_type(builder, WORD_BITS);
    LLVMTypeRef words = ir_is_vector(type) ? LLVMVectorType(word, ir_element_count(type)) : word;
    for (int i = 0; i < operation->source_count; i++)
        sources[i] = build_source(builder, match, i, words);
    LLVMValueRef result =
        build_operation_call(builder, operation->definition.name, operation->definition.computes,
                             sources, operation->source_count);
    if (match->keeps_mask)
        return LLVMBuildAnd(builder, result, LLVMGetOperand(match->root, 1), "");
    return type_element_bits(type) == 1 ? LLVMBuildIsNotNull(builder, result, "")
                                        : LLVMBuildTrunc(builder, result, type, "");
}

// One match's root may be another's source, so all are built before any root is replaced.
void apply_matches(const Machine *machine, const MatchArray *matches)
{
    ValueArray roots = {0}, results = {0};
    for (const Match *match = matches->items; match < matches->items + matches->count; match++) {
        LLVMBuilderRef builder = ir_builder_before(match->root);
        ARRAY_PUSH(&roots, match->root);
        ARRAY_PUSH(&results, build_match(builder, match));
        LLVMDisposeBuilder(builder);
    }
    for (int i = 0; i < roots.count; i++)
        LLVMReplaceAllUsesWith(roots.items[i], results.items[i]);
    delete_cones(machine, &roots);
    ARRAY_FREE(&roots);
    ARRAY_FREE(&results);
}
