#include "target/arithmetic/rewrites/operands.h"

#include "target/ir/ir.h"
#include "target/shim/shim.h"

#include <glib.h>

bool constant_real(LLVMValueRef value, double *number)
{
    value = without_splat(value);
    LLVMBool is_inexact = true;
    if (LLVMIsAConstantFP(value))
        *number = LLVMConstRealGetDouble(value, &is_inexact);
    return !is_inexact;
}

LLVMValueRef real_constant(LLVMTypeRef type, double number)
{
    LLVMValueRef scalar = LLVMConstReal(ir_element_type(type), number);
    if (!ir_is_vector(type))
        return scalar;
    int lanes = ir_element_count(type);
    g_autofree LLVMValueRef *elements = g_new(LLVMValueRef, lanes);
    for (int lane = 0; lane < lanes; lane++)
        elements[lane] = scalar;
    return LLVMConstVector(elements, lanes);
}

LLVMTypeRef type_with_element(LLVMTypeRef type, LLVMTypeRef element)
{
    return ir_is_vector(type) ? LLVMVectorType(element, ir_element_count(type)) : element;
}

static bool is_unused(LLVMValueRef value)
{
    return LLVMIsAInstruction(value) && !LLVMGetFirstUse(value) && !shim_has_side_effects(value) &&
           !ir_is(value, LLVMPHI);
}

void erase_unused(LLVMValueRef value, Forget *forget, void *context)
{
    ValueArray unused = {0};
    if (is_unused(value))
        ARRAY_PUSH(&unused, value);
    while (unused.count > 0) {
        LLVMValueRef instruction = ARRAY_POP(&unused);
        for (int index = 0; index < LLVMGetNumOperands(instruction); index++) {
            LLVMValueRef operand = LLVMGetOperand(instruction, index);
            if (!LLVMIsAInstruction(operand))
                continue;
            LLVMSetOperand(instruction, index, LLVMGetPoison(LLVMTypeOf(operand)));
            if (is_unused(operand))
                ARRAY_PUSH(&unused, operand);
        }
        if (forget)
            forget(context, instruction);
        LLVMInstructionEraseFromParent(instruction);
    }
    ARRAY_FREE(&unused);
}
