// Widens the calls by which the work-items of a sub-group meet, when the width is its size.
//
//     y = lane_xor(x, 1);      =>     y = shuffle x by {1, 0, 3, 2}
//     b = ballot(x > 0);              b = the bits of the mask & (x > 0), one scalar for all lanes
#include "vectorize/sub_group_calls.h"
#include "vectorize/wfv/lanes/instructions.h"

static LLVMValueRef widen_ballot(const Widener *widener, LLVMValueRef call)
{
    LLVMBuilderRef builder = widener->builder;
    LLVMValueRef votes = widener_restrict(
        widener, LLVMBuildIsNotNull(builder, widener_wide(widener, LLVMGetOperand(call, 0)), ""));
    LLVMValueRef bits =
        LLVMBuildBitCast(builder, votes, ir_builder_int_type(builder, widener->width), "ballot");
    return LLVMBuildZExtOrBitCast(builder, bits, LLVMTypeOf(call), "");
}

static LLVMValueRef wrap_around(const Widener *widener, LLVMValueRef lanes)
{
    return LLVMBuildAnd(widener->builder, lanes, ir_constant(LLVMTypeOf(lanes), widener->width - 1),
                        "");
}

static LLVMValueRef source_lanes(const Widener *widener, LLVMValueRef call)
{
    int32_t numbers[WFV_MAX_WIDTH];
    for (int lane = 0; lane < widener->width; lane++)
        numbers[lane] = lane;
    LLVMValueRef own = widened_constant(LLVMTypeOf(call), numbers, widener->width);
    LLVMValueRef operand = widener_wide(widener, LLVMGetOperand(call, EXCHANGE_OPERAND));
    switch (sub_group_call_of(call)) {
    case CALL_LANE_SHIFT:
        return LLVMBuildAdd(widener->builder, own, operand, "");
    case CALL_LANE_XOR:
        return wrap_around(widener, LLVMBuildXor(widener->builder, own, operand, ""));
    default:
        return wrap_around(widener, operand);
    }
}

// `otherwise` is the same in all lanes, so those are taken that make a shift one slide. NULL unless
// every source is known.
static LLVMValueRef shuffle_by_constants(const Widener *widener, LLVMValueRef values,
                                         LLVMValueRef sources, LLVMValueRef otherwise)
{
    const int width = widener->width;
    int32_t picks[WFV_MAX_WIDTH];
    for (int lane = 0; lane < width; lane++) {
        LLVMValueRef known =
            LLVMIsAConstant(sources) ? LLVMGetAggregateElement(sources, lane) : NULL;
        int64_t source;
        if (!known || !ir_constant_value(known, &source))
            return NULL;
        picks[lane] = (int32_t)(source & (width - 1)) + (source >= 0 && source < width ? 0 : width);
    }
    LLVMTypeRef word = ir_builder_int_type(widener->builder, 32);
    return LLVMBuildShuffleVector(widener->builder, values, otherwise,
                                  widened_constant(word, picks, width), "");
}

static LLVMValueRef widen_exchange(const Widener *widener, LLVMValueRef call)
{
    LLVMBuilderRef builder = widener->builder;
    LLVMValueRef otherwise = widener_wide(widener, LLVMGetOperand(call, EXCHANGE_OTHERWISE));
    LLVMValueRef values = widener_wide(widener, LLVMGetOperand(call, EXCHANGED_VALUE));
    if (widener->mask)
        values = LLVMBuildSelect(builder, widener->mask, values, otherwise, "");
    if (analysis_is_uniform(widener->analysis, call)) {
        LLVMValueRef lane = widener_base(widener, LLVMGetOperand(call, EXCHANGE_OPERAND));
        return LLVMBuildExtractElement(builder, values, wrap_around(widener, lane), "");
    }
    LLVMValueRef sources = source_lanes(widener, call);
    LLVMValueRef result = shuffle_by_constants(widener, values, sources, otherwise);
    if (result)
        return result;
    if (sub_group_call_of(call) != CALL_LANE_SHIFT)
        return wide_shuffle_by_indices(builder, values, sources);
    LLVMValueRef exists = LLVMBuildICmp(builder, LLVMIntULT, sources,
                                        ir_constant(LLVMTypeOf(sources), widener->width), "");
    return LLVMBuildSelect(builder, exists,
                           wide_shuffle_by_indices(builder, values, wrap_around(widener, sources)),
                           otherwise, "");
}

bool widen_sub_group_call(Widener *widener, LLVMValueRef call)
{
    switch (sub_group_call_of(call)) {
    case CALL_OTHER:
        return false;
    case CALL_SUB_GROUP_BARRIER:
        // Lanes are always in step. It stays until no pass relies on their independence any more.
        LLVMInsertIntoBuilder(widener->builder, LLVMInstructionClone(call));
        widener_remark(widener, call, "sub-group barrier: it costs nothing in lanes");
        return true;
    case CALL_BALLOT:
        widener_define(widener, call, widen_ballot(widener, call));
        widener_remark(widener, call, "sub-group vote: it is a mask's bits");
        return true;
    default:
        widener_define(widener, call, widen_exchange(widener, call));
        widener_remark(widener, call, "sub-group exchange: it is a shuffle");
        return true;
    }
}
