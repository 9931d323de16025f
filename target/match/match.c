#include "target/match/match.h"

#include "target/cost/defined_cost.h"
#include "target/ir/run_passes.h"
#include "target/match/matches.h"
#include "target/match/regroup.h"
#include "target/match/survey.h"

static void remove_marks(LLVMValueRef function)
{
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function)
        if (LLVMHasMetadata(instruction))
            unmark_fused(instruction);
}

static bool select_operations(LLVMValueRef function, const CostModel *model,
                              const PassRunner *runner)
{
    const int depth = matching_depth(model->machine);
    if (depth == 0)
        return false;
    remove_marks(function);
    const bool regrouped = pass_is_on(runner, PASS_REGROUP) && regroup_sums(function, model, depth);
    Matcher matcher = matcher_create(function, model, depth, false);
    MatchArray chosen = {0};
    for (int i = 0; i < matcher.regions.count; i++)
        choose_matches(&matcher, &matcher.regions.items[i], &chosen);
    matcher_free(&matcher);
    apply_matches(model->machine, &chosen);
    const bool changed = regrouped || chosen.count > 0;
    ARRAY_FREE(&chosen);
    return changed;
}

typedef struct MatchedCode {
    PassSubject plain;
    const CostModel *model;
} MatchedCode;

static void print_with_survey(const void *code)
{
    const MatchedCode *matched = code;
    matched->plain.print(matched->plain.code);
    survey_print((LLVMValueRef)matched->plain.code, matched->model);
}

static bool is_valid(const void *code)
{
    const MatchedCode *matched = code;
    return matched->plain.is_valid(matched->plain.code);
}

void match_operations(LLVMValueRef function, const CostModel *model, PassRunner *runner,
                      bool optimizes)
{
    const MatchedCode matched = {ir_subject(function), model};
    PassSubject subject = matched.plain;
    subject.code = &matched;
    subject.print = print_with_survey;
    subject.is_valid = is_valid;
    PASS_RUN(runner, PASS_MATCH_OPERATIONS, subject,
             optimizes && select_operations(function, model, runner));
}

static bool holds_software_arithmetic(const Machine *machine, LLVMValueRef value, const Cut *cut,
                                      PointerSet *seen)
{
    value = scalar_behind(value);
    if (cut_has(cut, value) || !is_cone_instruction(machine, value) ||
        !pointer_set_add(seen, value))
        return false;
    const Classification kind = classify_instruction(value);
    bool holds = kind.operation != ARITHMETIC_NONE && !is_in_hardware(machine, kind);
    for (int i = 0; !holds && i < instruction_operand_count(value); i++)
        holds = holds_software_arithmetic(machine, LLVMGetOperand(value, i), cut, seen);
    return holds;
}

static void mark_region(Matcher *matcher, MatchRegion *region, MatchArray *urgent)
{
    const Machine *machine = matcher->model->machine;
    MatchArray chosen = {0};
    choose_matches(matcher, region, &chosen);
    for (int node = 0; node < region->nodes.count; node++)
        if (region_node_is_dead(&region->nodes.items[node]))
            mark_fused(region->nodes.items[node].instruction, machine, NULL);
    for (const Match *match = chosen.items; match < chosen.items + chosen.count; match++) {
        PointerSet seen = {0};
        if (holds_software_arithmetic(machine, match->root, &match->replacement.cut, &seen))
            ARRAY_PUSH(urgent, *match);
        else
            mark_fused(match->root, machine, match->recognition.operation);
        pointer_set_free(&seen);
    }
    ARRAY_FREE(&chosen);
}

static bool mark_operations(LLVMValueRef function, const CostModel *model)
{
    const int depth = matching_depth(model->machine);
    if (depth == 0)
        return false;
    remove_marks(function);
    Matcher matcher = matcher_create(function, model, depth, true);
    MatchArray urgent = {0};
    for (int i = 0; i < matcher.regions.count; i++)
        mark_region(&matcher, &matcher.regions.items[i], &urgent);
    matcher_free(&matcher);
    apply_matches(model->machine, &urgent);
    const bool changed = urgent.count > 0;
    ARRAY_FREE(&urgent);
    return changed;
}

bool foresee_operations(LLVMValueRef function, const CostModel *model, PassRunner *runner)
{
    return PASS_RUN(runner, PASS_FORESEE_OPERATIONS, ir_subject(function),
                    mark_operations(function, model));
}
