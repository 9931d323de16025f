#include "vectorize/wfv/lanes/instructions.h"

#include "target/ir/markers.h"
#include "target/ir/operation_calls.h"
#include "target/shim/shim.h"
#include "vectorize/wfv/analysis/lane_queries.h"
#include "vectorize/wfv/analysis/operands.h"

enum { MAX_INTRINSIC_OPERANDS = 3 };

// The types that make up an intrinsic's full name.
typedef enum Overloads { OF_OPERAND, OF_RESULT_AND_OPERAND, OF_BOTH_OPERANDS } Overloads;

typedef struct WideIntrinsic {
    const char *name;
    int wide_operands; // any others are constants
    Overloads overloads;
} WideIntrinsic;

static const WideIntrinsic wide_intrinsics[] = {
#define WIDE(name, wide_operands, overloads) {"llvm." name, wide_operands, overloads},
#include "vectorize/wfv/lanes/wide_intrinsics.def"
#undef WIDE
};

static const WideIntrinsic *find_wide_intrinsic(LLVMValueRef call)
{
    for (size_t i = 0; ir_is(call, LLVMCall) && i < G_N_ELEMENTS(wide_intrinsics); i++)
        if (ir_calls_intrinsic(call, wide_intrinsics[i].name))
            return &wide_intrinsics[i];
    return NULL;
}

bool is_elementwise(LLVMValueRef instruction)
{
    bool known = LLVMIsABinaryOperator(instruction) || LLVMIsACastInst(instruction) ||
                 LLVMIsACmpInst(instruction) || ir_is(instruction, LLVMFNeg) ||
                 ir_is(instruction, LLVMFreeze) || ir_is(instruction, LLVMSelect) ||
                 find_wide_intrinsic(instruction) || is_operation_call(instruction);
    for (int i = 0; known && i < elementwise_operand_count(instruction); i++)
        known = wide_is_vector(LLVMTypeOf(LLVMGetOperand(instruction, i)));
    return known && !ir_is_vector(LLVMTypeOf(instruction)) &&
           (!is_division(instruction) || shim_is_safe_to_speculate(instruction));
}

int elementwise_operand_count(LLVMValueRef instruction)
{
    const WideIntrinsic *intrinsic = find_wide_intrinsic(instruction);
    return intrinsic ? intrinsic->wide_operands
                     : LLVMGetNumOperands(instruction) - is_operation_call(instruction);
}

static LLVMValueRef build_intrinsic(const Widener *widener, LLVMValueRef call,
                                    const LLVMValueRef *wide_operands)
{
    const WideIntrinsic *intrinsic = find_wide_intrinsic(call);
    LLVMValueRef arguments[MAX_INTRINSIC_OPERANDS] = {0};
    int count = (int)LLVMGetNumArgOperands(call);
    for (int i = 0; i < count; i++)
        arguments[i] = i < intrinsic->wide_operands ? wide_operands[i] : LLVMGetOperand(call, i);
    LLVMTypeRef overloads[] = {LLVMTypeOf(wide_operands[0]), LLVMTypeOf(wide_operands[0])};
    if (intrinsic->overloads == OF_RESULT_AND_OPERAND)
        overloads[0] = wide_type(LLVMTypeOf(call), widener->width);
    else if (intrinsic->overloads == OF_BOTH_OPERANDS)
        overloads[1] = LLVMTypeOf(wide_operands[1]);
    return ir_build_intrinsic(widener->builder, intrinsic->name, overloads,
                              intrinsic->overloads == OF_OPERAND ? 1 : 2, arguments, count);
}

static LLVMValueRef build_operation(const Widener *widener, LLVMValueRef instruction,
                                    const LLVMValueRef *operands)
{
    LLVMBuilderRef builder = widener->builder;
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    switch (opcode) {
    case LLVMICmp:
        return LLVMBuildICmp(builder, LLVMGetICmpPredicate(instruction), operands[0], operands[1],
                             "");
    case LLVMFCmp:
        return LLVMBuildFCmp(builder, LLVMGetFCmpPredicate(instruction), operands[0], operands[1],
                             "");
    case LLVMFNeg:
        return LLVMBuildFNeg(builder, operands[0], "");
    case LLVMFreeze:
        return LLVMBuildFreeze(builder, operands[0], "");
    case LLVMSelect:
        return widened_select(builder, operands[0], operands[1], operands[2]);
    case LLVMCall:
        return is_operation_call(instruction) ? build_operation_like(builder, instruction, operands)
                                              : build_intrinsic(widener, instruction, operands);
    default:
        if (LLVMIsACastInst(instruction))
            return LLVMBuildCast(builder, opcode, operands[0],
                                 wide_type(LLVMTypeOf(instruction), widener->width), "");
        return LLVMBuildBinOp(builder, opcode, operands[0], operands[1], "");
    }
}

// What a flag promises holds only in the lanes that run the instruction.
static void copy_flags(LLVMValueRef from, LLVMValueRef to)
{
    switch (LLVMGetInstructionOpcode(from)) {
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul:
    case LLVMShl:
        LLVMSetNSW(to, LLVMGetNSW(from));
        LLVMSetNUW(to, LLVMGetNUW(from));
        break;
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMLShr:
    case LLVMAShr:
        LLVMSetExact(to, LLVMGetExact(from));
        break;
    case LLVMOr:
        LLVMSetIsDisjoint(to, LLVMGetIsDisjoint(from));
        break;
    default:
        if (LLVMCanValueUseFastMathFlags(from) && LLVMCanValueUseFastMathFlags(to))
            LLVMSetFastMathFlags(to, LLVMGetFastMathFlags(from));
    }
}

LLVMValueRef build_elementwise(const Widener *widener, LLVMValueRef instruction,
                               const LLVMValueRef *wide_operands)
{
    LLVMValueRef result = build_operation(widener, instruction, wide_operands);
    bool is_new = result == LLVMGetLastInstruction(LLVMGetInsertBlock(widener->builder)) &&
                  result != wide_operands[0];
    if (is_new && !widener->mask)
        copy_flags(instruction, result);
    if (is_new && ir_metadata(instruction, FUSED_METADATA))
        ir_set_metadata(result, FUSED_METADATA, ir_metadata(instruction, FUSED_METADATA));
    return result;
}

static LLVMValueRef widen_elementwise(const Widener *widener, LLVMValueRef instruction)
{
    LLVMValueRef operands[MAX_INTRINSIC_OPERANDS] = {0};
    for (int i = 0; i < elementwise_operand_count(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        operands[i] = i == 0 && ir_is(instruction, LLVMSelect) ? widener_operand(widener, operand)
                                                               : widener_wide(widener, operand);
    }
    return build_elementwise(widener, instruction, operands);
}

// Inactive lanes must divide neither by zero nor the least integer by -1. A uniform divisor stays
// uniform, so that its reciprocal is still computed once.
static LLVMValueRef widen_division(const Widener *widener, LLVMValueRef division)
{
    LLVMBuilderRef builder = widener->builder;
    LLVMValueRef dividend = widener_wide(widener, LLVMGetOperand(division, 0));
    LLVMValueRef divisor = widener_operand(widener, LLVMGetOperand(division, 1));
    LLVMValueRef one = ir_constant(LLVMTypeOf(divisor), 1);
    if (ir_is_vector(LLVMTypeOf(divisor))) {
        if (widener->mask)
            divisor = LLVMBuildSelect(builder, widener->mask, divisor, one, "");
        return build_elementwise(widener, division, (LLVMValueRef[]){dividend, divisor});
    }
    if (!widener->has_lanes)
        divisor = ir_build_binary_intrinsic(builder, "llvm.umax",
                                            LLVMBuildFreeze(builder, divisor, ""), one);
    if (widener->mask && (ir_is(division, LLVMSDiv) || ir_is(division, LLVMSRem)))
        dividend = LLVMBuildSelect(builder, widener->mask, dividend,
                                   LLVMConstNull(LLVMTypeOf(dividend)), "");
    divisor = ir_build_splat(builder, divisor, widener->width);
    return build_elementwise(widener, division, (LLVMValueRef[]){dividend, divisor});
}

static LLVMValueRef widen_address(const Widener *widener, LLVMValueRef gep)
{
    int count = LLVMGetNumOperands(gep);
    g_autofree LLVMValueRef *operands = g_new(LLVMValueRef, count);
    bool is_wide = false;
    for (int i = count - 1; i >= 0; i--) {
        LLVMValueRef operand = LLVMGetOperand(gep, i);
        operands[i] =
            i == 0 && !is_wide ? widener_wide(widener, operand) : widener_operand(widener, operand);
        is_wide |= ir_is_vector(LLVMTypeOf(operands[i]));
    }
    return LLVMBuildGEP2(widener->builder, LLVMGetGEPSourceElementType(gep), operands[0],
                         operands + 1, count - 1, "");
}

// NULL if the instruction has no wide form.
static LLVMValueRef widen_varying(const Widener *widener, LLVMValueRef instruction)
{
    LLVMTypeRef type = LLVMTypeOf(instruction);
    if (is_elementwise(instruction) || (ir_is(instruction, LLVMSelect) &&
                                        !ir_is_vector(LLVMTypeOf(LLVMGetOperand(instruction, 0)))))
        return widen_elementwise(widener, instruction);
    if (is_division(instruction) && wide_is_vector(type))
        return widen_division(widener, instruction);
    if (ir_is(instruction, LLVMGetElementPtr) && wide_is_vector(type))
        return widen_address(widener, instruction);
    bool extracts = ir_is(instruction, LLVMExtractValue);
    if (!(extracts || ir_is(instruction, LLVMInsertValue)) || LLVMGetNumIndices(instruction) != 1)
        return NULL;
    LLVMValueRef whole = widener_wide(widener, LLVMGetOperand(instruction, 0));
    unsigned part = LLVMGetIndices(instruction)[0];
    if (extracts)
        return LLVMBuildExtractValue(widener->builder, whole, part, "");
    return LLVMBuildInsertValue(widener->builder, whole,
                                widener_wide(widener, LLVMGetOperand(instruction, 1)), part, "");
}

static LLVMValueRef answer_query(const Widener *widener, LLVMValueRef query)
{
    LLVMBuilderRef builder = widener->builder;
    LLVMValueRef value = LLVMGetOperand(query, 0);
    if (lane_query_of(query) == QUERY_BASE)
        return widener_lane(widener, value, 0);
    LLVMValueRef lanes = widener_wide(widener, value);
    LLVMTypeRef type = LLVMTypeOf(lanes);
    lanes = LLVMBuildSelect(builder, widener_mask(widener), lanes, LLVMConstAllOnes(type), "");
    return ir_build_intrinsic(builder, "llvm.vector.reduce.umin", &type, 1, &lanes, 1);
}

void widen_instruction(Widener *widener, LLVMValueRef instruction)
{
    if (lane_query_of(instruction) != QUERY_NONE) {
        widener_define(widener, instruction, answer_query(widener, instruction));
        return;
    }
    if (widen_sub_group_call(widener, instruction))
        return;
    if (analysis_kind(widener->analysis, instruction) != SHAPE_VARYING) {
        widen_once(widener, instruction);
        if (LLVMIsABinaryOperator(instruction) &&
            analysis_is_uniform(widener->analysis, instruction))
            widener_remark(widener, instruction, "uniform arithmetic: done once for all lanes");
        return;
    }
    if (widen_atomic(widener, instruction))
        return;
    LLVMValueRef wide = widen_varying(widener, instruction);
    if (!wide) {
        widen_lane_by_lane(widener, instruction);
        return;
    }
    widener_define(widener, instruction, wide);
    if (LLVMIsABinaryOperator(instruction) || ir_is(instruction, LLVMCall))
        widener_remark(widener, instruction, "arithmetic widened");
}
