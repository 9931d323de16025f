#include "target/prepare/strength.h"

#include "target/ir/hints.h"

#include <stdlib.h>

enum { MAX_INDEX_SHIFT = 7, MAX_LEAD = 256 };

// A phi that grows by `step`, with its value in the next iteration.
typedef struct Induction {
    LLVMValueRef phi;
    LLVMValueRef next;
    Affine affine;
    bool can_count; // it does not come back to its start before the loop ends
    bool is_tested; // by the latch's original condition
    bool is_kept;
} Induction;

typedef struct Reduction {
    const CountedLoop *loop;
    LLVMBuilderRef before; // the loop
    LLVMBuilderRef latch;
    PointerSet needed;
    ARRAY(Induction) counters;
} Reduction;

static bool is_pointer(LLVMValueRef value)
{
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMPointerTypeKind;
}

static Induction add_counter(Reduction *reduction, Affine affine, bool can_count)
{
    const CountedLoop *loop = reduction->loop;
    LLVMBuilderRef top = ir_builder_before(LLVMGetFirstInstruction(loop->blocks.items[0]));
    Induction counter = {
        LLVMBuildPhi(top, LLVMTypeOf(affine.start), ""), NULL, affine, can_count, false, true};
    LLVMDisposeBuilder(top);
    counter.next = affine_at(reduction->latch, (Affine){counter.phi, affine.step},
                             ir_i32(reduction->latch, 1));
    ir_add_incoming(counter.phi, affine.start, loop->preheader);
    ir_add_incoming(counter.phi, counter.next, loop->latch);
    ARRAY_PUSH(&reduction->counters, counter);
    return counter;
}

// By how much an index with that step must be shifted to move as the stream does; -1 if it cannot.
static int shift_between(LLVMValueRef index_step, LLVMValueRef stream_step)
{
    int64_t small;
    int64_t large;
    if (!ir_constant_value(index_step, &small) || !ir_constant_value(stream_step, &large))
        return index_step == stream_step ? 0 : -1;
    for (int shift = 0; shift <= MAX_INDEX_SHIFT; shift++)
        if (small * (1 << shift) == large)
            return shift;
    return -1;
}

static LLVMValueRef smallest_index_step(Reduction *reduction, const Stream *stream)
{
    int64_t step;
    if (!ir_constant_value(stream->address.step, &step))
        return stream->address.step;
    return ir_i32(reduction->before, step / (1 << MIN(__builtin_ctzll(step), MAX_INDEX_SHIFT)));
}

static bool can_count(const Stream *stream)
{
    return stream->always_accessed && LLVMIsAConstant(stream->address.step);
}

// False if the stream is better off with a pointer.
static bool find_index(Reduction *reduction, int number, Induction *index)
{
    const CountedLoop *loop = reduction->loop;
    const Stream *stream = &loop->streams.items[number];
    if (!stream->can_be_indexed)
        return false;
    for (int i = 0; i < reduction->counters.count; i++) {
        Induction *counter = &reduction->counters.items[i];
        if (is_pointer(counter->phi) ||
            shift_between(counter->affine.step, stream->address.step) < 0)
            continue;
        counter->is_kept = true;
        *index = *counter;
        return true;
    }
    LLVMValueRef step = smallest_index_step(reduction, stream);
    int64_t constant;
    const bool counts = ir_constant_value(step, &constant) && constant % 2 != 0;
    bool shared = counts && !can_count(stream);
    for (int i = number + 1; i < loop->streams.count; i++)
        shared |= loop->streams.items[i].can_be_indexed &&
                  shift_between(step, loop->streams.items[i].address.step) >= 0;
    if (shared)
        *index = add_counter(reduction, (Affine){ir_i32(reduction->before, 0), step},
                             counts || can_count(stream));
    return shared;
}

static LLVMValueRef indexed_base(const Reduction *reduction, const Stream *stream,
                                 const Induction *index, LLVMValueRef shift)
{
    LLVMValueRef address = stream->leader;
    if (ir_is(address, LLVMGetElementPtr) && LLVMGetNumOperands(address) == 2 &&
        LLVMGetOperand(address, 1) == index->phi &&
        !counted_loop_contains(reduction->loop, LLVMGetOperand(address, 0)))
        return LLVMGetOperand(address, 0);
    LLVMValueRef first = LLVMBuildShl(reduction->before, index->affine.start, shift, "");
    return ir_build_byte_offset(reduction->before, stream->address.start,
                                LLVMBuildNeg(reduction->before, first, ""));
}

static void reduce_stream(Reduction *reduction, int number)
{
    const CountedLoop *loop = reduction->loop;
    const Stream *stream = &loop->streams.items[number];
    Induction counter;
    LLVMValueRef base = NULL;
    LLVMValueRef shift = NULL;
    int64_t lead = 0;
    if (stream->follows && pointer_set_has(&reduction->needed, stream->follows) &&
        llabs(stream->lead) <= MAX_LEAD) {
        counter.phi = stream->follows;
        lead = stream->lead;
    } else if (find_index(reduction, number, &counter)) {
        shift = ir_i32(reduction->before, shift_between(counter.affine.step, stream->address.step));
        base = indexed_base(reduction, stream, &counter, shift);
    } else {
        counter = add_counter(reduction, stream->address, can_count(stream));
    }
    for (int i = 0; i < loop->accesses.count; i++) {
        const StreamAccess *access = &loop->accesses.items[i];
        if (access->stream != number)
            continue;
        LLVMBuilderRef builder = ir_builder_before(access->instruction);
        LLVMSetOperand(access->instruction, access->operand,
                       base ? ir_build_byte_offset(builder, base,
                                                   LLVMBuildShl(builder, counter.phi, shift, ""))
                            : ir_build_byte_offset(builder, counter.phi,
                                                   ir_i32(builder, lead + access->offset)));
        LLVMDisposeBuilder(builder);
    }
}

// The loop's own counter costs no set-up, so it may serve as an index even if nothing else needs
// it.
static void adopt_inductions(Reduction *reduction, bool needed)
{
    const CountedLoop *loop = reduction->loop;
    LLVMValueRef test =
        loop->trips ? LLVMGetCondition(LLVMGetBasicBlockTerminator(loop->latch)) : NULL;
    for (int i = 0; i < loop->inductions.count; i++) {
        const LiveOut *carried = &loop->inductions.items[i];
        if (!carried->affine.start || pointer_set_has(&reduction->needed, carried->phi) != needed)
            continue;
        int64_t step;
        const Induction counter = {
            .phi = carried->phi,
            .next = carried->value,
            .affine = {ir_incoming_from(carried->phi, loop->preheader), carried->affine.step},
            .can_count = ir_constant_value(carried->affine.step, &step) && step % 2 != 0,
            .is_tested = test && ir_is(test, LLVMICmp) &&
                         (LLVMGetOperand(test, 0) == carried->value ||
                          LLVMGetOperand(test, 1) == carried->value),
            .is_kept = needed,
        };
        if ((needed || counter.is_tested) &&
            (is_pointer(counter.phi) ||
             LLVMTypeOf(counter.phi) == ir_builder_int_type(reduction->before, 32)))
            ARRAY_PUSH(&reduction->counters, counter);
    }
}

static void replace_test(Reduction *reduction)
{
    const CountedLoop *loop = reduction->loop;
    const Induction *counter = NULL;
    for (int i = reduction->counters.count - 1; i >= 0; i--) {
        const Induction *candidate = &reduction->counters.items[i];
        if (candidate->is_kept && candidate->is_tested)
            return;
        if (candidate->is_kept && candidate->can_count)
            counter = candidate;
    }
    if (!counter)
        return;
    const bool exits_first = ir_successor(loop->latch, 0) == loop->exit;
    LLVMSetCondition(LLVMGetBasicBlockTerminator(loop->latch),
                     LLVMBuildICmp(reduction->latch, exits_first ? LLVMIntEQ : LLVMIntNE,
                                   counter->next,
                                   affine_at(reduction->before, counter->affine, loop->trips), ""));
}

// An affine value that is used after the loop is computed from the trip count, unless the loop
// steps it anyway.
static void replace_results(Reduction *reduction)
{
    const CountedLoop *loop = reduction->loop;
    LLVMBuilderRef builder = reduction->before;
    for (int i = 0; i < loop->results.count; i++) {
        const LiveOut *result = &loop->results.items[i];
        if (!result->affine.start || pointer_set_has(&reduction->needed, result->value))
            continue;
        LLVMValueRef last = LLVMBuildSub(builder, loop->trips, ir_i32(builder, 1), "");
        for (unsigned k = 0; k < LLVMCountIncoming(result->phi); k++)
            if (LLVMGetIncomingBlock(result->phi, k) == loop->latch)
                LLVMSetOperand(result->phi, k, affine_at(builder, result->affine, last));
    }
}

void reduce_strength(const CountedLoop *loop)
{
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(loop->latch);
    Reduction reduction = {
        .loop = loop,
        .before = ir_builder_before(LLVMGetBasicBlockTerminator(loop->preheader)),
        .latch = ir_builder_before(branch),
        .needed = counted_loop_needed(loop),
    };
    adopt_inductions(&reduction, true);
    adopt_inductions(&reduction, false);
    for (int i = 0; i < loop->streams.count; i++)
        reduce_stream(&reduction, i);
    if (loop->trips) {
        if (!hint_loop_property(branch, LOOP_COUNTED))
            replace_test(&reduction);
        replace_results(&reduction);
    }
    hint_set_loop_property(branch, LOOP_REDUCED, NULL);

    LLVMDisposeBuilder(reduction.before);
    LLVMDisposeBuilder(reduction.latch);
    pointer_set_free(&reduction.needed);
    ARRAY_FREE(&reduction.counters);
}

// Scalar evolution cannot see through a vector of one element, and selection folds it away.
static void hide_step(LLVMValueRef phi, LLVMValueRef branch)
{
    LLVMTypeRef type = LLVMTypeOf(phi);
    const LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind != LLVMPointerTypeKind && kind != LLVMIntegerTypeKind)
        return;
    LLVMBuilderRef builder = ir_builder_before(branch);
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        if (LLVMGetIncomingBlock(phi, i) != LLVMGetInstructionParent(branch))
            continue;
        LLVMValueRef first = ir_i32(builder, 0);
        LLVMValueRef wrapped =
            LLVMBuildInsertElement(builder, LLVMGetPoison(LLVMVectorType(type, 1)),
                                   LLVMGetIncomingValue(phi, i), first, "");
        LLVMSetOperand(phi, i, LLVMBuildExtractElement(builder, wrapped, first, ""));
    }
    LLVMDisposeBuilder(builder);
}

static bool is_tested(LLVMValueRef phi, LLVMValueRef branch)
{
    LLVMValueRef test = LLVMIsConditional(branch) ? LLVMGetCondition(branch) : NULL;
    return test && ir_is(test, LLVMICmp) &&
           LLVMGetOperand(test, 0) == ir_incoming_from(phi, LLVMGetInstructionParent(branch));
}

void protect_inductions(LLVMValueRef function)
{
    FOR_EACH_BLOCK (block, function) {
        LLVMValueRef branch = LLVMGetBasicBlockTerminator(block);
        const bool is_reduced = hint_loop_property(branch, LOOP_REDUCED);
        const bool is_counted = ir_is(branch, LLVMBr) && hint_loop_property(branch, LOOP_COUNTED);
        for (int i = 0; (is_reduced || is_counted) && i < ir_successor_count(block); i++)
            FOR_EACH_PHI (phi, ir_successor(block, i))
                if (is_reduced || is_tested(phi, branch))
                    hide_step(phi, branch);
    }
}
