#include "vectorize/regions/uniformity.h"

#include "target/shim/shim.h"
#include "vectorize/kernel/accesses.h"
#include "vectorize/kernel/work_item.h"

typedef struct Propagation {
    Uniformity result;
    Analyses *analyses;
    ValueArray pending;
} Propagation;

static void mark_varying(Propagation *propagation, LLVMValueRef value)
{
    if (pointer_set_add(&propagation->result.varying, value))
        ARRAY_PUSH(&propagation->pending, value);
}

static void spread_divergence(Propagation *propagation, LLVMBasicBlockRef branching)
{
    Uniformity *result = &propagation->result;
    // A branch among divergent blocks rejoins no later than the one that made them so.
    if (pointer_set_has(&result->divergent_blocks, branching))
        return;
    LLVMBasicBlockRef join = shim_immediate_post_dominator(propagation->analyses, branching);
    if (join)
        FOR_EACH_PHI (phi, join)
            mark_varying(propagation, phi);
    BlockArray reached = {0};
    PointerSet seen = {0};
    ARRAY_PUSH(&reached, branching);
    while (reached.count > 0) {
        LLVMBasicBlockRef block = ARRAY_POP(&reached);
        for (int i = 0; i < ir_successor_count(block); i++) {
            LLVMBasicBlockRef next = ir_successor(block, i);
            if (next == join || !pointer_set_add(&seen, next))
                continue;
            ARRAY_PUSH(&reached, next);
            if (pointer_set_add(&result->divergent_blocks, next))
                FOR_EACH_INSTRUCTION (instruction, next)
                    mark_varying(propagation, instruction);
        }
    }
    pointer_set_free(&seen);
    ARRAY_FREE(&reached);
}

static void propagate(Propagation *propagation)
{
    while (propagation->pending.count > 0) {
        LLVMValueRef value = ARRAY_POP(&propagation->pending);
        if (LLVMIsAInstruction(value) && LLVMIsATerminatorInst(value) &&
            LLVMGetNumSuccessors(value) > 1)
            spread_divergence(propagation, LLVMGetInstructionParent(value));
        FOR_EACH_USE (use, value)
            mark_varying(propagation, LLVMGetUser(use));
    }
}

// Asked only of an instruction whose operands are uniform. If all work-items load one address and
// none has written it, they agree: a write by another would be a race.
static bool varies_by_itself(LLVMValueRef instruction)
{
    if (LLVMGetTypeKind(LLVMTypeOf(instruction)) == LLVMVoidTypeKind)
        return false;
    if (ir_is(instruction, LLVMLoad))
        return !access_is_fresh_load(instruction, NULL);
    return ir_is(instruction, LLVMAlloca) || shim_may_read_memory(instruction) ||
           shim_has_side_effects(instruction);
}

Uniformity uniformity_analyse(LLVMValueRef function)
{
    Propagation propagation = {.analyses = analyses_create(function)};
    for (int dimension = 0; dimension < LAUNCH_DIMENSIONS; dimension++) {
        mark_varying(&propagation, work_item_query(function, QUERY_LOCAL_ID, dimension));
        mark_varying(&propagation, work_item_query(function, QUERY_GLOBAL_ID, dimension));
    }
    propagate(&propagation);
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function) {
        if (!uniformity_varies(&propagation.result, instruction) && varies_by_itself(instruction)) {
            mark_varying(&propagation, instruction);
            propagate(&propagation);
        }
    }
    analyses_free(propagation.analyses);
    ARRAY_FREE(&propagation.pending);
    return propagation.result;
}

void uniformity_free(Uniformity *uniformity)
{
    pointer_set_free(&uniformity->varying);
    pointer_set_free(&uniformity->divergent_blocks);
}
