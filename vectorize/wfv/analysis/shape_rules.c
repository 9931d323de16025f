// Which rule of shape.h each instruction follows.
#include "target/shim/shim.h"
#include "vectorize/sub_group_calls.h"
#include "vectorize/wfv/analysis/analysis.h"
#include "vectorize/wfv/analysis/lane_queries.h"
#include "vectorize/wfv/analysis/operands.h"

bool runs_for_each_lane(LLVMValueRef instruction)
{
    if (is_plain_access(instruction) || ir_is(instruction, LLVMFence))
        return false;
    return shim_may_write_memory(instruction) ||
           (ir_is(instruction, LLVMCall) && shim_has_side_effects(instruction));
}

static Shape operand_shape(const Analysis *analysis, LLVMValueRef instruction, int index)
{
    return analysis_shape(analysis, LLVMGetOperand(instruction, index));
}

static Shape scale(Domain domain, const Shape *shape, int64_t factor)
{
    Shape zero = shape_of_constant(0);
    return shape_add_scaled(domain, &zero, shape, factor);
}

static Shape shape_of_binary(const Analysis *analysis, LLVMValueRef instruction)
{
    Domain domain = analysis_domain(analysis, instruction);
    Shape left = operand_shape(analysis, instruction, 0);
    Shape right = operand_shape(analysis, instruction, 1);
    int64_t constant = 0;
    bool is_constant = ir_constant_value(LLVMGetOperand(instruction, 1), &constant);
    bool is_shift = is_constant && constant >= 0 && constant < domain.bits;
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    switch (opcode) {
    case LLVMAdd:
    case LLVMSub:
        return shape_add_scaled(domain, &left, &right, opcode == LLVMAdd ? 1 : -1);
    case LLVMMul:
        return is_constant ? scale(domain, &left, constant) : shape_multiply(domain, &left, &right);
    case LLVMShl:
        return is_shift ? scale(domain, &left, (int64_t)(UINT64_C(1) << constant))
                        : shape_multiply(domain, &left,
                                         right.kind == SHAPE_UNIFORM ? &shape_uniform : &right);
    case LLVMLShr:
    case LLVMAShr:
        return is_shift ? shape_shift_right(domain, &left, (int)constant) : shape_varying;
    case LLVMOr:
        if (LLVMGetIsDisjoint(instruction))
            return shape_add_scaled(domain, &left, &right, 1);
        return shape_bitwise(domain, opcode, &left, &right);
    case LLVMXor:
        if (is_constant && constant == -1)
            return shape_add_scaled(domain, &right, &left, -1);
        return shape_bitwise(domain, opcode, &left, &right);
    case LLVMAnd:
        return shape_bitwise(domain, opcode, &left, &right);
    case LLVMUDiv:
        return shape_is_on_one_side(domain, &left, &right, false) ? shape_uniform : shape_varying;
    case LLVMURem:
        // The remainder is the dividend less a uniform multiple of the divisor.
        if (!shape_is_on_one_side(domain, &left, &right, false))
            return shape_varying;
        right = shape_multiply(domain, &right, &shape_uniform);
        return shape_add_scaled(domain, &left, &right, -1);
    default:
        return shape_varying;
    }
}

static Shape shape_of_comparison(const Analysis *analysis, LLVMValueRef instruction)
{
    Domain domain = analysis_domain(analysis, LLVMGetOperand(instruction, 0));
    Shape left = operand_shape(analysis, instruction, 0);
    Shape right = operand_shape(analysis, instruction, 1);
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(instruction);
    if (predicate == LLVMIntEQ || predicate == LLVMIntNE)
        return shape_same_offsets(&left, &right) ? shape_uniform : shape_varying;
    bool inclusive = predicate == LLVMIntULE || predicate == LLVMIntUGT ||
                     predicate == LLVMIntSLE || predicate == LLVMIntSGT;
    return domain.bits > 0 && (shape_is_on_one_side(domain, &left, &right, inclusive) ||
                               shape_is_on_one_side(domain, &right, &left, !inclusive))
               ? shape_uniform
               : shape_varying;
}

static Shape shape_of_address(const Analysis *analysis, LLVMValueRef gep)
{
    Domain domain = analysis_domain(analysis, gep);
    Shape sum = operand_shape(analysis, gep, 0);
    AddressStepArray steps = address_steps(analysis->layout, gep);
    for (int i = 0; i < steps.count && sum.kind != SHAPE_VARYING; i++) {
        LLVMValueRef index = steps.items[i].index;
        Shape step = shape_of_constant(1);
        if (index) {
            Domain from = analysis_domain(analysis, index);
            step = analysis_shape(analysis, index);
            step = from.bits > 0 ? shape_resize(from, &step, POINTER_BITS) : shape_varying;
        }
        sum = step.kind == SHAPE_VARYING
                  ? step
                  : shape_add_scaled(domain, &sum, &step, steps.items[i].bytes);
    }
    ARRAY_FREE(&steps);
    return sum;
}

// For an integer or a pointer, none of whose operands is varying.
static Shape shape_of_integral(const Analysis *analysis, LLVMValueRef instruction)
{
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMGetElementPtr:
        return shape_of_address(analysis, instruction);
    case LLVMICmp:
        return shape_of_comparison(analysis, instruction);
    case LLVMSelect: {
        Shape if_true = operand_shape(analysis, instruction, 1);
        Shape if_false = operand_shape(analysis, instruction, 2);
        return shape_meet(&if_true, &if_false);
    }
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMSExt:
    case LLVMPtrToInt:
    case LLVMIntToPtr:
    case LLVMAddrSpaceCast:
    case LLVMFreeze: {
        Domain from = analysis_domain(analysis, LLVMGetOperand(instruction, 0));
        Shape shape = operand_shape(analysis, instruction, 0);
        return from.bits > 0
                   ? shape_resize(from, &shape, analysis_domain(analysis, instruction).bits)
                   : shape_varying;
    }
    default:
        return LLVMIsABinaryOperator(instruction) ? shape_of_binary(analysis, instruction)
                                                  : shape_varying;
    }
}

// Whether it is a sub-group's call that gives every lane the same.
static bool is_shared_result(const Analysis *analysis, LLVMValueRef instruction)
{
    const SubGroupCall call = sub_group_call_of(instruction);
    return call == CALL_BALLOT ||
           (call == CALL_LANE_READ &&
            analysis_kind(analysis, LLVMGetOperand(instruction, EXCHANGE_OPERAND)) <=
                SHAPE_UNIFORM);
}

Shape shape_of_instruction(const Analysis *analysis, LLVMValueRef instruction)
{
    Domain domain = analysis_domain(analysis, instruction);
    if (ir_is(instruction, LLVMAlloca))
        return shape_strided(domain, private_array_stride(analysis->layout, instruction), 0);
    if (lane_query_of(instruction) != QUERY_NONE || is_shared_result(analysis, instruction))
        return shape_uniform;
    if (runs_for_each_lane(instruction))
        return shape_varying;
    bool all_uniform = true;
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        ShapeKind kind = analysis_kind(analysis, LLVMGetOperand(instruction, i));
        if (kind == SHAPE_VARYING)
            return shape_varying;
        all_uniform &= kind == SHAPE_UNIFORM;
    }
    Shape shape = domain.bits > 0 ? shape_of_integral(analysis, instruction) : shape_varying;
    return shape.kind == SHAPE_VARYING && all_uniform ? shape_uniform : shape;
}
