#include "target/packed/sketch.h"

#include "target/cost/defined_cost.h"
#include "target/cost/workload.h"
#include "target/shim/shim.h"

// What is likely to be hoisted out of a loop still counts for this share.
static const double invariant_share = 0.125;

static bool is_unused(LLVMValueRef instruction, const PointerSet *unused)
{
    if (shim_has_side_effects(instruction) || LLVMIsATerminatorInst(instruction) ||
        ir_is_hint(instruction))
        return false;
    FOR_EACH_USE (use, instruction)
        if (!pointer_set_has(unused, LLVMGetUser(use)))
            return false;
    return true;
}

static PointerSet unused_in(const Sketch *sketch, LLVMBasicBlockRef block)
{
    PointerSet unused = {0};
    for (LLVMValueRef instruction = LLVMGetLastInstruction(block); instruction;
         instruction = LLVMGetPreviousInstruction(instruction))
        if (sketch_has(sketch, instruction) && is_unused(instruction, &unused))
            pointer_set_add(&unused, instruction);
    return unused;
}

static bool follows_from_outside(LLVMValueRef instruction, const PointerSet *invariant)
{
    if (LLVMIsAPHINode(instruction) || shim_may_read_memory(instruction) ||
        shim_has_side_effects(instruction))
        return false;
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        const bool is_outside =
            !LLVMIsAInstruction(operand) ||
            LLVMGetInstructionParent(operand) != LLVMGetInstructionParent(instruction);
        if (!LLVMIsAConstant(operand) && !pointer_set_has(invariant, operand) &&
            (!is_outside || ir_is_vector(LLVMTypeOf(operand))))
            return false;
    }
    return true;
}

// New code has not been through the matcher of operations, whose marks tell the same of old code.
static bool joins_its_sum(const Machine *machine, LLVMValueRef instruction)
{
    if (!machine->mac || !(ir_is(instruction, LLVMAdd) || ir_is(instruction, LLVMSub)) ||
        is_marked_fused(instruction))
        return false;
    for (int i = ir_is(instruction, LLVMSub); i < 2; i++)
        if (ir_is(LLVMGetOperand(instruction, i), LLVMMul) &&
            ir_only_user(LLVMGetOperand(instruction, i)))
            return true;
    return false;
}

// The busiest unit may have room to spare in the code around, so all operations count for half.
double sketch_cycles(const Sketch *sketch, const CostModel *model, LLVMBasicBlockRef block)
{
    PointerSet unused = unused_in(sketch, block);
    PointerSet invariant = {0};
    Workload work = {0};
    FOR_EACH_INSTRUCTION (instruction, block) {
        const bool is_invariant = follows_from_outside(instruction, &invariant);
        if (is_invariant)
            pointer_set_add(&invariant, instruction);
        if (!sketch_has(sketch, instruction) || pointer_set_has(&unused, instruction) ||
            joins_its_sum(model->machine, instruction))
            continue;
        const OperationCost cost = operation_cost(model, instruction, 1);
        work.ops[cost.unit] += cost.count * (is_invariant ? invariant_share : 1);
    }
    pointer_set_free(&unused);
    pointer_set_free(&invariant);
    return (workload_cycles(&work, model->machine) + workload_ops(&work) / model->machine->slots) /
           2;
}

static void erase(LLVMValueRef instruction)
{
    LLVMTypeRef type = LLVMTypeOf(instruction);
    if (LLVMGetTypeKind(type) != LLVMVoidTypeKind)
        LLVMReplaceAllUsesWith(instruction, LLVMGetPoison(type));
    LLVMInstructionEraseFromParent(instruction);
}

void sketch_erase_unused(const Sketch *sketch, LLVMBasicBlockRef block)
{
    PointerSet unused = unused_in(sketch, block);
    FOR_EACH_INSTRUCTION (instruction, block)
        if (pointer_set_has(&unused, instruction))
            erase(instruction);
    pointer_set_free(&unused);
}

void sketch_erase(const Sketch *sketch)
{
    for (int i = 0; i < sketch->blocks.count; i++)
        FOR_EACH_INSTRUCTION (instruction, sketch->blocks.items[i])
            if (sketch_has(sketch, instruction))
                erase(instruction);
}

// Puts a waiting instruction where the builder is, after those that it needs.
static void place(LLVMBuilderRef builder, PointerSet *waiting, LLVMValueRef instruction)
{
    if (!pointer_set_has(waiting, instruction))
        return;
    pointer_set_remove(waiting, instruction);
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
        place(builder, waiting, LLVMGetOperand(instruction, i));
    LLVMInstructionRemoveFromParent(instruction);
    LLVMInsertIntoBuilder(builder, instruction);
}

static bool has_user_below(LLVMValueRef instruction)
{
    FOR_EACH_USE (use, instruction)
        if (!LLVMIsAPHINode(LLVMGetUser(use)) &&
            LLVMGetInstructionParent(LLVMGetUser(use)) == LLVMGetInstructionParent(instruction))
            return true;
    return false;
}

static void order_block(const Sketch *sketch, LLVMBasicBlockRef block, LLVMBuilderRef builder)
{
    PointerSet waiting = {0};
    ValueArray loads = {0};
    FOR_EACH_INSTRUCTION (instruction, block) {
        const bool has_effects = shim_has_side_effects(instruction);
        if (LLVMIsAPHINode(instruction))
            continue;
        if (sketch_has(sketch, instruction) && !has_effects && has_user_below(instruction)) {
            pointer_set_add(&waiting, instruction);
            if (shim_may_read_memory(instruction))
                ARRAY_PUSH(&loads, instruction);
            continue;
        }
        LLVMPositionBuilderBefore(builder, instruction);
        LLVMSetCurrentDebugLocation2(builder, NULL);
        for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
            place(builder, &waiting, LLVMGetOperand(instruction, i));
        for (int i = 0; i < loads.count && has_effects; i++)
            place(builder, &waiting, loads.items[i]);
        loads.count = has_effects ? 0 : loads.count;
    }
    pointer_set_free(&waiting);
    ARRAY_FREE(&loads);
}

void sketch_order_by_use(const Sketch *sketch)
{
    LLVMBuilderRef builder =
        LLVMCreateBuilderInContext(ir_context(LLVMBasicBlockAsValue(sketch->blocks.items[0])));
    for (int i = 0; i < sketch->blocks.count; i++)
        order_block(sketch, sketch->blocks.items[i], builder);
    LLVMDisposeBuilder(builder);
}

void sketch_free(Sketch *sketch)
{
    ARRAY_FREE(&sketch->blocks);
    pointer_set_free(&sketch->others);
}
