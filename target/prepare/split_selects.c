#include "target/prepare/split_selects.h"

#include "target/cost/defined_cost.h"
#include "target/cost/likelihood.h"
#include "target/cost/operation_cost.h"
#include "target/ir/pointer_map.h"
#include "target/shim/shim.h"

enum { SIDES = 2, MAX_LOOK_BACK = 48 };

typedef struct SelectSide {
    ValueArray instructions; // those that only this side needs, last first
    PointerSet members;
    double cost;
    double copies;
} SelectSide;

// A run of selects on one condition.
typedef struct SelectRun {
    LLVMValueRef condition;
    ValueArray selects;
    PointerSet is_select;
    SelectSide sides[SIDES];
} SelectRun;

static LLVMValueRef side_value(LLVMValueRef select, int side)
{
    return LLVMGetOperand(select, 1 + side);
}

static bool is_scalar_select(LLVMValueRef value)
{
    return ir_is(value, LLVMSelect) && !ir_is_vector(LLVMTypeOf(value)) &&
           !is_marked_fused(value) && LLVMTypeOf(value) != LLVMInt1TypeInContext(ir_context(value));
}

static void find_selects(SelectRun *choice, LLVMValueRef next)
{
    for (; is_scalar_select(next) && LLVMGetOperand(next, 0) == choice->condition &&
           !pointer_set_has(&choice->is_select, side_value(next, 0)) &&
           !pointer_set_has(&choice->is_select, side_value(next, 1));
         next = LLVMGetNextInstruction(next)) {
        ARRAY_PUSH(&choice->selects, next);
        pointer_set_add(&choice->is_select, next);
    }
}

static bool only_serves(const SelectRun *choice, int side, LLVMValueRef instruction)
{
    FOR_EACH_USE (use, instruction) {
        LLVMValueRef user = LLVMGetUser(use);
        if (pointer_set_has(&choice->is_select, user)
                ? use != LLVMGetOperandUse(user, 1 + side)
                : !pointer_set_has(&choice->sides[side].members, user))
            return false;
    }
    return LLVMGetFirstUse(instruction) != NULL;
}

static void find_sides(SelectRun *choice, const CostModel *model)
{
    LLVMValueRef instruction = LLVMGetPreviousInstruction(choice->selects.items[0]);
    bool memory_changes = false;
    for (int seen = 0; instruction && !ir_is(instruction, LLVMPHI) && seen < MAX_LOOK_BACK;
         seen++, instruction = LLVMGetPreviousInstruction(instruction)) {
        memory_changes |= shim_may_write_memory(instruction);
        if (shim_has_side_effects(instruction) || ir_is(instruction, LLVMAlloca) ||
            (memory_changes && shim_may_read_memory(instruction)))
            continue;
        for (int s = 0; s < SIDES; s++) {
            SelectSide *side = &choice->sides[s];
            if (!only_serves(choice, s, instruction))
                continue;
            ARRAY_PUSH(&side->instructions, instruction);
            pointer_set_add(&side->members, instruction);
            side->cost += operation_cost(model, instruction, 1).count;
        }
    }
}

// A branch compares by itself, while a select can only test for zero.
static bool branch_saves_comparison(const SelectRun *choice)
{
    LLVMValueRef compare = choice->condition;
    if (!ir_is(compare, LLVMICmp))
        return false;
    FOR_EACH_USE (use, compare)
        if (!pointer_set_has(&choice->is_select, LLVMGetUser(use)))
            return false;
    const LLVMIntPredicate test = LLVMGetICmpPredicate(compare);
    return (test != LLVMIntEQ && test != LLVMIntNE) || !LLVMIsNull(LLVMGetOperand(compare, 1));
}

// The branch must gain on average. The odds are a guess, so it must also lose nothing if it always
// takes the more expensive side.
static bool branch_pays(SelectRun *choice, const CostModel *model)
{
    const double copy_chance = heuristic_real(model->heuristics, HEURISTIC_COPY_CHANCE);
    SelectSide *sides = choice->sides;
    double selecting = sides[0].cost + sides[1].cost + branch_saves_comparison(choice);
    bool has_code[SIDES] = {sides[0].cost > 0, sides[1].cost > 0};
    for (int i = 0; i < choice->selects.count; i++) {
        const double words = operation_cost(model, choice->selects.items[i], 1).count;
        selecting += words;
        for (int s = 0; s < SIDES; s++) {
            LLVMValueRef value = side_value(choice->selects.items[i], s);
            const bool is_constant = LLVMIsConstant(value);
            has_code[s] |= is_constant;
            if (!pointer_set_has(&sides[s].members, value))
                sides[s].copies += words * (is_constant ? 1 : copy_chance);
        }
    }
    const double overhead = has_code[0] && has_code[1] ? 1.5 : 1; // one side jumps over the other
    const double first = overhead + sides[0].cost + sides[0].copies;
    const double second = overhead + sides[1].cost + sides[1].copies;
    const Predictor predictor = {.heuristics = model->heuristics};
    const double chance = likely_way(&predictor, choice->selects.items[0], 0).chance;
    const double least_gain = heuristic_real(model->heuristics, HEURISTIC_SPLIT_SELECT_GAIN);
    return chance * first + (1 - chance) * second + least_gain <= selecting &&
           MAX(first, second) <= selecting;
}

static void make_branch(const SelectRun *choice)
{
    LLVMValueRef first = choice->selects.items[0];
    LLVMBasicBlockRef head = LLVMGetInstructionParent(first);
    LLVMBasicBlockRef join = shim_split_block(first, "chosen");
    LLVMBuilderRef builder = ir_builder_before(first);
    LLVMBasicBlockRef blocks[SIDES];
    for (int s = 0; s < SIDES; s++) {
        blocks[s] = LLVMInsertBasicBlockInContext(ir_context(first), join, "side");
        LLVMPositionBuilderAtEnd(builder, blocks[s]);
        const ValueArray *moved = &choice->sides[s].instructions;
        for (int i = moved->count - 1; i >= 0; i--) {
            LLVMInstructionRemoveFromParent(moved->items[i]);
            LLVMInsertIntoBuilder(builder, moved->items[i]);
        }
        LLVMBuildBr(builder, join);
    }
    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(head));
    LLVMPositionBuilderAtEnd(builder, head);
    ir_set_metadata(LLVMBuildCondBr(builder, choice->condition, blocks[0], blocks[1]), "prof",
                    ir_metadata(first, "prof"));
    for (int i = 0; i < choice->selects.count; i++) {
        LLVMValueRef select = choice->selects.items[i];
        LLVMPositionBuilderBefore(builder, select);
        LLVMValueRef phi = LLVMBuildPhi(builder, LLVMTypeOf(select), "");
        for (int s = 0; s < SIDES; s++)
            ir_add_incoming(phi, side_value(select, s), blocks[s]);
        ir_replace(select, phi);
    }
    LLVMDisposeBuilder(builder);
}

static void free_choice(SelectRun *choice)
{
    ARRAY_FREE(&choice->selects);
    pointer_set_free(&choice->is_select);
    for (int s = 0; s < SIDES; s++) {
        ARRAY_FREE(&choice->sides[s].instructions);
        pointer_set_free(&choice->sides[s].members);
    }
}

static bool starts_run(LLVMValueRef instruction)
{
    LLVMValueRef before = LLVMGetPreviousInstruction(instruction);
    return is_scalar_select(instruction) &&
           !(before && is_scalar_select(before) &&
             LLVMGetOperand(before, 0) == LLVMGetOperand(instruction, 0));
}

bool split_selects(LLVMValueRef function, const CostModel *model)
{
    if (machine_needs_scheduling(model->machine) || model->machine->branch_penalty > 0)
        return false;
    bool changed = false;
    ValueArray starts = {0};
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function)
        if (starts_run(instruction))
            ARRAY_PUSH(&starts, instruction);
    // Last first, so that an outer choice takes the inner ones along into its sides.
    for (int i = starts.count - 1; i >= 0; i--) {
        SelectRun choice = {.condition = LLVMGetOperand(starts.items[i], 0)};
        find_selects(&choice, starts.items[i]);
        find_sides(&choice, model);
        if (branch_pays(&choice, model)) {
            make_branch(&choice);
            changed = true;
        }
        free_choice(&choice);
    }
    ARRAY_FREE(&starts);
    return changed;
}
