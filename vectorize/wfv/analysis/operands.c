#include "vectorize/wfv/analysis/operands.h"

#include "target/shim/shim.h"

#include <glib.h>
#include <string.h>

static const char *const access_metadata_kinds[] = {"llvm.access.group", "alias.scope", "noalias"};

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

bool is_hint(LLVMValueRef value)
{
    static const char *const hints[] = {"llvm.assume", "llvm.lifetime.start", "llvm.lifetime.end",
                                        "llvm.experimental.noalias.scope.decl", "llvm.prefetch"};
    for (size_t i = 0; i < G_N_ELEMENTS(hints); i++)
        if (ir_calls_intrinsic(value, hints[i]))
            return true;
    return false;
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

LLVMValueRef only_user(LLVMValueRef value)
{
    LLVMUseRef use = LLVMGetFirstUse(value);
    return use && !LLVMGetNextUse(use) ? LLVMGetUser(use) : NULL;
}

LLVMValueRef incoming_from(LLVMValueRef phi, LLVMBasicBlockRef block)
{
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++)
        if (LLVMGetIncomingBlock(phi, i) == block)
            return LLVMGetIncomingValue(phi, i);
    return NULL;
}

void copy_access_metadata(LLVMValueRef from, LLVMValueRef to)
{
    for (size_t i = 0; i < G_N_ELEMENTS(access_metadata_kinds); i++)
        ir_set_metadata(to, access_metadata_kinds[i], ir_metadata(from, access_metadata_kinds[i]));
}

bool same_access_metadata(LLVMValueRef left, LLVMValueRef right)
{
    for (size_t i = 0; i < G_N_ELEMENTS(access_metadata_kinds); i++)
        if (ir_metadata(left, access_metadata_kinds[i]) !=
            ir_metadata(right, access_metadata_kinds[i]))
            return false;
    return true;
}

ValueArray metadata_operands(LLVMContextRef context, LLVMMetadataRef node)
{
    ValueArray operands = {0};
    if (!node)
        return operands;
    LLVMValueRef value = LLVMMetadataAsValue(context, node);
    for (unsigned i = 0; i < LLVMGetMDNodeNumOperands(value); i++)
        ARRAY_PUSH(&operands, NULL);
    LLVMGetMDNodeOperands(value, operands.items);
    return operands;
}

// The value in !{!"name", value}, or NULL if the node is something else.
static LLVMValueRef value_if_named(LLVMValueRef property, const char *name)
{
    ValueArray fields = metadata_operands(ir_context(property), LLVMValueAsMetadata(property));
    unsigned length = 0;
    const char *own =
        fields.count == 2 && fields.items[0] ? LLVMGetMDString(fields.items[0], &length) : NULL;
    bool matches = own && length == strlen(name) && memcmp(own, name, length) == 0;
    LLVMValueRef value = matches ? fields.items[1] : NULL;
    ARRAY_FREE(&fields);
    return value;
}

LLVMValueRef loop_property_value(LLVMValueRef branch, const char *name)
{
    ValueArray properties = metadata_operands(ir_context(branch), ir_metadata(branch, "llvm.loop"));
    LLVMValueRef value = NULL;
    for (int i = 1; i < properties.count && !value; i++)
        value = value_if_named(properties.items[i], name);
    ARRAY_FREE(&properties);
    return value;
}

void loop_property_set(LLVMValueRef branch, const char *name, LLVMMetadataRef property)
{
    ValueArray old = metadata_operands(ir_context(branch), ir_metadata(branch, "llvm.loop"));
    ARRAY(LLVMMetadataRef) properties = {0};
    for (int i = 1; i < old.count; i++)
        if (!value_if_named(old.items[i], name))
            ARRAY_PUSH(&properties, LLVMValueAsMetadata(old.items[i]));
    ARRAY_PUSH(&properties, property);
    ir_set_metadata(branch, "llvm.loop",
                    shim_self_node(ir_context(branch), properties.items, properties.count));
    ARRAY_FREE(&old);
    ARRAY_FREE(&properties);
}
