#include "target/packed/accumulators.h"

#include "target/cost/defined_cost.h"
#include "target/packed/sketch.h"
#include "target/packed/web.h"

// The block that a loop of one block leaves for, if nothing else leads there; else NULL.
static LLVMBasicBlockRef own_exit(LLVMBasicBlockRef block)
{
    if (ir_successor_count(block) != 2 ||
        (ir_successor(block, 0) == block) == (ir_successor(block, 1) == block))
        return NULL;
    LLVMBasicBlockRef exit = ir_successor(block, ir_successor(block, 0) == block);
    BlockArray predecessors = ir_predecessors(exit);
    const bool is_own = predecessors.count == 1;
    ARRAY_FREE(&predecessors);
    return is_own ? exit : NULL;
}

// The sum of lanes that is all that `phi` gains; NULL if the loop does anything else with it.
static LLVMValueRef gained_sum(LLVMValueRef phi, const Machine *machine)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(phi);
    LLVMValueRef next = ir_incoming_from(phi, block);
    if (LLVMCountIncoming(phi) != 2 || !ir_is(next, LLVMAdd) || ir_only_user(phi) != next ||
        element_bits(phi) != WORD_BITS)
        return NULL;
    FOR_EACH_USE (use, next)
        if (LLVMGetUser(use) != phi && LLVMGetInstructionParent(LLVMGetUser(use)) == block)
            return NULL;
    LLVMValueRef sum = LLVMGetOperand(next, LLVMGetOperand(next, 0) == phi);
    return reduction_of(sum) == COMPUTES_ADD && ir_only_user(sum) &&
                   LLVMGetInstructionParent(sum) == block &&
                   element_count(LLVMGetOperand(sum, 0)) == machine->lanes
               ? sum
               : NULL;
}

static void sum_after_loop(LLVMValueRef phi, LLVMValueRef sum, LLVMBasicBlockRef exit)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(phi);
    const unsigned entry = LLVMGetIncomingBlock(phi, 0) == block;
    LLVMValueRef next = ir_only_user(phi);
    LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(sum, 0));
    FOR_EACH_PHI (passed, exit)
        if (LLVMGetIncomingValue(passed, 0) == next)
            ir_replace(passed, next);

    LLVMBuilderRef builder = ir_builder_before(phi);
    LLVMValueRef lanes = LLVMBuildPhi(builder, type, "");
    LLVMPositionBuilderBefore(builder, next);
    LLVMValueRef gained = LLVMBuildAdd(builder, LLVMGetOperand(sum, 0), lanes, "");
    ir_add_incoming(lanes, LLVMConstNull(type), LLVMGetIncomingBlock(phi, entry));
    ir_add_incoming(lanes, gained, block);
    LLVMPositionBuilderBefore(builder, ir_first_non_phi(exit));
    LLVMValueRef total =
        ir_build_intrinsic(builder, reduction_intrinsic(COMPUTES_ADD), &type, 1, &gained, 1);
    ir_replace(next, LLVMBuildAdd(builder, total, LLVMGetIncomingValue(phi, entry), ""));
    LLVMDisposeBuilder(builder);
    LLVMInstructionEraseFromParent(phi);
    LLVMInstructionEraseFromParent(sum);
}

bool keep_sums_in_lanes(LLVMBasicBlockRef block, const Machine *machine)
{
    LLVMBasicBlockRef exit = own_exit(block);
    bool changed = false;
    FOR_EACH_PHI (phi, block) {
        LLVMValueRef sum = exit ? gained_sum(phi, machine) : NULL;
        if (sum)
            sum_after_loop(phi, sum, exit);
        changed |= sum != NULL;
    }
    return changed;
}

// The first of the dot products that lead to `last`, if it starts from zero and each is used once.
// They are the operations that only add to their last source.
static LLVMValueRef start_of_chain(const Machine *machine, LLVMValueRef last, int *latency)
{
    for (LLVMValueRef dot = last;; dot = LLVMGetOperand(dot, 2)) {
        const DefinedOperation *operation = called_operation(machine, dot);
        if (!operation || !operation->is_packed || !ir_only_user(dot) ||
            LLVMGetInstructionParent(dot) != LLVMGetInstructionParent(last) ||
            !g_str_has_suffix(operation->definition.computes, " + c"))
            return NULL;
        *latency += defined_latency(machine, operation);
        if (LLVMIsNull(LLVMGetOperand(dot, 2)))
            return dot;
    }
}

void accumulate_in_dot_products(LLVMBasicBlockRef block, const CostModel *model)
{
    const double cycles = sketch_cycles(&(Sketch){0}, model, block);
    FOR_EACH_INSTRUCTION (sum, block) {
        LLVMValueRef carried = ir_is(sum, LLVMAdd) ? LLVMGetOperand(sum, 1) : NULL;
        int latency = 0;
        LLVMValueRef first = carried && LLVMIsAPHINode(carried)
                                 ? start_of_chain(model->machine, LLVMGetOperand(sum, 0), &latency)
                                 : NULL;
        if (!first || (LLVMGetInstructionParent(carried) == block && latency > cycles))
            continue;
        LLVMSetOperand(first, 2, carried);
        ir_replace(sum, LLVMGetOperand(sum, 0));
    }
}
