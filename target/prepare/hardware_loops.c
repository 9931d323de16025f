#include "target/prepare/hardware_loops.h"

#include "target/cost/operation_cost.h"
#include "target/ir/hints.h"
#include "target/ir/pointer_map.h"

#include <glib.h>

bool hardware_can_count(const CostModel *model, const IrLoop *loop)
{
    if (model->machine->hardware_loops == 0)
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

bool count_loops_down(LLVMValueRef function, const CostModel *model)
{
    Analyses *analyses = analyses_create(function);
    PointerIndex levels_inside = {0};
    bool changed = false;
    for (int i = shim_loop_count(analyses) - 1; i >= 0; i--) {
        IrLoop *loop = shim_loop_at(analyses, i);
        int levels = MAX(0, pointer_index_get(&levels_inside, loop));
        if (levels < model->machine->hardware_loops && shim_loop_preheader(loop) &&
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
