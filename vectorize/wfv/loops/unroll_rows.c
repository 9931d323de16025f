// Unrolls a loop in which each lane walks along a row of its own. Within one iteration the lanes'
// addresses are far apart, and each needs a scalar load. Over as many iterations as there are
// lanes, each lane reads one vector, and a transposition sorts the elements into lanes.
//
//     for (k = 0; k < n; k++)              for (k = 0; k < n; k += 4)
//         sum += a[id * n + k];      =>        sum += a[id * n + k] + ... + a[id * n + k + 3];
//
// With packed lanes, a loop that multiplies narrow elements one after another is also unrolled,
// until it takes a word of them, which is what a dot product needs.
#include "target/cost/trips.h"
#include "target/ir/markers.h"
#include "target/ir/run_passes.h"
#include "target/shim/shim.h"
#include "vectorize/wfv/analysis/operands.h"
#include "vectorize/wfv/loops/loops.h"

// How many iterations it takes for an access to cover a vector; 0 unless it walks along a row.
static int iterations_for_vector(const Analysis *analysis, Analyses *evolution, LLVMValueRef access)
{
    int lanes = MIN(analysis->width, analysis->request->machine->lanes);
    int bytes = access_bytes(analysis->layout, access);
    LLVMValueRef pointer = access_pointer(access);
    Shape shape = analysis_shape(analysis, pointer);
    int stride;
    int64_t step;
    if ((shape_stride(&shape, analysis->width, &stride) && ABS((int64_t)stride) < lanes * bytes) ||
        !shim_constant_step(evolution, pointer,
                            shim_loop_of(evolution, LLVMGetInstructionParent(access)), &step) ||
        step == 0 || step % bytes != 0 || ABS(step) >= lanes * bytes)
        return 0;
    return (int)(lanes * bytes / ABS(step));
}

// How many iterations it takes for the factors of a product to cover a word; 0 if they never do.
static int iterations_for_word(const Analysis *analysis, Analyses *evolution, LLVMValueRef load)
{
    const Machine *machine = analysis->request->machine;
    const int bytes = access_bytes(analysis->layout, load);
    LLVMValueRef extended = ir_is(load, LLVMLoad) ? ir_only_user(load) : NULL;
    LLVMValueRef user = extended && LLVMIsACastInst(extended) ? ir_only_user(extended) : NULL;
    int64_t step;
    if (!machine->packed || analysis->width <= machine->lanes ||
        !analysis_enabled(analysis, PASS_DOT_PRODUCTS) || !user ||
        !(ir_is(user, LLVMMul) || ir_is(user, LLVMSub)) ||
        !shim_constant_step(evolution, access_pointer(load),
                            shim_loop_of(evolution, LLVMGetInstructionParent(load)), &step) ||
        ABS(step) != bytes)
        return 0;
    return (int)sizeof(uint32_t) / bytes;
}

static int iterations_for(const Analysis *analysis, Analyses *evolution, LLVMValueRef access)
{
    const int for_vector =
        analysis->request->machine->gather ? 0 : iterations_for_vector(analysis, evolution, access);
    return MAX(for_vector, iterations_for_word(analysis, evolution, access));
}

static int unroll_factor(const Analysis *analysis, Analyses *evolution, const FlowLoop *loop)
{
    if (loop->divergent || loop->header != loop->latch || !loop_is_simple(&analysis->graph, loop))
        return 1;
    int factor = 1;
    int rows = 0;
    FOR_EACH_INSTRUCTION (instruction, analysis->graph.nodes[loop->header].block) {
        if (runs_for_each_lane(instruction))
            return 1;
        int iterations =
            is_plain_access(instruction) ? iterations_for(analysis, evolution, instruction) : 0;
        factor = MAX(factor, iterations);
        rows += iterations > 1;
    }
    double cost = loop_body_cost(analysis, loop);
    bool pays =
        cost <= heuristic_whole(analysis->costs.heuristics, HEURISTIC_ROW_WALK_BODY) * rows &&
        cost * factor <= heuristic_whole(analysis->costs.heuristics, HEURISTIC_ROW_WALK_SIZE) &&
        loop->trips >= 2 * factor;
    return pays ? factor : 1;
}

static void ask_for_unrolling(LLVMValueRef branch, double trips, int factor)
{
    LLVMContextRef context = ir_context(branch);
    LLVMValueRef count = ir_constant(LLVMInt32TypeInContext(context), factor);
    LLVMMetadataRef properties[] = {
        ir_property(context, LOOP_UNROLL_COUNT, LLVMValueAsMetadata(count)),
        ir_property(context, LOOP_AFTER_UNROLLING, trips_property(context, trips / factor)),
        ir_property(context, LOOP_UNROLLING_REMAINDER, trips_property(context, 1))};
    ir_set_metadata(branch, LOOP_METADATA,
                    shim_self_node(context, properties, G_N_ELEMENTS(properties)));
}

// Moves an instruction, and what it needs of its block, before `place`.
static void move_up(LLVMBuilderRef builder, LLVMValueRef value, LLVMValueRef place,
                    PointerSet *above)
{
    if (!LLVMIsAInstruction(value) || LLVMIsAPHINode(value) ||
        LLVMGetInstructionParent(value) != LLVMGetInstructionParent(place) ||
        !pointer_set_add(above, value))
        return;
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        move_up(builder, LLVMGetOperand(value, i), place, above);
    LLVMInstructionRemoveFromParent(value);
    LLVMInsertIntoBuilder(builder, value);
}

// With every copy's loads at the top, the copies' arithmetic can be done as one, in memory order.
static void gather_loads_at_top(LLVMBasicBlockRef block)
{
    ValueArray loads = {0};
    bool is_pure = true;
    FOR_EACH_INSTRUCTION (instruction, block) {
        is_pure &= !shim_has_side_effects(instruction);
        if (ir_is(instruction, LLVMLoad) ||
            (LLVMIsACastInst(instruction) && ir_is(LLVMGetOperand(instruction, 0), LLVMLoad)))
            ARRAY_PUSH(&loads, instruction);
    }
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(ir_context(ir_first_non_phi(block)));
    LLVMPositionBuilderBefore(builder, ir_first_non_phi(block));
    LLVMValueRef place = LLVMBuildUnreachable(builder); // only marks the top
    LLVMPositionBuilderBefore(builder, place);
    LLVMSetCurrentDebugLocation2(builder, NULL);
    PointerSet above = {0};
    for (int i = 0; i < loads.count && is_pure; i++)
        move_up(builder, loads.items[i], place, &above);
    LLVMInstructionEraseFromParent(place);
    pointer_set_free(&above);
    LLVMDisposeBuilder(builder);
    ARRAY_FREE(&loads);
}

static void unroll_marked_loops(LLVMValueRef function)
{
    ir_run_passes(function, "loop-unroll<O1;no-partial;no-peeling;no-upperbound;full-unroll-max=0>",
                  NULL);
    FOR_EACH_BLOCK (block, function)
        if (ir_successor_count(block) == 2 &&
            (ir_successor(block, 0) == block || ir_successor(block, 1) == block))
            gather_loads_at_top(block);
}

bool loops_unroll_rows(const Analysis *analysis)
{
    Analyses *evolution = analyses_create(analysis->function);
    bool changed = false;
    for (int i = 0; i < analysis->graph.loops.count; i++) {
        const FlowLoop *loop = &analysis->graph.loops.items[i];
        int factor = unroll_factor(analysis, evolution, loop);
        if (factor == 1)
            continue;
        ask_for_unrolling(LLVMGetBasicBlockTerminator(analysis->graph.nodes[loop->latch].block),
                          loop->trips, factor);
        changed = true;
    }
    analyses_free(evolution);
    if (changed)
        unroll_marked_loops(analysis->function);
    return changed;
}
