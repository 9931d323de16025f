// The operations that neither access memory nor branch. Those that move values between lanes are
// here, and those with a meaning in emit_meaning.c.
#include "isa/sim/jit/emit.h"

LLVMValueRef emit_mask_bits(HostEmitter *emitter, LLVMValueRef conditions)
{
    LLVMTypeRef bits = LLVMIntTypeInContext(emitter->context, emitter->core->machine.lanes);
    return LLVMBuildZExt(emitter->builder, LLVMBuildBitCast(emitter->builder, conditions, bits, ""),
                         emitter->scalar, "");
}

static LLVMValueRef shuffle_by_pattern(HostEmitter *emitter, const Operation *shuffle,
                                       LLVMValueRef *sources)
{
    const int lanes = emitter->core->machine.lanes;
    LLVMValueRef pattern[MAX_LANES];
    for (int lane = 0; lane < lanes; lane++)
        pattern[lane] =
            emit_scalar(emitter, (uint32_t)operation_permuted_lane(shuffle, lanes, lane));
    LLVMValueRef second = shuffle->sources[1].kind == OPERAND_VECTOR ? sources[1] : sources[0];
    return LLVMBuildShuffleVector(emitter->builder, sources[0], second,
                                  LLVMConstVector(pattern, lanes), "");
}

static LLVMValueRef extract(HostEmitter *emitter, LLVMValueRef vector, LLVMValueRef index)
{
    LLVMValueRef last = emit_scalar(emitter, (uint32_t)emitter->core->machine.lanes - 1);
    return LLVMBuildExtractElement(emitter->builder, vector,
                                   LLVMBuildAnd(emitter->builder, index, last, ""), "");
}

static LLVMValueRef permute(HostEmitter *emitter, LLVMValueRef vector, LLVMValueRef indexes)
{
    LLVMValueRef result = LLVMGetPoison(emitter->vector);
    for (int lane = 0; lane < emitter->core->machine.lanes; lane++) {
        LLVMValueRef place = emit_scalar(emitter, (uint32_t)lane);
        LLVMValueRef index = LLVMBuildExtractElement(emitter->builder, indexes, place, "");
        LLVMValueRef element = LLVMBuildExtractElement(emitter->builder, vector, index, "");
        result = LLVMBuildInsertElement(emitter->builder, result, element, place, "");
    }
    return result;
}

// As two permutations and a blend, which hosts have instructions for.
static LLVMValueRef shuffle_by_indexes(HostEmitter *emitter, LLVMValueRef *sources)
{
    LLVMBuilderRef builder = emitter->builder;
    const uint32_t lanes = (uint32_t)emitter->core->machine.lanes;
    LLVMValueRef within =
        LLVMBuildAnd(builder, sources[2], emit_splat(emitter, emit_scalar(emitter, lanes - 1)), "");
    LLVMValueRef side =
        LLVMBuildAnd(builder, sources[2], emit_splat(emitter, emit_scalar(emitter, lanes)), "");
    LLVMValueRef from_a = permute(emitter, sources[0], within);
    return LLVMBuildSelect(builder, LLVMBuildIsNull(builder, side, ""), from_a,
                           permute(emitter, sources[1], within), "");
}

LLVMValueRef emit_compute(HostEmitter *emitter, const Operation *operation)
{
    LLVMBuilderRef builder = emitter->builder;
    if (operation->form->action == ACTION_COMPUTE)
        return emit_meaning(emitter, operation);
    LLVMValueRef sources[3];
    for (size_t index = 0; index < G_N_ELEMENTS(sources); index++)
        sources[index] = emit_read(emitter, operation->sources[index]);
    switch (operation->form->action) {
    case ACTION_PERMUTE:
        return shuffle_by_pattern(emitter, operation, sources);
    case ACTION_SHUFFLE:
        return shuffle_by_indexes(emitter, sources);
    case ACTION_INSERT:
        return LLVMBuildInsertElement(builder, sources[0], sources[1], sources[2], "");
    case ACTION_EXTRACT:
        return extract(emitter, sources[0], sources[1]);
    case ACTION_SUM:
        return emit_intrinsic(emitter, "llvm.vector.reduce.add", sources, 1);
    default:
        g_assert(operation->form->action == ACTION_MASK_BITS);
        return emit_mask_bits(emitter, LLVMBuildIsNotNull(builder, sources[0], ""));
    }
}
