#include "target/ir/splats.h"

#include "target/ir/ir.h"

#include <stddef.h>

LLVMValueRef splatted_scalar(LLVMValueRef vector)
{
    if (!ir_is_vector(LLVMTypeOf(vector)))
        return NULL;
    int lanes = ir_element_count(LLVMTypeOf(vector));
    if (LLVMIsAConstant(vector)) {
        LLVMValueRef first = LLVMGetAggregateElement(vector, 0);
        for (int lane = 1; lane < lanes; lane++)
            if (LLVMGetAggregateElement(vector, lane) != first)
                return NULL;
        return first;
    }
    if (!ir_is(vector, LLVMShuffleVector))
        return NULL;
    for (int lane = 0; lane < lanes; lane++)
        if (LLVMGetMaskValue(vector, lane) > 0)
            return NULL;
    LLVMValueRef source = LLVMGetOperand(vector, 0);
    int64_t lane = -1;
    if (ir_is(source, LLVMInsertElement) && ir_constant_value(LLVMGetOperand(source, 2), &lane) &&
        lane == 0)
        return LLVMGetOperand(source, 1);
    return NULL;
}

LLVMValueRef without_splat(LLVMValueRef value)
{
    LLVMValueRef scalar = splatted_scalar(value);
    return scalar ? scalar : value;
}
