#include "vectorize/regions/turns.h"

#include "target/shim/shim.h"
#include "vectorize/kernel/work_item.h"
#include "vectorize/regions/polling_loops.h"
#include "vectorize/regions/resumable.h"
#include "vectorize/sub_group_calls.h"
#include "vectorize/turns_abi.h"

enum { MAX_PLACES = 10000 };

typedef struct Cutter {
    const Compilation *compilation;
    Analyses *analyses;
    BlockArray order; // reverse post-order
    PointerSet polling;
    ValueArray stops; // the calls after which a turn ends, in the order of their places
} Cutter;

bool turns_are_needed(const Compilation *compilation, LLVMValueRef function)
{
    if (!compilation->kernel->uses_sub_groups)
        return false;
    PointerSet polling = polling_loops_find(compilation, function);
    const bool polls = polling.table != NULL;
    pointer_set_free(&polling);
    return polls || (compilation->options->turn_observer && needs_lockstep(function));
}

LLVMValueRef turns_build_call(LLVMBuilderRef builder, const char *name, LLVMTypeRef result,
                              LLVMValueRef *arguments, int count)
{
    LLVMModuleRef module = ir_builder_module(builder);
    LLVMValueRef function = LLVMGetNamedFunction(module, name);
    if (!function) {
        g_autofree LLVMTypeRef *types = g_new(LLVMTypeRef, count + 1);
        for (int i = 0; i < count; i++)
            types[i] = LLVMTypeOf(arguments[i]);
        if (!result)
            result = LLVMVoidTypeInContext(LLVMGetModuleContext(module));
        function = LLVMAddFunction(module, name, LLVMFunctionType(result, types, count, false));
        ir_add_attribute(function, LLVMAttributeFunctionIndex, "nounwind");
    }
    return ir_build_call(builder, function, arguments, count);
}

// `value` may be NULL.
static void add_stop(Cutter *cutter, LLVMBuilderRef builder, TurnWait wait, LLVMValueRef value)
{
    LLVMValueRef arguments[] = {ir_i32(builder, wait), value ? value : ir_i32(builder, 0)};
    turns_build_call(builder, TURNS_WAIT_FUNCTION, NULL, arguments, G_N_ELEMENTS(arguments));
    // A second call marks the cut, which uses it up.
    ARRAY_PUSH(&cutter->stops, turns_build_call(builder, TURNS_WAIT_FUNCTION, NULL, arguments,
                                                G_N_ELEMENTS(arguments)));
}

static LLVMValueRef build_result(const Cutter *cutter, LLVMBuilderRef builder, LLVMValueRef call)
{
    LLVMTypeRef type = LLVMTypeOf(call);
    const SubGroupCall kind = sub_group_call_of(call);
    if (kind == CALL_BALLOT)
        return turns_build_call(builder, TURNS_BALLOT_FUNCTION, type, NULL, 0);
    LLVMValueRef lane = LLVMGetOperand(call, EXCHANGE_OPERAND);
    if (kind != CALL_LANE_READ)
        lane = LLVMBuildBinOp(builder, kind == CALL_LANE_XOR ? LLVMXor : LLVMAdd, lane,
                              turns_build_call(builder, TURNS_LANE_FUNCTION, type, NULL, 0), "");
    if (kind != CALL_LANE_SHIFT)
        lane = LLVMBuildAnd(builder, lane,
                            ir_i32(builder, cutter->compilation->kernel->sub_group_size - 1), "");
    return turns_build_call(builder, TURNS_READ_FUNCTION, type,
                            (LLVMValueRef[]){lane, LLVMGetOperand(call, EXCHANGE_OTHERWISE)}, 2);
}

static void add_block_stops(Cutter *cutter, LLVMBasicBlockRef block)
{
    FOR_EACH_INSTRUCTION (call, block) {
        if (!work_item_is_barrier(call) && sub_group_call_of(call) == CALL_OTHER)
            continue;
        LLVMBuilderRef builder = ir_builder_before(call);
        if (sub_group_call_passes_values(call)) {
            add_stop(cutter, builder, WAIT_FOR_LANES, LLVMGetOperand(call, EXCHANGED_VALUE));
            LLVMReplaceAllUsesWith(call, build_result(cutter, builder, call));
        } else {
            add_stop(cutter, builder,
                     work_item_is_barrier(call) ? WAIT_AT_BARRIER : WAIT_AT_SUB_GROUP_BARRIER,
                     NULL);
        }
        LLVMInstructionEraseFromParent(call);
        LLVMDisposeBuilder(builder);
    }
}

// Without a stop there, a lane could start the next trip while another is still in this one.
static void add_latch_stop(Cutter *cutter, const IrLoop *loop, bool has_stops)
{
    const bool polls = pointer_set_has(&cutter->polling, shim_loop_header(loop));
    if (!polls && !has_stops)
        return;
    LLVMBuilderRef builder = ir_builder_before(LLVMGetBasicBlockTerminator(shim_loop_latch(loop)));
    add_stop(cutter, builder, polls ? WAIT_FOR_OTHER_SUB_GROUPS : WAIT_FOR_LANES, NULL);
    LLVMDisposeBuilder(builder);
}

// Covers a loop, or with NULL the whole function.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the loops nest
static void add_stops(Cutter *cutter, const IrLoop *outer)
{
    for (int i = 0; i < cutter->order.count; i++) {
        LLVMBasicBlockRef block = cutter->order.items[i];
        const IrLoop *loop = shim_loop_of(cutter->analyses, block);
        if (loop == outer) {
            add_block_stops(cutter, block);
        } else if (loop && shim_loop_parent(loop) == outer && shim_loop_header(loop) == block) {
            const int before = cutter->stops.count;
            add_stops(cutter, loop);
            add_latch_stop(cutter, loop, cutter->stops.count > before);
        }
    }
}

static ValueArray make_stops(const Compilation *compilation, LLVMValueRef function)
{
    Cutter cutter = {.compilation = compilation,
                     .analyses = analyses_create(function),
                     .order = ir_reverse_post_order(function),
                     .polling = polling_loops_find(compilation, function)};
    add_stops(&cutter, NULL);
    analyses_free(cutter.analyses);
    ARRAY_FREE(&cutter.order);
    pointer_set_free(&cutter.polling);
    return cutter.stops;
}

static void resume_at_next_place(const Compilation *compilation, LLVMValueRef resumable)
{
    LLVMValueRef dispatch = LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(resumable));
    LLVMBuilderRef builder = ir_builder_before(dispatch);
    LLVMSetOperand(dispatch, 0,
                   LLVMBuildLoad2(builder, ir_builder_int_type(builder, 32),
                                  region_parameter(compilation, resumable, REGION_NEXT), "place"));
    LLVMDisposeBuilder(builder);
}

Regions turns_cut(Compilation *compilation, LLVMValueRef function)
{
    Regions regions = {0};
    compilation_begin(compilation, PASS_REGIONS);
    // Unoptimized code still has the steps that only larger sub-groups take.
    compilation_run_llvm(compilation, function, "sccp");
    shim_remove_unreachable_blocks(function);
    compilation_run_llvm(compilation, function, "loop-simplify");
    ValueArray stops = make_stops(compilation, function);
    if (stops.count > MAX_PLACES)
        compilation_fail(compilation, ir_location(stops.items[MAX_PLACES]),
                         "kernel '%s' has more than %d barriers and exchanges between lanes once "
                         "its calls are inlined; put the repeated ones in a loop",
                         compilation->kernel->name, MAX_PLACES);
    if (!compilation->failed) {
        for (int i = 0; i < stops.count; i++)
            shim_split_block(LLVMGetNextInstruction(stops.items[i]), "next_turn");
        function = regions.signature = resumable_create(compilation, function, &stops, &regions);
        resume_at_next_place(compilation, function);
        compilation_remark(compilation, (Location){0},
                           "work-items take turns, one at a time: a sub-group may wait for another "
                           "in a loop that polls memory");
    }
    compilation_end(compilation, function, true);
    ARRAY_FREE(&stops);
    return regions;
}
