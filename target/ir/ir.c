#include "target/ir/ir.h"

#include "target/ir/pointer_map.h"

#include <glib.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

static LLVMValueRef first_from(LLVMBasicBlockRef block)
{
    while (block && !LLVMGetFirstInstruction(block))
        block = LLVMGetNextBasicBlock(block);
    return block ? LLVMGetFirstInstruction(block) : NULL;
}

LLVMValueRef ir_first_in_function(LLVMValueRef function)
{
    return first_from(LLVMGetFirstBasicBlock(function));
}

LLVMValueRef ir_next_in_function(LLVMValueRef instruction)
{
    LLVMValueRef next = LLVMGetNextInstruction(instruction);
    return next ? next : first_from(LLVMGetNextBasicBlock(LLVMGetInstructionParent(instruction)));
}

LLVMValueRef ir_first_phi(LLVMBasicBlockRef block)
{
    return LLVMIsAPHINode(LLVMGetFirstInstruction(block));
}

LLVMValueRef ir_next_phi(LLVMValueRef phi)
{
    return LLVMIsAPHINode(LLVMGetNextInstruction(phi));
}

LLVMValueRef ir_first_non_phi(LLVMBasicBlockRef block)
{
    FOR_EACH_INSTRUCTION (instruction, block)
        if (!LLVMIsAPHINode(instruction))
            return instruction;
    return NULL;
}

int ir_successor_count(LLVMBasicBlockRef block)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    return terminator ? (int)LLVMGetNumSuccessors(terminator) : 0;
}

LLVMBasicBlockRef ir_successor(LLVMBasicBlockRef block, int index)
{
    return LLVMGetSuccessor(LLVMGetBasicBlockTerminator(block), index);
}

BlockArray ir_predecessors(LLVMBasicBlockRef block)
{
    BlockArray predecessors = {0};
    FOR_EACH_USE (use, LLVMBasicBlockAsValue(block))
        if (LLVMIsAInstruction(LLVMGetUser(use)))
            ARRAY_PUSH(&predecessors, LLVMGetInstructionParent(LLVMGetUser(use)));
    return predecessors;
}

BlockArray ir_reverse_post_order(LLVMValueRef function)
{
    typedef struct Visit {
        LLVMBasicBlockRef block;
        int successors_left;
    } Visit;
    ARRAY(Visit) path = {0};
    BlockArray order = {0};
    PointerSet seen = {0};
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(function);
    pointer_set_add(&seen, entry);
    ARRAY_PUSH(&path, (Visit){entry, ir_successor_count(entry)});
    while (path.count > 0) {
        Visit *visit = &path.items[path.count - 1];
        if (visit->successors_left == 0) {
            ARRAY_PUSH(&order, ARRAY_POP(&path).block);
            continue;
        }
        LLVMBasicBlockRef next = ir_successor(visit->block, --visit->successors_left);
        if (pointer_set_add(&seen, next))
            ARRAY_PUSH(&path, (Visit){next, ir_successor_count(next)});
    }
    for (int low = 0, high = order.count - 1; low < high; low++, high--) {
        LLVMBasicBlockRef swapped = order.items[low];
        order.items[low] = order.items[high];
        order.items[high] = swapped;
    }
    pointer_set_free(&seen);
    ARRAY_FREE(&path);
    return order;
}

LLVMBasicBlockRef ir_append_block(LLVMValueRef function, const char *name)
{
    return LLVMAppendBasicBlockInContext(ir_context(function), function, name);
}

LLVMContextRef ir_context(LLVMValueRef value)
{
    return LLVMGetTypeContext(LLVMTypeOf(value));
}

LLVMValueRef ir_function_of(LLVMValueRef instruction)
{
    return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

LLVMModuleRef ir_builder_module(LLVMBuilderRef builder)
{
    return LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder)));
}

LLVMTypeRef ir_builder_int_type(LLVMBuilderRef builder, unsigned bits)
{
    return LLVMIntTypeInContext(LLVMGetBuilderContext(builder), bits);
}

const char *ir_name(LLVMValueRef value)
{
    size_t length;
    const char *name = LLVMGetValueName2(value, &length);
    return length > 0 ? name : "";
}

void ir_set_name(LLVMValueRef value, const char *name)
{
    LLVMSetValueName2(value, name, strlen(name));
}

bool ir_is(LLVMValueRef value, LLVMOpcode opcode)
{
    return LLVMIsAInstruction(value) && LLVMGetInstructionOpcode(value) == opcode;
}

bool ir_is_vector(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind;
}

LLVMTypeRef ir_element_type(LLVMTypeRef type)
{
    return ir_is_vector(type) ? LLVMGetElementType(type) : type;
}

int ir_element_count(LLVMTypeRef type)
{
    return ir_is_vector(type) ? (int)LLVMGetVectorSize(type) : 1;
}

int ir_instruction_count(LLVMValueRef function)
{
    int count = 0;
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function)
        count++;
    return count;
}

bool ir_split_condition(LLVMValueRef condition, bool value, LLVMValueRef parts[2])
{
    if (!ir_is(condition, value ? LLVMAnd : LLVMOr) && !ir_is(condition, LLVMSelect))
        return false;
    parts[0] = LLVMGetOperand(condition, 0);
    parts[1] = LLVMGetOperand(condition, ir_is(condition, LLVMSelect) && !value ? 2 : 1);
    return !ir_is(condition, LLVMSelect) ||
           LLVMGetOperand(condition, value ? 2 : 1) == ir_constant(LLVMTypeOf(condition), !value);
}

bool ir_is_hint(LLVMValueRef value)
{
    static const char *const hints[] = {"llvm.assume", "llvm.lifetime.start", "llvm.lifetime.end",
                                        "llvm.experimental.noalias.scope.decl", "llvm.prefetch"};
    for (size_t i = 0; i < G_N_ELEMENTS(hints); i++)
        if (ir_calls_intrinsic(value, hints[i]))
            return true;
    return false;
}

LLVMValueRef ir_only_user(LLVMValueRef value)
{
    LLVMUseRef use = LLVMGetFirstUse(value);
    return use && !LLVMGetNextUse(use) ? LLVMGetUser(use) : NULL;
}

LLVMValueRef ir_incoming_from(LLVMValueRef phi, LLVMBasicBlockRef block)
{
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++)
        if (LLVMGetIncomingBlock(phi, i) == block)
            return LLVMGetIncomingValue(phi, i);
    return NULL;
}

ValueArray ir_users(LLVMValueRef value)
{
    ValueArray users = {0};
    FOR_EACH_USE (use, value)
        ARRAY_PUSH(&users, LLVMGetUser(use));
    return users;
}

void ir_replace(LLVMValueRef instruction, LLVMValueRef replacement)
{
    LLVMReplaceAllUsesWith(instruction, replacement);
    LLVMInstructionEraseFromParent(instruction);
}

LLVMValueRef ir_constant(LLVMTypeRef type, int64_t value)
{
    LLVMTypeRef element = ir_element_type(type);
    unsigned bits = LLVMGetIntTypeWidth(element);
    uint64_t kept = bits < 64 ? (uint64_t)value & ((UINT64_C(1) << bits) - 1) : (uint64_t)value;
    LLVMValueRef scalar = LLVMConstInt(element, kept, bits > 64);
    if (!ir_is_vector(type))
        return scalar;
    int count = ir_element_count(type);
    g_autofree LLVMValueRef *lanes = g_new(LLVMValueRef, count);
    for (int lane = 0; lane < count; lane++)
        lanes[lane] = scalar;
    return LLVMConstVector(lanes, count);
}

LLVMValueRef ir_i32(LLVMBuilderRef builder, int64_t value)
{
    return ir_constant(ir_builder_int_type(builder, 32), value);
}

bool ir_constant_value(LLVMValueRef value, int64_t *result)
{
    if (!LLVMIsAConstant(value))
        return false;
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMValueRef scalar = ir_is_vector(type) ? LLVMGetAggregateElement(value, 0) : value;
    for (int lane = 1; lane < ir_element_count(type); lane++)
        if (LLVMGetAggregateElement(value, lane) != scalar)
            return false;
    if (!LLVMIsAConstantInt(scalar) || LLVMGetIntTypeWidth(LLVMTypeOf(scalar)) > 64)
        return false;
    *result = LLVMConstIntGetSExtValue(scalar);
    return true;
}

LLVMValueRef ir_callee(LLVMValueRef value)
{
    return LLVMIsACallInst(value) ? LLVMIsAFunction(LLVMGetCalledValue(value)) : NULL;
}

bool ir_calls(LLVMValueRef value, const char *name)
{
    LLVMValueRef callee = ir_callee(value);
    return callee && strcmp(ir_name(callee), name) == 0;
}

bool ir_names_intrinsic(const char *full_name, const char *name)
{
    const size_t length = strlen(name);
    return strncmp(full_name, name, length) == 0 &&
           (full_name[length] == '\0' || full_name[length] == '.');
}

bool ir_calls_intrinsic(LLVMValueRef value, const char *name)
{
    LLVMValueRef callee = ir_callee(value);
    unsigned id = callee ? LLVMGetIntrinsicID(callee) : 0;
    return id != 0 && id == LLVMLookupIntrinsicID(name, strlen(name));
}

LLVMValueRef ir_build_call(LLVMBuilderRef builder, LLVMValueRef function, LLVMValueRef *arguments,
                           int count)
{
    LLVMValueRef call =
        LLVMBuildCall2(builder, LLVMGlobalGetValueType(function), function, arguments, count, "");
    LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(function));
    return call;
}

LLVMValueRef ir_build_intrinsic(LLVMBuilderRef builder, const char *name, LLVMTypeRef *overloads,
                                int overload_count, LLVMValueRef *arguments, int count)
{
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    g_assert(id != 0);
    LLVMValueRef function =
        LLVMGetIntrinsicDeclaration(ir_builder_module(builder), id, overloads, overload_count);
    return ir_build_call(builder, function, arguments, count);
}

LLVMValueRef ir_build_binary_intrinsic(LLVMBuilderRef builder, const char *name, LLVMValueRef left,
                                       LLVMValueRef right)
{
    LLVMTypeRef type = LLVMTypeOf(left);
    return ir_build_intrinsic(builder, name, &type, 1, (LLVMValueRef[]){left, right}, 2);
}

LLVMValueRef ir_build_splat(LLVMBuilderRef builder, LLVMValueRef scalar, int count)
{
    LLVMValueRef poison = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(scalar), count));
    LLVMValueRef first = LLVMBuildInsertElement(builder, poison, scalar, ir_i32(builder, 0), "");
    LLVMValueRef zeros = LLVMConstNull(LLVMVectorType(ir_builder_int_type(builder, 32), count));
    return LLVMBuildShuffleVector(builder, first, poison, zeros, "");
}

LLVMValueRef ir_build_byte_offset(LLVMBuilderRef builder, LLVMValueRef pointer, LLVMValueRef offset)
{
    return LLVMBuildGEP2(builder, ir_builder_int_type(builder, 8), pointer, &offset, 1, "");
}

void ir_add_incoming(LLVMValueRef phi, LLVMValueRef value, LLVMBasicBlockRef from)
{
    LLVMAddIncoming(phi, &value, &from, 1);
}

static unsigned attribute_kind(const char *name)
{
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    g_assert(kind != 0);
    return kind;
}

void ir_add_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name)
{
    LLVMAddAttributeAtIndex(function, index,
                            LLVMCreateEnumAttribute(ir_context(function), attribute_kind(name), 0));
}

void ir_mark_function(LLVMValueRef function, const char *mark)
{
    LLVMAddAttributeAtIndex(
        function, LLVMAttributeFunctionIndex,
        LLVMCreateStringAttribute(ir_context(function), mark, strlen(mark), "", 0));
}

void ir_remove_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name)
{
    LLVMRemoveEnumAttributeAtIndex(function, index, attribute_kind(name));
}

LLVMAttributeRef ir_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name)
{
    return LLVMGetEnumAttributeAtIndex(function, index, attribute_kind(name));
}

unsigned ir_operand_alignment(LLVMValueRef call, int operand)
{
    LLVMAttributeRef given =
        LLVMGetCallSiteEnumAttribute(call, 1 + operand, attribute_kind("align"));
    // LLVM allows 2^32, which would wrap around to 0.
    return given ? (unsigned)MIN(LLVMGetEnumAttributeValue(given), 1u << 31) : 1;
}

static unsigned metadata_kind(LLVMValueRef value, const char *kind)
{
    return LLVMGetMDKindIDInContext(ir_context(value), kind, strlen(kind));
}

LLVMMetadataRef ir_metadata(LLVMValueRef instruction, const char *kind)
{
    LLVMValueRef node = LLVMGetMetadata(instruction, metadata_kind(instruction, kind));
    return node ? LLVMValueAsMetadata(node) : NULL;
}

void ir_set_metadata(LLVMValueRef instruction, const char *kind, LLVMMetadataRef node)
{
    LLVMSetMetadata(instruction, metadata_kind(instruction, kind),
                    node ? LLVMMetadataAsValue(ir_context(instruction), node) : NULL);
}

LLVMMetadataRef ir_property(LLVMContextRef context, const char *name, LLVMMetadataRef value)
{
    LLVMMetadataRef fields[] = {LLVMMDStringInContext2(context, name, strlen(name)), value};
    return LLVMMDNodeInContext2(context, fields, value ? 2 : 1);
}

Location ir_location(LLVMValueRef instruction)
{
    unsigned length = 0;
    const char *file = LLVMGetDebugLocFilename(instruction, &length);
    return (Location){length > 0 ? file : NULL, (int)LLVMGetDebugLocLine(instruction)};
}

ValueArray ir_node_operands(LLVMContextRef context, LLVMMetadataRef node)
{
    ValueArray operands = {0};
    if (!node)
        return operands;
    LLVMValueRef wrapped = LLVMMetadataAsValue(context, node);
    for (unsigned i = 0; i < LLVMGetMDNodeNumOperands(wrapped); i++)
        ARRAY_PUSH(&operands, NULL);
    LLVMGetMDNodeOperands(wrapped, operands.items);
    return operands;
}

ValueArray ir_parameters(LLVMValueRef function)
{
    ValueArray parameters = {0};
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        ARRAY_PUSH(&parameters, LLVMGetParam(function, i));
    return parameters;
}

LLVMBuilderRef ir_builder_before(LLVMValueRef instruction)
{
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(ir_context(instruction));
    LLVMPositionBuilderBefore(builder, instruction);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(instruction));
    return builder;
}
