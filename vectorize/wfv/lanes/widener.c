#include "vectorize/wfv/lanes/widener.h"

#include "vectorize/wfv/analysis/operands.h"

#include <stdarg.h>

bool wide_is_vector(LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind != LLVMStructTypeKind && kind != LLVMArrayTypeKind && kind != LLVMVectorTypeKind;
}

static int part_count(LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind)
        return (int)LLVMCountStructElementTypes(type);
    return ir_is_vector(type) ? ir_element_count(type) : (int)LLVMGetArrayLength2(type);
}

static LLVMTypeRef part_type(LLVMTypeRef type, int part)
{
    return LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMStructGetTypeAtIndex(type, part)
                                                       : LLVMGetElementType(type);
}

static LLVMValueRef get_part(LLVMBuilderRef builder, LLVMValueRef whole, int part)
{
    return ir_is_vector(LLVMTypeOf(whole))
               ? LLVMBuildExtractElement(builder, whole, ir_i32(builder, part), "")
               : LLVMBuildExtractValue(builder, whole, part, "");
}

static LLVMValueRef set_part(LLVMBuilderRef builder, LLVMValueRef whole, LLVMValueRef value,
                             int part)
{
    return ir_is_vector(LLVMTypeOf(whole))
               ? LLVMBuildInsertElement(builder, whole, value, ir_i32(builder, part), "")
               : LLVMBuildInsertValue(builder, whole, value, part, "");
}

LLVMTypeRef wide_type(LLVMTypeRef type, int width)
{
    if (wide_is_vector(type))
        return LLVMVectorType(type, width);
    int count = part_count(type);
    if (LLVMGetTypeKind(type) != LLVMStructTypeKind)
        return LLVMArrayType2(wide_type(LLVMGetElementType(type), width), count);
    g_autofree LLVMTypeRef *parts = g_new(LLVMTypeRef, count + 1);
    for (int part = 0; part < count; part++)
        parts[part] = wide_type(part_type(type, part), width);
    return LLVMStructTypeInContext(LLVMGetTypeContext(type), parts, count, false);
}

LLVMValueRef wide_extract(LLVMBuilderRef builder, LLVMValueRef wide, LLVMTypeRef type, int lane)
{
    if (wide_is_vector(type))
        return get_part(builder, wide, lane);
    LLVMValueRef whole = LLVMGetPoison(type);
    for (int part = 0; part < part_count(type); part++) {
        LLVMValueRef value =
            wide_extract(builder, get_part(builder, wide, part), part_type(type, part), lane);
        whole = set_part(builder, whole, value, part);
    }
    return whole;
}

LLVMValueRef wide_insert(LLVMBuilderRef builder, LLVMValueRef wide, LLVMValueRef scalar, int lane)
{
    if (wide_is_vector(LLVMTypeOf(scalar)))
        return set_part(builder, wide, scalar, lane);
    for (int part = 0; part < part_count(LLVMTypeOf(scalar)); part++) {
        LLVMValueRef old = get_part(builder, wide, part);
        wide = set_part(builder, wide,
                        wide_insert(builder, old, get_part(builder, scalar, part), lane), part);
    }
    return wide;
}

LLVMValueRef wide_shuffle_by_indices(LLVMBuilderRef builder, LLVMValueRef vector,
                                     LLVMValueRef indices)
{
    LLVMValueRef result = LLVMGetPoison(LLVMTypeOf(vector));
    for (int lane = 0; lane < ir_element_count(LLVMTypeOf(vector)); lane++) {
        LLVMValueRef index = LLVMBuildExtractElement(builder, indices, ir_i32(builder, lane), "");
        result =
            wide_insert(builder, result, LLVMBuildExtractElement(builder, vector, index, ""), lane);
    }
    return result;
}

LLVMValueRef widened_select(LLVMBuilderRef builder, LLVMValueRef condition, LLVMValueRef if_true,
                            LLVMValueRef if_false)
{
    LLVMTypeRef type = LLVMTypeOf(if_true);
    if (ir_is_vector(type) || !ir_is_vector(LLVMTypeOf(condition)))
        return LLVMBuildSelect(builder, condition, if_true, if_false, "");
    LLVMValueRef whole = LLVMGetPoison(type);
    for (int part = 0; part < part_count(type); part++) {
        LLVMValueRef first = get_part(builder, if_true, part);
        LLVMValueRef second = get_part(builder, if_false, part);
        whole = set_part(builder, whole, widened_select(builder, condition, first, second), part);
    }
    return whole;
}

LLVMValueRef widened_constant(LLVMTypeRef element, const int32_t *lanes, int width)
{
    LLVMValueRef constants[WFV_MAX_WIDTH];
    for (int lane = 0; lane < width; lane++)
        constants[lane] = ir_constant(element, lanes[lane]);
    return LLVMConstVector(constants, width);
}

LLVMValueRef wide_reinterpret(LLVMBuilderRef builder, LLVMValueRef vector, LLVMTypeRef element)
{
    LLVMTypeRef from = LLVMTypeOf(vector);
    LLVMTypeRef to = LLVMVectorType(element, ir_element_count(from));
    if (from == to)
        return vector;
    if (LLVMGetTypeKind(ir_element_type(from)) == LLVMPointerTypeKind)
        return LLVMBuildPtrToInt(builder, vector, to, "");
    return LLVMGetTypeKind(element) == LLVMPointerTypeKind
               ? LLVMBuildIntToPtr(builder, vector, to, "")
               : LLVMBuildBitCast(builder, vector, to, "");
}

static LLVMValueRef wide_splat(LLVMBuilderRef builder, LLVMValueRef scalar, int width)
{
    LLVMTypeRef type = LLVMTypeOf(scalar);
    if (wide_is_vector(type))
        return ir_build_splat(builder, scalar, width);
    LLVMValueRef whole = LLVMGetPoison(wide_type(type, width));
    for (int part = 0; part < part_count(type); part++)
        whole = set_part(builder, whole,
                         wide_splat(builder, get_part(builder, scalar, part), width), part);
    return whole;
}

void widener_define(Widener *widener, LLVMValueRef value, LLVMValueRef widened)
{
    widener->values[analysis_number(widener->analysis, value)] = widened;
    if (LLVMIsAInstruction(widened) && !*ir_name(widened))
        ir_set_name(widened, ir_name(value));
}

LLVMValueRef widener_base(const Widener *widener, LLVMValueRef value)
{
    int number = analysis_number(widener->analysis, value);
    return number >= 0 ? widener->values[number] : value;
}

static bool is_pointer(LLVMValueRef value)
{
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMPointerTypeKind;
}

static LLVMValueRef add_offset(LLVMBuilderRef builder, LLVMValueRef base, LLVMValueRef offset)
{
    if (is_pointer(base))
        return ir_build_byte_offset(builder, base, offset);
    if (ir_is_vector(LLVMTypeOf(offset)))
        base = ir_build_splat(builder, base, ir_element_count(LLVMTypeOf(offset)));
    return LLVMBuildAdd(builder, base, offset, "");
}

static LLVMTypeRef offset_type(const Widener *widener, LLVMValueRef value)
{
    return is_pointer(value) ? ir_builder_int_type(widener->builder, POINTER_BITS)
                             : LLVMTypeOf(value);
}

LLVMValueRef widener_wide(const Widener *widener, LLVMValueRef value)
{
    LLVMValueRef base = widener_base(widener, value);
    Shape shape = analysis_shape(widener->analysis, value);
    if (shape.kind == SHAPE_VARYING)
        return base;
    if (shape.kind == SHAPE_UNIFORM)
        return wide_splat(widener->builder, base, widener->width);
    // The lanes of `id + 1` come from those of `id`, which saves the scalar addition.
    if (operation_of(value) == LLVMAdd && LLVMIsAConstantInt(LLVMGetOperand(value, 1)) &&
        LLVMIsAArgument(LLVMGetOperand(value, 0))) {
        LLVMValueRef lanes = widener_wide(widener, LLVMGetOperand(value, 0));
        return LLVMBuildAdd(widener->builder, lanes,
                            widener_wide(widener, LLVMGetOperand(value, 1)), "");
    }
    return add_offset(widener->builder, base,
                      widened_constant(offset_type(widener, value), shape.offsets, widener->width));
}

LLVMValueRef widener_lane(const Widener *widener, LLVMValueRef value, int lane)
{
    LLVMValueRef base = widener_base(widener, value);
    Shape shape = analysis_shape(widener->analysis, value);
    if (shape.kind == SHAPE_VARYING)
        return wide_extract(widener->builder, base, LLVMTypeOf(value), lane);
    if (shape.offsets[lane] == 0)
        return base;
    return add_offset(widener->builder, base,
                      ir_constant(offset_type(widener, value), shape.offsets[lane]));
}

LLVMValueRef widener_operand(const Widener *widener, LLVMValueRef value)
{
    return analysis_is_uniform(widener->analysis, value) ? widener_base(widener, value)
                                                         : widener_wide(widener, value);
}

LLVMValueRef widener_mask(const Widener *widener)
{
    LLVMTypeRef type = LLVMVectorType(ir_builder_int_type(widener->builder, 1), widener->width);
    return widener->mask ? widener->mask : LLVMConstAllOnes(type);
}

LLVMValueRef widener_any(const Widener *widener, LLVMValueRef mask)
{
    LLVMTypeRef type = ir_builder_int_type(widener->builder, widener->width);
    LLVMValueRef bits = LLVMBuildBitCast(widener->builder, mask, type, "");
    return LLVMBuildICmp(widener->builder, LLVMIntNE, bits, LLVMConstNull(type), "any");
}

LLVMValueRef widener_any_lane(const Widener *widener)
{
    return widener->has_lanes ? NULL : widener_any(widener, widener->mask);
}

LLVMValueRef widener_lane_active(const Widener *widener, int lane)
{
    return widener->mask ? get_part(widener->builder, widener->mask, lane) : NULL;
}

LLVMValueRef widener_restrict(const Widener *widener, LLVMValueRef condition)
{
    if (!widener->mask)
        return condition;
    return LLVMBuildSelect(widener->builder, widener->mask, condition,
                           LLVMConstNull(LLVMTypeOf(condition)), "mask");
}

LLVMBasicBlockRef widener_new_block(const Widener *widener, const char *name)
{
    LLVMBasicBlockRef block = ir_append_block(widener->function, name);
    LLVMMoveBasicBlockAfter(block, LLVMGetInsertBlock(widener->builder));
    return block;
}

void widener_remark(const Widener *widener, LLVMValueRef instruction, const char *format, ...)
{
    Location where = ir_location(instruction);
    if (!widener->remarks || where.line == 0)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    remarks_add(widener->remarks, widener->analysis->request->kernel, where, "%s", text);
}
