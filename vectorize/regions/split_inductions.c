#include "vectorize/regions/split_inductions.h"

#include "target/shim/shim.h"
#include "vectorize/kernel/work_item.h"
#include "vectorize/regions/uniformity.h"

// What `next` adds to the phi, or NULL if it is not an addition.
static LLVMValueRef step_of(LLVMValueRef phi, LLVMValueRef next)
{
    if (ir_is(next, LLVMAdd) && LLVMGetOperand(next, 1) == phi)
        return LLVMGetOperand(next, 0);
    bool adds =
        ir_is(next, LLVMAdd) || (ir_is(next, LLVMGetElementPtr) && LLVMGetNumOperands(next) == 2);
    return adds && LLVMGetOperand(next, 0) == phi ? LLVMGetOperand(next, 1) : NULL;
}

static void split(LLVMValueRef phi, int entering, LLVMValueRef step)
{
    LLVMValueRef start = LLVMGetIncomingValue(phi, entering);
    LLVMValueRef next = LLVMGetIncomingValue(phi, 1 - entering);
    LLVMBuilderRef builder = ir_builder_before(phi);
    LLVMValueRef counter = LLVMBuildPhi(builder, LLVMTypeOf(step), "advance");
    LLVMPositionBuilderBefore(builder, next);
    ir_add_incoming(counter, LLVMConstNull(LLVMTypeOf(step)), LLVMGetIncomingBlock(phi, entering));
    ir_add_incoming(counter, LLVMBuildAdd(builder, counter, step, ""),
                    LLVMGetIncomingBlock(phi, 1 - entering));
    LLVMPositionBuilderBefore(builder, ir_first_non_phi(LLVMGetInstructionParent(phi)));
    ir_replace(phi, ir_is(next, LLVMAdd) ? LLVMBuildAdd(builder, start, counter, "")
                                         : LLVMBuildGEP2(builder, LLVMGetGEPSourceElementType(next),
                                                         start, &counter, 1, ""));
    LLVMDisposeBuilder(builder);
}

static bool split_in_loop(const IrLoop *loop, Uniformity *uniformity)
{
    bool changed = false;
    FOR_EACH_PHI (phi, shim_loop_header(loop)) {
        if (LLVMCountIncoming(phi) != 2 || ir_is_vector(LLVMTypeOf(phi)))
            continue;
        int entering = shim_loop_contains(loop, LLVMGetIncomingBlock(phi, 0)) ? 1 : 0;
        LLVMValueRef step = step_of(phi, LLVMGetIncomingValue(phi, 1 - entering));
        if (step && LLVMGetIntTypeWidth(LLVMTypeOf(step)) == 32 &&
            uniformity_varies(uniformity, LLVMGetIncomingValue(phi, entering)) &&
            !uniformity_varies(uniformity, step)) {
            pointer_set_remove(&uniformity->varying, phi);
            split(phi, entering, step);
            changed = true;
        }
    }
    return changed;
}

bool split_inductions(Compilation *compilation, LLVMValueRef function)
{
    (void)compilation;
    ValueArray barriers = work_item_barriers(function);
    if (barriers.count == 0)
        return false;
    Uniformity uniformity = uniformity_analyse(function);
    Analyses *analyses = analyses_create(function);
    bool changed = false;
    for (int i = shim_loop_count(analyses); i-- > 0;) {
        const IrLoop *loop = shim_loop_at(analyses, i);
        bool has_barrier = false;
        for (int j = 0; j < barriers.count; j++)
            has_barrier |= shim_loop_contains(loop, LLVMGetInstructionParent(barriers.items[j]));
        if (has_barrier && !pointer_set_has(&uniformity.divergent_blocks, shim_loop_header(loop)))
            changed |= split_in_loop(loop, &uniformity);
    }
    analyses_free(analyses);
    uniformity_free(&uniformity);
    ARRAY_FREE(&barriers);
    return changed;
}
