#include "target/ir/packed_access.h"

static bool is_register_of(LLVMValueRef value, unsigned bits, int lanes)
{
    LLVMTypeRef element = ir_element_type(LLVMTypeOf(value));
    return LLVMGetTypeKind(element) == LLVMIntegerTypeKind &&
           LLVMGetIntTypeWidth(element) == bits &&
           ir_element_count(LLVMTypeOf(value)) * (int)bits == 32 * lanes;
}

static bool casts(LLVMValueRef value, unsigned from_bits, unsigned to_bits, int lanes)
{
    return value && ir_is(value, LLVMBitCast) && is_register_of(value, to_bits, lanes) &&
           is_register_of(LLVMGetOperand(value, 0), from_bits, lanes);
}

static bool tests_bytes(LLVMValueRef mask, int lanes)
{
    return ir_is(mask, LLVMICmp) && LLVMGetICmpPredicate(mask) == LLVMIntNE &&
           casts(LLVMGetOperand(mask, 0), 32, 8, lanes) && LLVMIsNull(LLVMGetOperand(mask, 1));
}

bool is_packed_access(LLVMValueRef value, int lanes)
{
    if (ir_calls_intrinsic(value, "llvm.masked.store"))
        return is_register_of(LLVMGetOperand(value, 0), 8, lanes) &&
               (casts(LLVMGetOperand(value, 0), 32, 8, lanes) ||
                tests_bytes(LLVMGetOperand(value, 2), lanes));
    return ir_calls_intrinsic(value, "llvm.masked.load") && is_register_of(value, 8, lanes) &&
           (casts(ir_only_user(value), 8, 32, lanes) ||
            tests_bytes(LLVMGetOperand(value, 1), lanes));
}

bool has_packed_access(LLVMValueRef function, int lanes)
{
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function)
        if (is_packed_access(instruction, lanes))
            return true;
    return false;
}

bool is_part_of_packed_access(LLVMValueRef value, int lanes)
{
    if (casts(value, 8, 32, lanes))
        return is_packed_access(LLVMGetOperand(value, 0), lanes);
    if (!casts(value, 32, 8, lanes) && !tests_bytes(value, lanes))
        return false;
    FOR_EACH_USE (use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!is_packed_access(user, lanes) &&
            !(tests_bytes(user, lanes) && is_part_of_packed_access(user, lanes)))
            return false;
    }
    return true;
}
