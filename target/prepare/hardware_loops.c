#include "target/prepare/hardware_loops.h"

#include "target/cost/likelihood.h"
#include "target/cost/operation_cost.h"
#include "target/ir/hints.h"
#include "target/ir/pointer_map.h"

#include <glib.h>

// With several slots and no penalty, a branch costs something only in a loop that fills its words.
// One that waits for its data to decide on an exit does not, and would still pay for the set-up.
static bool branches_are_cheap(const Machine *machine)
{
    return machine->slots > 1 && machine->branch_penalty == 0;
}

static bool often_leaves_early(const CostModel *model, const IrLoop *loop)
{
    const Predictor predictor = {.heuristics = model->heuristics};
    for (int b = 0; b < shim_loop_block_count(loop); b++) {
        LLVMBasicBlockRef block = shim_loop_block(loop, b);
        for (int way = 0; block != shim_loop_latch(loop) && way < ir_successor_count(block); way++)
            if (!shim_loop_contains(loop, ir_successor(block, way)) &&
                likely_way(&predictor, LLVMGetBasicBlockTerminator(block), way).chance >=
                    heuristic_real(model->heuristics, HEURISTIC_EARLY_EXIT_CHANCE))
                return true;
    }
    return false;
}

bool hardware_can_count(const CostModel *model, const IrLoop *loop)
{
    if (model->machine->hardware_loops == 0 ||
        (branches_are_cheap(model->machine) && often_leaves_early(model, loop)))
        return false;
    for (int b = 0; b < shim_loop_block_count(loop); b++) {
        FOR_EACH_INSTRUCTION (instruction, shim_loop_block(loop, b)) {
            const bool is_assembly =
                LLVMIsACallInst(instruction) && LLVMIsAInlineAsm(LLVMGetCalledValue(instruction));
            if (is_assembly || operation_cost(model, instruction, 1).is_call)
                return false;
        }
    }
    return true;
}

LLVMValueRef build_countdown(LLVMBuilderRef latch, LLVMBasicBlockRef preheader,
                             LLVMBasicBlockRef header, LLVMValueRef trips)
{
    LLVMBuilderRef top = ir_builder_before(LLVMGetFirstInstruction(header));
    LLVMValueRef left = LLVMBuildPhi(top, LLVMTypeOf(trips), "left");
    LLVMDisposeBuilder(top);
    LLVMValueRef fewer = LLVMBuildAdd(latch, left, ir_i32(latch, -1), "");
    ir_add_incoming(left, trips, preheader);
    ir_add_incoming(left, fewer, LLVMGetInsertBlock(latch));
    return LLVMBuildICmp(latch, LLVMIntNE, fewer, ir_i32(latch, 0), "");
}

static bool latch_exits(const IrLoop *loop)
{
    LLVMBasicBlockRef latch = shim_loop_latch(loop);
    return latch && ir_is(LLVMGetBasicBlockTerminator(latch), LLVMBr) &&
           ir_successor_count(latch) == 2 &&
           shim_loop_contains(loop, ir_successor(latch, 0)) !=
               shim_loop_contains(loop, ir_successor(latch, 1));
}

// The unroller's loops come with their counter.
static bool count_down(Analyses *analyses, const IrLoop *loop)
{
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(shim_loop_latch(loop));
    if (hint_loop_property(branch, LOOP_COUNTED))
        return true;
    LLVMValueRef trips = shim_expand_trip_count(analyses, loop);
    if (!trips)
        return false;
    LLVMBuilderRef builder = ir_builder_before(branch);
    LLVMValueRef test =
        build_countdown(builder, shim_loop_preheader(loop), shim_loop_header(loop), trips);
    if (ir_successor(shim_loop_latch(loop), 0) != shim_loop_header(loop))
        test = LLVMBuildICmp(builder, LLVMIntEQ, LLVMGetOperand(test, 0), ir_i32(builder, 0), "");
    LLVMDisposeBuilder(builder);
    LLVMSetCondition(branch, test);
    hint_set_loop_property(branch, LOOP_COUNTED, NULL);
    return true;
}

// Whether an iteration of an outer loop may be so short that its branch matters.
static bool can_be_brief(const CostModel *model, Analyses *analyses, const IrLoop *loop)
{
    double ops = 0;
    for (int b = 0; b < shim_loop_block_count(loop); b++) {
        LLVMBasicBlockRef block = shim_loop_block(loop, b);
        if (!shim_loop_latch(loop) || !shim_block_dominates(analyses, block, shim_loop_latch(loop)))
            continue;
        if (shim_loop_of(analyses, block) != loop)
            return false;
        FOR_EACH_INSTRUCTION (instruction, block)
            ops += operation_cost(model, instruction, 1).count;
    }
    return ops <= heuristic_whole(model->heuristics, HEURISTIC_BRIEF_ITERATION_WORDS) *
                      model->machine->slots;
}

bool count_loops_down(LLVMValueRef function, const CostModel *model)
{
    Analyses *analyses = analyses_create(function);
    PointerIndex levels_inside = {0};
    bool changed = false;
    for (int i = shim_loop_count(analyses) - 1; i >= 0; i--) {
        IrLoop *loop = shim_loop_at(analyses, i);
        int levels = MAX(0, pointer_index_get(&levels_inside, loop));
        const bool gains = levels > 0 || shim_loop_is_innermost(loop) ||
                           !branches_are_cheap(model->machine) ||
                           can_be_brief(model, analyses, loop);
        if (levels < model->machine->hardware_loops && gains && shim_loop_preheader(loop) &&
            latch_exits(loop) && hardware_can_count(model, loop) && count_down(analyses, loop)) {
            levels++;
            changed = true;
        }
        IrLoop *parent = shim_loop_parent(loop);
        if (parent)
            pointer_index_set(&levels_inside, parent,
                              MAX(levels, pointer_index_get(&levels_inside, parent)));
    }
    pointer_index_free(&levels_inside);
    analyses_free(analyses);
    return changed;
}
