#include "target/prepare/unroll.h"

#include "target/ir/hints.h"
#include "target/ir/pointer_map.h"
#include "target/prepare/hardware_loops.h"
#include "target/prepare/independence.h"

#include <llvm-c/DebugInfo.h>

typedef struct Unrolling {
    const CountedLoop *loop;
    int copies;
    LLVMBuilderRef builder;
    LLVMBasicBlockRef setup;
    LLVMBasicBlockRef top;
    LLVMValueRef covered;
    ValueArray pointers;  // a phi for each stream
    ValueArray multiples; // by stream and copy, the odd multiples of a step that is not constant
    ValueArray phis;      // one for each of the header's
    ValueMap copy;        // the original to the latest copy
    CopyScopes scopes;
} Unrolling;

static LLVMValueRef copy_of(const Unrolling *unrolling, LLVMValueRef value)
{
    LLVMValueRef copy = value_map_get(&unrolling->copy, value);
    return copy ? copy : value;
}

static LLVMBasicBlockRef add_block(const Unrolling *unrolling, const char *name)
{
    LLVMBasicBlockRef header = unrolling->loop->blocks.items[0];
    return LLVMInsertBasicBlockInContext(ir_context(LLVMBasicBlockAsValue(header)), header, name);
}

// The step times `count`. A power of two is left as a shift, which an indexed access does for free.
static LLVMValueRef stream_distance(const Unrolling *unrolling, int stream, int count)
{
    const int shift = __builtin_ctz(count);
    LLVMValueRef odd =
        unrolling->multiples.items[stream * unrolling->copies + (count >> shift) / 2];
    return shift ? LLVMBuildShl(unrolling->builder, odd, ir_i32(unrolling->builder, shift), "")
                 : odd;
}

static LLVMValueRef stream_address(const Unrolling *unrolling, const StreamAccess *access, int copy)
{
    LLVMBuilderRef builder = unrolling->builder;
    LLVMValueRef address = unrolling->pointers.items[access->stream];
    LLVMValueRef offset = ir_i32(builder, access->offset);
    LLVMValueRef distance = copy ? stream_distance(unrolling, access->stream, copy) : NULL;
    if (distance && LLVMIsAConstant(distance))
        offset = LLVMBuildAdd(builder, offset, distance, "");
    else if (distance)
        address = ir_build_byte_offset(builder, address, distance);
    return ir_build_byte_offset(builder, address, offset);
}

static void copy_instruction(Unrolling *unrolling, LLVMValueRef original, int copy)
{
    LLVMBuilderRef builder = unrolling->builder;
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(original));
    LLVMValueRef clone = LLVMInstructionClone(original);
    const StreamAccess *access = counted_loop_access(unrolling->loop, original);
    if (access)
        LLVMSetOperand(clone, access->operand, stream_address(unrolling, access, copy));
    LLVMInsertIntoBuilder(builder, clone);
    copy_scopes_apply(&unrolling->scopes, copy, clone);
    value_map_set(&unrolling->copy, original, clone);
}

static void remap_operands(const Unrolling *unrolling, LLVMValueRef clone)
{
    for (int i = 0; i < LLVMGetNumOperands(clone); i++) {
        LLVMSetOperand(clone, i, copy_of(unrolling, LLVMGetOperand(clone, i)));
        if (LLVMIsAPHINode(clone))
            shim_set_incoming_block(
                clone, i, value_map_get_block(&unrolling->copy, LLVMGetIncomingBlock(clone, i)));
    }
}

static void join_early_exits(const Unrolling *unrolling, LLVMBasicBlockRef block)
{
    for (int i = 0; i < ir_successor_count(block); i++)
        if (!value_map_get_block(&unrolling->copy, ir_successor(block, i)))
            FOR_EACH_PHI (phi, ir_successor(block, i))
                ir_add_incoming(phi, copy_of(unrolling, ir_incoming_from(phi, block)),
                                value_map_get_block(&unrolling->copy, block));
}

// Continues in the builder's block, and leaves the builder at the end of the copy's latch.
static void copy_body(Unrolling *unrolling, int copy)
{
    const CountedLoop *loop = unrolling->loop;
    ValueArray entering = {0};
    for (int i = 0; i < loop->inductions.count; i++)
        ARRAY_PUSH(&entering, copy ? copy_of(unrolling, loop->inductions.items[i].value)
                                   : unrolling->phis.items[i]);
    for (int i = 0; i < loop->inductions.count; i++)
        value_map_set(&unrolling->copy, loop->inductions.items[i].phi, entering.items[i]);
    ARRAY_FREE(&entering);

    ValueArray clones = {0};
    for (int b = 0; b < loop->blocks.count; b++) {
        LLVMBasicBlockRef block = loop->blocks.items[b];
        if (b > 0)
            LLVMPositionBuilderAtEnd(unrolling->builder, add_block(unrolling, "copy"));
        value_map_set_block(&unrolling->copy, block, LLVMGetInsertBlock(unrolling->builder));
        FOR_EACH_INSTRUCTION (original, block) {
            if ((b == 0 && LLVMIsAPHINode(original)) ||
                original == LLVMGetBasicBlockTerminator(loop->latch))
                continue;
            copy_instruction(unrolling, original, copy);
            ARRAY_PUSH(&clones, copy_of(unrolling, original));
        }
    }
    for (int i = 0; i < clones.count; i++)
        remap_operands(unrolling, clones.items[i]);
    ARRAY_FREE(&clones);
    for (int b = 0; b < loop->blocks.count; b++)
        if (loop->blocks.items[b] != loop->latch)
            join_early_exits(unrolling, loop->blocks.items[b]);
    LLVMPositionBuilderAtEnd(unrolling->builder,
                             value_map_get_block(&unrolling->copy, loop->latch));
}

static LLVMValueRef start_phi(Unrolling *unrolling, LLVMValueRef start)
{
    LLVMValueRef phi = LLVMBuildPhi(unrolling->builder, LLVMTypeOf(start), "");
    ir_add_incoming(phi, start, unrolling->setup);
    return phi;
}

// Leaves the builder at the top of the new loop.
static void enter(Unrolling *unrolling, double chance)
{
    const CountedLoop *loop = unrolling->loop;
    LLVMBuilderRef builder = unrolling->builder;
    LLVMValueRef jump = LLVMGetBasicBlockTerminator(loop->preheader);
    unrolling->covered =
        LLVMIsAConstantInt(loop->trips)
            ? ir_i32(builder, (int64_t)LLVMConstIntGetZExtValue(loop->trips) / unrolling->copies *
                                  unrolling->copies)
            : LLVMBuildAnd(builder, loop->trips, ir_i32(builder, -unrolling->copies), "");
    unrolling->setup = add_block(unrolling, "unrolled.setup");
    unrolling->top = add_block(unrolling, "unrolled");
    LLVMValueRef enough =
        LLVMBuildICmp(builder, LLVMIntUGE, loop->trips, ir_i32(builder, unrolling->copies), "");
    hint_set_chance(LLVMBuildCondBr(builder, enough, unrolling->setup, loop->blocks.items[0]),
                    chance);
    LLVMInstructionEraseFromParent(jump);

    LLVMPositionBuilderAtEnd(builder, unrolling->setup);
    for (int i = 0; i < loop->streams.count; i++)
        for (int k = 0; k < unrolling->copies; k++)
            ARRAY_PUSH(&unrolling->multiples,
                       LLVMBuildMul(builder, loop->streams.items[i].address.step,
                                    ir_i32(builder, 2 * k + 1), ""));
    LLVMBuildBr(builder, unrolling->top);

    LLVMPositionBuilderAtEnd(builder, unrolling->top);
    for (int i = 0; i < loop->streams.count; i++)
        ARRAY_PUSH(&unrolling->pointers,
                   start_phi(unrolling, loop->streams.items[i].address.start));
    for (int i = 0; i < loop->inductions.count; i++)
        ARRAY_PUSH(
            &unrolling->phis,
            start_phi(unrolling, ir_incoming_from(loop->inductions.items[i].phi, loop->preheader)));
}

// Only a constant trip count is unrolled by a factor that is no power of two.
static LLVMValueRef rounds_of(const Unrolling *unrolling, LLVMBuilderRef builder)
{
    LLVMValueRef trips = unrolling->loop->trips;
    return LLVMIsAConstantInt(trips)
               ? ir_i32(builder, (int64_t)LLVMConstIntGetZExtValue(trips) / unrolling->copies)
               : LLVMBuildLShr(builder, trips, ir_i32(builder, __builtin_ctz(unrolling->copies)),
                               "");
}

// Steps the pointers, and returns whether the new loop goes on.
static LLVMValueRef step_and_test(Unrolling *unrolling)
{
    const CountedLoop *loop = unrolling->loop;
    LLVMBuilderRef builder = unrolling->builder;
    LLVMBasicBlockRef latch = LLVMGetInsertBlock(builder);
    LLVMBuilderRef before = ir_builder_before(LLVMGetBasicBlockTerminator(unrolling->setup));
    LLVMValueRef counter = NULL;
    LLVMValueRef end = NULL;
    for (int i = 0; i < loop->streams.count; i++) {
        const Stream *stream = &loop->streams.items[i];
        LLVMValueRef pointer = unrolling->pointers.items[i];
        LLVMValueRef next = ir_build_byte_offset(
            builder, pointer,
            LLVMBuildMul(before, stream->address.step, ir_i32(before, unrolling->copies), ""));
        ir_add_incoming(pointer, next, latch);
        if (!counter && stream->always_accessed && LLVMIsAConstant(stream->address.step)) {
            counter = next;
            end = affine_at(before, stream->address, unrolling->covered);
        }
    }
    LLVMValueRef goes_on = NULL;
    if (loop->is_for_hardware) {
        goes_on = build_countdown(builder, unrolling->setup, unrolling->top,
                                  rounds_of(unrolling, before));
    } else if (!counter) {
        LLVMPositionBuilderBefore(before, LLVMGetFirstInstruction(unrolling->top));
        LLVMValueRef left = LLVMBuildPhi(before, LLVMTypeOf(unrolling->covered), "left");
        counter = LLVMBuildSub(builder, left, ir_i32(builder, unrolling->copies), "");
        end = ir_i32(builder, 0);
        ir_add_incoming(left, unrolling->covered, unrolling->setup);
        ir_add_incoming(left, counter, latch);
    }
    LLVMDisposeBuilder(before);
    for (int i = 0; i < loop->inductions.count; i++)
        ir_add_incoming(unrolling->phis.items[i],
                        copy_of(unrolling, loop->inductions.items[i].value), latch);
    return goes_on ? goes_on : LLVMBuildICmp(builder, LLVMIntNE, counter, end, "");
}

// Gives the old loop and the exit their values from the new loop. An affine value is computed from
// the trip count, so that the new loop need not step it.
static void hand_over(Unrolling *unrolling, const CarriedArray *carried)
{
    LLVMBuilderRef builder = unrolling->builder;
    for (int i = 0; i < carried->count; i++) {
        const Affine *affine = &carried->items[i].affine;
        LLVMValueRef value = copy_of(unrolling, carried->items[i].value);
        if (affine->start)
            value = affine_at(builder, *affine,
                              LLVMBuildSub(builder, unrolling->covered, ir_i32(builder, 1), ""));
        ir_add_incoming(carried->items[i].phi, value, LLVMGetInsertBlock(builder));
    }
}

static void leave(Unrolling *unrolling)
{
    const CountedLoop *loop = unrolling->loop;
    LLVMBuilderRef builder = unrolling->builder;
    LLVMBasicBlockRef header = loop->blocks.items[0];
    LLVMValueRef rolled = LLVMGetBasicBlockTerminator(loop->latch);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(rolled));
    LLVMBasicBlockRef after = add_block(unrolling, "unrolled.after");
    LLVMValueRef branch = LLVMBuildCondBr(builder, step_and_test(unrolling), unrolling->top, after);
    ir_set_metadata(branch, LOOP_METADATA, ir_metadata(rolled, LOOP_METADATA));
    hint_set_loop_property(branch, LOOP_REDUCED, NULL);
    if (loop->is_for_hardware)
        hint_set_loop_property(branch, LOOP_COUNTED, NULL);
    hint_set_loop_number(branch, LOOP_ITEMS,
                         hint_loop_number(rolled, LOOP_ITEMS, 1) * unrolling->copies);
    const int64_t expected = hint_loop_number(rolled, LOOP_EXPECTED_TRIPS, 0);
    if (expected > 0)
        hint_set_loop_number(branch, LOOP_EXPECTED_TRIPS, MAX(expected / unrolling->copies, 1));

    LLVMPositionBuilderAtEnd(builder, after);
    hand_over(unrolling, &loop->inductions);
    hand_over(unrolling, &loop->results);
    LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntEQ, unrolling->covered, loop->trips, ""),
                    loop->exit, header);
    // The remainder runs copies / 2 times on average.
    const double leaves = 2.0 / unrolling->copies;
    hint_set_chance(rolled, ir_successor(loop->latch, 0) == header ? 1 - leaves : leaves);
    hint_set_loop_number(rolled, LOOP_EXPECTED_TRIPS, unrolling->copies / 2);
}

void unroll_loop(const CountedLoop *loop, int copies, const Heuristics *heuristics)
{
    Unrolling unrolling = {
        .loop = loop,
        .copies = copies,
        .builder = ir_builder_before(LLVMGetBasicBlockTerminator(loop->preheader)),
    };
    if (hint_loop_property(LLVMGetBasicBlockTerminator(loop->latch), LOOP_PARALLEL))
        unrolling.scopes = copy_scopes_create(ir_context(loop->trips), copies);
    enter(&unrolling, heuristic_real(heuristics, HEURISTIC_UNROLLED_ENTRY_CHANCE));
    for (int copy = 0; copy < copies; copy++)
        copy_body(&unrolling, copy);
    leave(&unrolling);
    LLVMValueRef rolled = LLVMGetBasicBlockTerminator(loop->latch);
    if (copies >= heuristic_whole(heuristics, HEURISTIC_LONG_REMAINDER) &&
        !LLVMIsAConstant(loop->trips) && hint_loop_property(rolled, LOOP_PARALLEL))
        hint_set_loop_number(rolled, LOOP_REMAINDER_COPIES, copies / 2);

    LLVMDisposeBuilder(unrolling.builder);
    ARRAY_FREE(&unrolling.pointers);
    ARRAY_FREE(&unrolling.multiples);
    ARRAY_FREE(&unrolling.phis);
    value_map_free(&unrolling.copy);
    copy_scopes_free(&unrolling.scopes);
}
