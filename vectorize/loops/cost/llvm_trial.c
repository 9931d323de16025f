#include "vectorize/loops/cost/llvm_trial.h"

#include "target/ir/hints.h"
#include "target/ir/run_passes.h"
#include "target/packed/pack.h"
#include "target/shim/diagnostics.h"
#include "vectorize/loops/analysis/source_loop.h"

static void number_loops(const LoopJob *job, Analyses *analyses, const bool *tried,
                         LLVMValueRef copy)
{
    PointerIndex latches = {0};
    for (int i = 0; i < shim_loop_count(analyses); i++)
        pointer_index_set(&latches, shim_loop_latch(shim_loop_at(analyses, i)), i);
    LLVMBasicBlockRef twin = LLVMGetFirstBasicBlock(copy);
    FOR_EACH_BLOCK (block, job->function) {
        const int number = pointer_index_get(&latches, block);
        if (number >= 0)
            hint_set_loop_number(LLVMGetBasicBlockTerminator(twin),
                                 tried[number] ? LOOP_ON_TRIAL : LOOP_IS_VECTORIZED,
                                 tried[number] ? number : 1);
        twin = LLVMGetNextBasicBlock(twin);
    }
    pointer_index_free(&latches);
}

// The step of the counter that the vectorizer puts first; 0 for a scalar loop.
static int width_of(Analyses *analyses, const IrLoop *loop, const PointerSet *old_blocks)
{
    int64_t step = 0;
    bool has_vectors = false;
    for (int i = 0; i < shim_loop_block_count(loop); i++)
        FOR_EACH_INSTRUCTION (instruction, shim_loop_block(loop, i))
            has_vectors |= ir_is_vector(LLVMTypeOf(instruction)) ||
                           (ir_is(instruction, LLVMStore) &&
                            ir_is_vector(LLVMTypeOf(LLVMGetOperand(instruction, 0))));
    LLVMValueRef counter = ir_first_phi(shim_loop_header(loop));
    if (!has_vectors || !counter || pointer_set_has(old_blocks, shim_loop_header(loop)) ||
        !shim_constant_step(analyses, counter, loop, &step))
        return 0;
    return (int)CLAMP(step, 0, INT16_MAX);
}

// The tests before the loop, and the block after it.
static double surrounding_cycles(const LoopCosts *costs, const IrLoop *loop,
                                 const PointerSet *old_blocks)
{
    double cycles = 0;
    for (LLVMBasicBlockRef block =
             shim_immediate_dominator(costs->analyses, shim_loop_header(loop));
         block && !pointer_set_has(old_blocks, block);
         block = shim_immediate_dominator(costs->analyses, block))
        cycles += block_cycles(&costs->model, block);
    for (int way = 0; way < ir_successor_count(shim_loop_latch(loop)); way++)
        if (!shim_loop_contains(loop, ir_successor(shim_loop_latch(loop), way)))
            cycles += block_cycles(&costs->model, ir_successor(shim_loop_latch(loop), way));
    return cycles;
}

SteppedCost *llvm_trial(const LoopJob *job, Analyses *analyses, const bool *tried)
{
    const int count = shim_loop_count(analyses);
    SteppedCost *results = g_new0(SteppedCost, count);
    bool is_wanted = false;
    for (int i = 0; i < count; i++)
        is_wanted |= tried[i];
    if (!is_wanted || !pass_is_on(job->runner, PASS_LLVM_VECTORIZERS))
        return results;

    LLVMValueRef copy = shim_clone_function(job->function, "slotwise.trial");
    number_loops(job, analyses, tried, copy);
    PointerSet old_blocks = {0};
    FOR_EACH_BLOCK (block, copy)
        pointer_set_add(&old_blocks, block);
    MutedHandler *muted = shim_mute_diagnostics(ir_context(copy));
    ir_run_passes(copy, "loop-vectorize,instsimplify,loop-mssa(licm),early-cse,dce", job->target);
    shim_restore_diagnostics(ir_context(copy), muted);
    pack_lanes(copy, job->machine, job->runner, true);

    const CostModel model = job_costs(job);
    Analyses *after = analyses_create(copy);
    LoopCosts costs = loop_costs_create(&model, after, copy);
    costs.are_final = true;
    // A vector loop of one step is no loop any more, and its scalar loop may be gone too.
    for (int i = 0; i < count; i++)
        if (tried[i])
            results[i] = (SteppedCost){.width = job->machine->lanes};
    g_autofree bool *has_steps = g_new0(bool, count);
    for (int i = 0; i < shim_loop_count(after); i++) {
        const IrLoop *loop = shim_loop_at(after, i);
        const int64_t number =
            shim_loop_latch(loop) ? hint_loop_number(loop_branch(loop), LOOP_ON_TRIAL, -1) : -1;
        if (number < 0 || has_steps[number])
            continue;
        const int width = width_of(after, loop, &old_blocks);
        has_steps[number] = width > 0;
        if (width > 0) {
            results[number] = (SteppedCost){.steps = loop_cost(&costs, loop), .width = width};
            results[number].steps.start += surrounding_cycles(&costs, loop, &old_blocks);
        } else if (!hint_loop_property(loop_branch(loop), LOOP_IS_VECTORIZED)) {
            results[number].width = 0;
        }
    }
    loop_costs_free(&costs);
    analyses_free(after);
    pointer_set_free(&old_blocks);
    LLVMDeleteFunction(copy);
    return results;
}
