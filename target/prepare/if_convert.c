#include "target/prepare/if_convert.h"

#include "target/cost/workload.h"
#include "target/ir/markers.h"
#include "target/prepare/conditional_access.h"
#include "target/prepare/hammock.h"
#include "target/prepare/steered.h"

#include <llvm-c/DebugInfo.h>
#include <stddef.h>

enum { MAX_SWITCH_TARGETS = 9 };

static bool is_assumption(LLVMValueRef instruction)
{
    return ir_calls_intrinsic(instruction, "llvm.assume");
}

static bool is_conditional_access(LLVMValueRef instruction)
{
    return ir_calls_intrinsic(instruction, "llvm.masked.load") ||
           ir_calls_intrinsic(instruction, "llvm.masked.store");
}

static bool can_move(LLVMValueRef instruction)
{
    if (LLVMIsAPHINode(instruction) || is_assumption(instruction) ||
        is_conditional_access(instruction))
        return true;
    if (!ir_is(instruction, LLVMLoad) && !ir_is(instruction, LLVMStore))
        return shim_is_safe_to_speculate(instruction);
    LLVMValueRef data = ir_is(instruction, LLVMLoad) ? instruction : LLVMGetOperand(instruction, 0);
    return !LLVMGetVolatile(instruction) &&
           LLVMGetOrdering(instruction) == LLVMAtomicOrderingNotAtomic &&
           conditional_access_supports(LLVMGetGlobalParent(ir_function_of(instruction)),
                                       LLVMTypeOf(data), LLVMGetAlignment(instruction));
}

static bool ends_in_choice(LLVMBasicBlockRef block)
{
    LLVMValueRef end = LLVMGetBasicBlockTerminator(block);
    return (ir_is(end, LLVMBr) ||
            (ir_is(end, LLVMSwitch) && LLVMGetNumSuccessors(end) <= MAX_SWITCH_TARGETS)) &&
           !ir_metadata(end, LOOP_METADATA);
}

static bool can_absorb(const Hammock *hammock, LLVMBasicBlockRef block)
{
    bool can = ends_in_choice(block) && hammock_position(&hammock->blocks, block) < 0;
    FOR_EACH_USE (use, LLVMBasicBlockAsValue(block)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!LLVMIsAInstruction(user) ||
            hammock_position(&hammock->blocks, LLVMGetInstructionParent(user)) < 0)
            return false;
    }
    FOR_EACH_INSTRUCTION (instruction, block)
        can = can && (LLVMIsATerminatorInst(instruction) || can_move(instruction));
    return can;
}

static bool find_hammock(Hammock *hammock, LLVMBasicBlockRef head)
{
    BlockArray frontier = {0};
    for (LLVMBasicBlockRef next = head; next;) {
        ARRAY_PUSH(&hammock->blocks, next);
        for (int i = 0; i < ir_successor_count(next); i++)
            if (hammock_position(&frontier, ir_successor(next, i)) < 0)
                ARRAY_PUSH(&frontier, ir_successor(next, i));
        next = NULL;
        const bool open = frontier.count > 1 && hammock->blocks.count < MAX_HAMMOCK_BLOCKS;
        for (int i = 0; open && !next && i < frontier.count; i++) {
            if (can_absorb(hammock, frontier.items[i])) {
                next = frontier.items[i];
                frontier.items[i] = frontier.items[frontier.count - 1];
                frontier.count--;
            }
        }
    }
    hammock->join = frontier.count == 1 ? frontier.items[0] : NULL;
    ARRAY_FREE(&frontier);
    return hammock->join && hammock->join != head;
}

typedef struct Conversion {
    const Hammock *hammock;
    InactiveValue inactive_loads;
    LLVMBuilderRef builder;
    LLVMValueRef runs[MAX_HAMMOCK_BLOCKS]; // the condition under which each block ran; NULL: always
} Conversion;

// A select, since an `and` would be poison if `second` is, as it may be on a path not taken.
static LLVMValueRef both(LLVMBuilderRef builder, LLVMValueRef first, LLVMValueRef second)
{
    if (!first || !second)
        return first ? first : second;
    return LLVMBuildSelect(builder, first, second, LLVMConstNull(LLVMTypeOf(second)), "");
}

static LLVMValueRef either(LLVMBuilderRef builder, LLVMValueRef first, LLVMValueRef second)
{
    return first ? LLVMBuildOr(builder, first, second, "") : second;
}

static LLVMValueRef switch_goes_to(LLVMBuilderRef builder, LLVMValueRef end, LLVMBasicBlockRef to)
{
    const bool is_default = LLVMGetSwitchDefaultDest(end) == to;
    LLVMValueRef listed = NULL; // the cases that go there, or for the default those that do not
    for (unsigned i = 1; i < LLVMGetNumSuccessors(end); i++)
        if ((LLVMGetSuccessor(end, i) == to) != is_default)
            listed = either(builder, listed,
                            LLVMBuildICmp(builder, LLVMIntEQ, LLVMGetOperand(end, 0),
                                          LLVMGetSwitchCaseValue(end, i), ""));
    return is_default && listed ? LLVMBuildNot(builder, listed, "") : listed;
}

static LLVMValueRef edge_condition(Conversion *conversion, LLVMBasicBlockRef from,
                                   LLVMBasicBlockRef to)
{
    LLVMBuilderRef builder = conversion->builder;
    LLVMValueRef end = LLVMGetBasicBlockTerminator(from);
    LLVMValueRef taken = NULL;
    if (ir_is(end, LLVMSwitch))
        taken = switch_goes_to(builder, end, to);
    else if (LLVMIsConditional(end) && ir_successor(from, 0) != ir_successor(from, 1))
        taken = ir_successor(from, 0) == to ? LLVMGetCondition(end)
                                            : LLVMBuildNot(builder, LLVMGetCondition(end), "");
    taken = both(builder, conversion->runs[hammock_position(&conversion->hammock->blocks, from)],
                 taken);
    return taken ? taken : ir_constant(ir_builder_int_type(builder, 1), -1);
}

// What a phi receives from inside the hammock.
static LLVMValueRef merge_incoming(Conversion *conversion, LLVMValueRef phi)
{
    const BlockArray *blocks = &conversion->hammock->blocks;
    LLVMValueRef merged = NULL;
    for (int b = 0; b < blocks->count; b++) {
        unsigned i = 0;
        while (i < LLVMCountIncoming(phi) && LLVMGetIncomingBlock(phi, i) != blocks->items[b])
            i++;
        LLVMValueRef value = i < LLVMCountIncoming(phi) ? LLVMGetIncomingValue(phi, i) : merged;
        if (merged && value != merged)
            value = LLVMBuildSelect(
                conversion->builder,
                edge_condition(conversion, blocks->items[b], LLVMGetInstructionParent(phi)), value,
                merged, "");
        merged = value;
    }
    return merged;
}

static void move_instruction(Conversion *conversion, LLVMValueRef instruction, LLVMValueRef runs)
{
    LLVMBuilderRef builder = conversion->builder;
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(instruction));
    if (LLVMIsAPHINode(instruction)) {
        ir_replace(instruction, merge_incoming(conversion, instruction));
    } else if (ir_is(instruction, LLVMLoad)) {
        ir_replace(instruction, conditional_load(builder, LLVMTypeOf(instruction),
                                                 LLVMGetOperand(instruction, 0), runs,
                                                 conversion->inactive_loads, instruction));
    } else if (ir_is(instruction, LLVMStore) || is_assumption(instruction)) {
        if (!is_assumption(instruction))
            conditional_store(builder, LLVMGetOperand(instruction, 0),
                              LLVMGetOperand(instruction, 1), runs, instruction);
        LLVMInstructionEraseFromParent(instruction);
    } else {
        if (is_conditional_access(instruction)) {
            const int mask = 1 + ir_calls_intrinsic(instruction, "llvm.masked.store");
            LLVMSetOperand(instruction, mask,
                           both(builder, runs, LLVMGetOperand(instruction, mask)));
        }
        LLVMInstructionRemoveFromParent(instruction);
        LLVMInsertIntoBuilder(builder, instruction);
    }
}

static void move_block(Conversion *conversion, int index)
{
    const BlockArray *blocks = &conversion->hammock->blocks;
    LLVMBasicBlockRef block = blocks->items[index];
    BlockArray predecessors = ir_predecessors(block);
    for (int b = 0; b < index; b++)
        if (hammock_position(&predecessors, blocks->items[b]) >= 0)
            conversion->runs[index] = either(conversion->builder, conversion->runs[index],
                                             edge_condition(conversion, blocks->items[b], block));
    ARRAY_FREE(&predecessors);
    FOR_EACH_INSTRUCTION (instruction, block)
        if (!LLVMIsATerminatorInst(instruction))
            move_instruction(conversion, instruction, conversion->runs[index]);
}

// The emptied blocks are left unreachable.
static void convert(const Hammock *hammock, InactiveValue inactive_loads)
{
    LLVMBasicBlockRef head = hammock->blocks.items[0];
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(head);
    Conversion conversion = {
        .hammock = hammock, .inactive_loads = inactive_loads, .builder = ir_builder_before(branch)};
    for (int b = 1; b < hammock->blocks.count; b++)
        move_block(&conversion, b);

    LLVMSetCurrentDebugLocation2(conversion.builder, LLVMInstructionGetDebugLoc(branch));
    ValueArray merged = {0};
    FOR_EACH_PHI (phi, hammock->join)
        ARRAY_PUSH(&merged, merge_incoming(&conversion, phi));
    LLVMBuildBr(conversion.builder, hammock->join);
    LLVMInstructionEraseFromParent(branch);
    for (int b = hammock->blocks.count - 1; b > 0; b--) {
        LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(hammock->blocks.items[b]));
        LLVMPositionBuilderAtEnd(conversion.builder, hammock->blocks.items[b]);
        LLVMBuildUnreachable(conversion.builder);
    }
    int next = 0;
    FOR_EACH_PHI (phi, hammock->join) {
        for (int i = (int)LLVMCountIncoming(phi) - 1; i >= 0; i--)
            if (hammock_position(&hammock->blocks, LLVMGetIncomingBlock(phi, i)) >= 0)
                shim_remove_incoming(phi, i);
        ir_add_incoming(phi, merged.items[next++], head);
    }
    ARRAY_FREE(&merged);
    LLVMDisposeBuilder(conversion.builder);
}

// The innermost loops, but for those in which every iteration makes a call.
static PointerSet loops_to_pipeline(Analyses *analyses, const CostModel *model)
{
    PointerSet loops = {0};
    for (int i = 0; i < shim_loop_count(analyses); i++) {
        const IrLoop *loop = shim_loop_at(analyses, i);
        Workload always = {0};
        LLVMBasicBlockRef block = shim_loop_is_innermost(loop) ? shim_loop_latch(loop) : NULL;
        for (; block && shim_loop_contains(loop, block);
             block = shim_immediate_dominator(analyses, block))
            FOR_EACH_INSTRUCTION (instruction, block)
                workload_add(&always, model, instruction);
        if (shim_loop_is_innermost(loop) && !always.calls)
            pointer_set_add(&loops, loop);
    }
    return loops;
}

bool if_convert(LLVMValueRef function, const CostModel *model, const PassRunner *runner)
{
    // Inner hammocks come first, and converting one changes no loop.
    BlockArray order = ir_reverse_post_order(function);
    Analyses *analyses = analyses_create(function);
    PointerSet pipelined = loops_to_pipeline(analyses, model);
    ConversionHistory history = {0};
    // Where memory stalls, a load that is not needed costs more than its slot.
    const bool speculates_loads = model->machine->speculative_loads &&
                                  model->machine->memory.count == 0 &&
                                  pass_is_on(runner, PASS_SPECULATE_LOADS);
    bool changed = false;
    for (int i = order.count - 1; i >= 0; i--) {
        LLVMBasicBlockRef head = order.items[i];
        if (ir_successor_count(head) < 2 || !ends_in_choice(head))
            continue;
        const IrLoop *loop = shim_loop_of(analyses, head);
        Hammock hammock = {.loop = pointer_set_has(&pipelined, loop) ? loop : NULL};
        if (find_hammock(&hammock, head) &&
            steer_conversion(runner, model, &hammock.blocks, loop,
                             hammock_pays(&hammock, model, &history))) {
            convert(&hammock, speculates_loads ? INACTIVE_ANY : INACTIVE_ZERO);
            changed = true;
        }
        ARRAY_FREE(&hammock.blocks);
    }
    conversion_history_free(&history);
    pointer_set_free(&pipelined);
    analyses_free(analyses);
    ARRAY_FREE(&order);
    shim_remove_unreachable_blocks(function);
    return changed;
}
