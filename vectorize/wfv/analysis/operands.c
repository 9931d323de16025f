#include "vectorize/wfv/analysis/operands.h"

#include "target/ir/markers.h"

#include <glib.h>

AddressStepArray address_steps(LLVMTargetDataRef layout, LLVMValueRef gep)
{
    AddressStepArray steps = {0};
    LLVMTypeRef type = LLVMGetGEPSourceElementType(gep);
    for (int i = 1; i < LLVMGetNumOperands(gep); i++) {
        LLVMValueRef index = LLVMGetOperand(gep, i);
        int64_t constant = 0;
        bool is_constant = ir_constant_value(index, &constant);
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            ARRAY_PUSH(&steps, (AddressStep){
                                   .bytes = (int64_t)LLVMOffsetOfElement(layout, type, constant)});
            type = LLVMStructGetTypeAtIndex(type, constant);
            continue;
        }
        if (i > 1)
            type = LLVMGetElementType(type);
        uint64_t size = LLVMABISizeOfType(layout, type);
        if (is_constant)
            ARRAY_PUSH(&steps, (AddressStep){.bytes = (int32_t)(size * (uint64_t)constant)});
        else
            ARRAY_PUSH(&steps, (AddressStep){index, (int64_t)size});
    }
    return steps;
}

LLVMOpcode operation_of(LLVMValueRef value)
{
    if (LLVMIsAConstantExpr(value))
        return LLVMGetConstOpcode(value);
    if (!LLVMIsAInstruction(value))
        return LLVMUserOp1;
    LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
    return opcode == LLVMOr && LLVMGetIsDisjoint(value) ? LLVMAdd : opcode;
}

bool is_division(LLVMValueRef value)
{
    LLVMOpcode opcode = operation_of(value);
    return opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem || opcode == LLVMSRem;
}

bool is_min_or_max(LLVMValueRef value)
{
    return ir_calls_intrinsic(value, "llvm.smin") || ir_calls_intrinsic(value, "llvm.smax") ||
           ir_calls_intrinsic(value, "llvm.umin") || ir_calls_intrinsic(value, "llvm.umax");
}

bool is_plain_access(LLVMValueRef value)
{
    return (ir_is(value, LLVMLoad) || ir_is(value, LLVMStore)) && !LLVMGetVolatile(value) &&
           LLVMGetOrdering(value) == LLVMAtomicOrderingNotAtomic;
}

LLVMValueRef access_pointer(LLVMValueRef access)
{
    return LLVMGetOperand(access, ir_is(access, LLVMStore) ? 1 : 0);
}

LLVMTypeRef access_type(LLVMValueRef access)
{
    return LLVMTypeOf(ir_is(access, LLVMStore) ? LLVMGetOperand(access, 0) : access);
}

int access_bytes(LLVMTargetDataRef layout, LLVMValueRef access)
{
    return (int)LLVMStoreSizeOfType(layout, access_type(access));
}

int64_t private_array_bytes(LLVMTargetDataRef layout, LLVMValueRef alloca)
{
    uint64_t alignment = LLVMGetAlignment(alloca);
    uint64_t size = LLVMABISizeOfType(layout, LLVMGetAllocatedType(alloca)) *
                    LLVMConstIntGetZExtValue(LLVMGetOperand(alloca, 0));
    return (int64_t)((size + alignment - 1) / alignment * alignment);
}

int private_array_stride(LLVMTargetDataRef layout, LLVMValueRef alloca)
{
    ValueArray fields =
        ir_node_operands(ir_context(alloca), ir_metadata(alloca, ELEMENT_BYTES_METADATA));
    int64_t stride = fields.count > 0 ? LLVMConstIntGetSExtValue(fields.items[0])
                                      : private_array_bytes(layout, alloca);
    ARRAY_FREE(&fields);
    return (int)stride;
}
