#include "vectorize/wfv/prepare/split.h"

#include "target/ir/access_metadata.h"
#include "target/shim/shim.h"
#include "vectorize/wfv/analysis/operands.h"

#include <glib.h>

enum { WORD_BYTES = 4, MAX_UNROLLED_PIECES = 32 };

static LLVMBuilderRef builder_before(LLVMValueRef instruction)
{
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(ir_context(instruction));
    LLVMPositionBuilderBefore(builder, instruction);
    return builder;
}

static void finish(LLVMBuilderRef builder, LLVMValueRef instruction, LLVMValueRef replacement)
{
    if (replacement)
        LLVMReplaceAllUsesWith(instruction, replacement);
    LLVMInstructionEraseFromParent(instruction);
    LLVMDisposeBuilder(builder);
}

static bool is_pointer(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMPointerTypeKind;
}

static LLVMValueRef to_bits(LLVMBuilderRef builder, LLVMTargetDataRef layout, LLVMValueRef value)
{
    LLVMTypeRef type =
        ir_builder_int_type(builder, LLVMSizeOfTypeInBits(layout, LLVMTypeOf(value)));
    return is_pointer(LLVMTypeOf(value)) ? LLVMBuildPtrToInt(builder, value, type, "")
                                         : LLVMBuildBitCast(builder, value, type, "");
}

static LLVMValueRef from_bits(LLVMBuilderRef builder, LLVMValueRef bits, LLVMTypeRef type)
{
    return is_pointer(type) ? LLVMBuildIntToPtr(builder, bits, type, "")
                            : LLVMBuildBitCast(builder, bits, type, "");
}

static LLVMValueRef get_piece(LLVMBuilderRef builder, LLVMValueRef whole, int bits, int index)
{
    if (index > 0)
        whole = LLVMBuildLShr(builder, whole, ir_constant(LLVMTypeOf(whole), index * bits), "");
    return LLVMBuildIntCast2(builder, whole, ir_builder_int_type(builder, bits), false, "");
}

// `whole` is zero where the piece goes.
static LLVMValueRef add_piece(LLVMBuilderRef builder, LLVMValueRef whole, LLVMValueRef piece,
                              int index)
{
    LLVMTypeRef type = LLVMTypeOf(whole);
    int shift = index * (int)LLVMGetIntTypeWidth(LLVMTypeOf(piece));
    piece = LLVMBuildIntCast2(builder, piece, type, false, "");
    if (index == 0)
        return piece;
    return LLVMBuildOr(builder, whole, LLVMBuildShl(builder, piece, ir_constant(type, shift), ""),
                       "");
}

// Loads if `value` is NULL.
static LLVMValueRef access_like(LLVMBuilderRef builder, LLVMValueRef model, LLVMValueRef pointer,
                                LLVMTypeRef type, LLVMValueRef value)
{
    LLVMValueRef access = value ? LLVMBuildStore(builder, value, pointer)
                                : LLVMBuildLoad2(builder, type, pointer, "");
    LLVMSetAlignment(access, LLVMGetIntTypeWidth(type) / 8);
    copy_access_metadata(model, access);
    return access;
}

void split_access(LLVMTargetDataRef layout, LLVMValueRef access, int bytes)
{
    LLVMBuilderRef builder = builder_before(access);
    int total = access_bytes(layout, access);
    bool is_store = ir_is(access, LLVMStore);
    LLVMTypeRef type = ir_builder_int_type(builder, 8 * bytes);
    LLVMValueRef whole = is_store ? to_bits(builder, layout, LLVMGetOperand(access, 0))
                                  : LLVMConstNull(ir_builder_int_type(builder, 8 * total));
    for (int i = 0; i < total / bytes; i++) {
        LLVMValueRef pointer =
            ir_build_byte_offset(builder, access_pointer(access), ir_i32(builder, i * bytes));
        if (is_store)
            access_like(builder, access, pointer, type, get_piece(builder, whole, 8 * bytes, i));
        else
            whole = add_piece(builder, whole, access_like(builder, access, pointer, type, NULL), i);
    }
    finish(builder, access, is_store ? NULL : from_bits(builder, whole, LLVMTypeOf(access)));
}

bool split_vector_bitcast(LLVMTargetDataRef layout, LLVMValueRef instruction)
{
    if (!ir_is(instruction, LLVMBitCast))
        return false;
    LLVMValueRef source = LLVMGetOperand(instruction, 0);
    LLVMTypeRef type = LLVMTypeOf(instruction);
    if (ir_is_vector(type) == ir_is_vector(LLVMTypeOf(source)))
        return false;
    LLVMBuilderRef builder = builder_before(instruction);
    LLVMValueRef result;
    if (ir_is_vector(type)) {
        LLVMTypeRef element = ir_element_type(type);
        LLVMValueRef whole = to_bits(builder, layout, source);
        result = LLVMGetPoison(type);
        for (int i = 0; i < ir_element_count(type); i++) {
            LLVMValueRef piece =
                get_piece(builder, whole, (int)LLVMSizeOfTypeInBits(layout, element), i);
            result = LLVMBuildInsertElement(builder, result, from_bits(builder, piece, element),
                                            ir_i32(builder, i), "");
        }
    } else {
        result = LLVMConstNull(ir_builder_int_type(builder, LLVMSizeOfTypeInBits(layout, type)));
        for (int i = 0; i < ir_element_count(LLVMTypeOf(source)); i++) {
            LLVMValueRef element = LLVMBuildExtractElement(builder, source, ir_i32(builder, i), "");
            // A lane that was never set must not spoil the others.
            element = LLVMBuildFreeze(builder, element, "");
            result = add_piece(builder, result, to_bits(builder, layout, element), i);
        }
        result = from_bits(builder, result, type);
    }
    finish(builder, instruction, result);
    return true;
}

bool is_short_vector_access(LLVMTargetDataRef layout, LLVMValueRef instruction)
{
    if (!is_plain_access(instruction) || !ir_is_vector(access_type(instruction)))
        return false;
    int bits = (int)LLVMSizeOfTypeInBits(layout, access_type(instruction));
    return (bits == 16 || bits % 32 == 0) &&
           LLVMSizeOfTypeInBits(layout, ir_element_type(access_type(instruction))) < 32 &&
           (int)LLVMGetAlignment(instruction) >= MIN(bits / 8, WORD_BYTES);
}

bool pack_short_vector_access(LLVMTargetDataRef layout, LLVMValueRef instruction)
{
    if (!is_short_vector_access(layout, instruction) ||
        access_bytes(layout, instruction) > WORD_BYTES)
        return false;
    LLVMBuilderRef builder = builder_before(instruction);
    LLVMTypeRef type = ir_builder_int_type(builder, 8 * access_bytes(layout, instruction));
    bool is_store = ir_is(instruction, LLVMStore);
    LLVMValueRef value = is_store ? to_bits(builder, layout, LLVMGetOperand(instruction, 0)) : NULL;
    value = access_like(builder, instruction, access_pointer(instruction), type, value);
    finish(builder, instruction,
           is_store ? NULL : from_bits(builder, value, LLVMTypeOf(instruction)));
    return true;
}

// No more than the pointer's alignment, nor than the elements of a private array.
static int piece_limit(LLVMTargetDataRef layout, LLVMValueRef call, int operand)
{
    int limit = (int)MIN(ir_operand_alignment(call, operand), WORD_BYTES);
    LLVMValueRef object = shim_underlying_object(LLVMGetOperand(call, operand));
    if (!LLVMIsAAllocaInst(object))
        return limit;
    LLVMTypeRef type = LLVMGetAllocatedType(object);
    while (LLVMGetTypeKind(type) == LLVMArrayTypeKind || ir_is_vector(type))
        type = LLVMGetElementType(type);
    return MIN(limit, (int)LLVMABIAlignmentOfType(layout, type));
}

static void move_piece(LLVMBuilderRef builder, LLVMValueRef call, LLVMTypeRef type,
                       LLVMValueRef index)
{
    LLVMValueRef source = LLVMGetOperand(call, 1);
    LLVMValueRef value;
    if (LLVMIsAMemSetInst(call))
        value = LLVMBuildMul(builder, LLVMBuildIntCast2(builder, source, type, false, ""),
                             ir_constant(type, 0x01010101), "");
    else
        value = access_like(builder, call, LLVMBuildGEP2(builder, type, source, &index, 1, ""),
                            type, NULL);
    LLVMValueRef target = LLVMBuildGEP2(builder, type, LLVMGetOperand(call, 0), &index, 1, "");
    access_like(builder, call, target, type, value);
}

static void move_pieces_in_loop(LLVMBuilderRef builder, LLVMValueRef call, LLVMTypeRef type,
                                int64_t count)
{
    LLVMBasicBlockRef before = LLVMGetInstructionParent(call);
    LLVMBasicBlockRef loop = shim_split_block(call, "pieces");
    LLVMBasicBlockRef after = shim_split_block(call, "pieces.done");
    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(loop));
    LLVMPositionBuilderAtEnd(builder, loop);
    LLVMValueRef index = LLVMBuildPhi(builder, ir_builder_int_type(builder, 32), "piece");
    move_piece(builder, call, type, index);
    LLVMValueRef next = LLVMBuildNUWAdd(builder, index, ir_i32(builder, 1), "");
    LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntEQ, next, ir_i32(builder, count), ""),
                    after, loop);
    ir_add_incoming(index, ir_i32(builder, 0), before);
    ir_add_incoming(index, next, loop);
}

bool split_block_operation(LLVMTargetDataRef layout, LLVMValueRef instruction)
{
    int64_t size;
    bool copies = LLVMIsAMemCpyInst(instruction) != NULL;
    if (!(copies || LLVMIsAMemSetInst(instruction)) ||
        !ir_constant_value(LLVMGetOperand(instruction, 2), &size) || size < 0 ||
        !LLVMIsNull(LLVMGetOperand(instruction, 3))) // whether it is volatile
        return false;
    int bytes = piece_limit(layout, instruction, 0);
    if (copies)
        bytes = MIN(bytes, piece_limit(layout, instruction, 1));
    while (size % bytes != 0)
        bytes /= 2;
    LLVMBuilderRef builder = builder_before(instruction);
    LLVMTypeRef type = ir_builder_int_type(builder, 8 * bytes);
    if (size / bytes > MAX_UNROLLED_PIECES)
        move_pieces_in_loop(builder, instruction, type, size / bytes);
    else
        for (int i = 0; i < size / bytes; i++)
            move_piece(builder, instruction, type, ir_i32(builder, i));
    finish(builder, instruction, NULL);
    return true;
}
