#include "target/cost/classify.h"

#include "target/ir/ir.h"

#include <stddef.h>

typedef struct IntrinsicInfo {
    const char *name;
    ArithmeticOperation operation;
} IntrinsicInfo;

static const IntrinsicInfo intrinsics[INTRINSIC_OTHER + 1] = {
#define INTRINSIC(identifier, name, operation) {"llvm." name, ARITHMETIC_##operation},
#include "target/cost/intrinsics.def"
#undef INTRINSIC
    {NULL, ARITHMETIC_NONE}};

int type_element_bits(LLVMTypeRef type)
{
    switch (LLVMGetTypeKind(ir_element_type(type))) {
    case LLVMIntegerTypeKind:
        return (int)LLVMGetIntTypeWidth(ir_element_type(type));
    case LLVMFloatTypeKind:
        return 32;
    case LLVMDoubleTypeKind:
        return 64;
    default:
        return 0;
    }
}

bool type_is_floating(LLVMTypeRef type)
{
    return type_element_bits(type) && LLVMGetTypeKind(ir_element_type(type)) != LLVMIntegerTypeKind;
}

ArithmeticIntrinsic classify_intrinsic_name(const char *name)
{
    ArithmeticIntrinsic found = 0;
    while (found != INTRINSIC_OTHER && !ir_names_intrinsic(name, intrinsics[found].name))
        found++;
    return found;
}

ArithmeticIntrinsic classify_intrinsic(LLVMValueRef instruction)
{
    return LLVMIsAIntrinsicInst(instruction)
               ? classify_intrinsic_name(ir_name(LLVMGetCalledValue(instruction)))
               : INTRINSIC_OTHER;
}

ArithmeticOperation intrinsic_operation(ArithmeticIntrinsic intrinsic)
{
    return intrinsics[intrinsic].operation;
}

static ArithmeticOperation operation_of(LLVMValueRef instruction)
{
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem:
        return LLVMIsAConstant(LLVMGetOperand(instruction, 1)) ? ARITHMETIC_DIVIDE_BY_CONSTANT
                                                               : ARITHMETIC_DIVIDE;
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor:
        return ARITHMETIC_LONG_LOGIC;
    case LLVMAdd:
    case LLVMSub:
    case LLVMICmp:
        return ARITHMETIC_LONG_ADD;
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
        return ARITHMETIC_LONG_SHIFT;
    case LLVMMul:
        return ARITHMETIC_LONG_MULTIPLY;
    case LLVMFNeg:
        return ARITHMETIC_FLOAT_SIGN;
    case LLVMFAdd:
    case LLVMFSub:
        return ARITHMETIC_FLOAT_ADD;
    case LLVMFMul:
        return ARITHMETIC_FLOAT_MULTIPLY;
    case LLVMFDiv:
        return ARITHMETIC_FLOAT_DIVIDE;
    case LLVMFCmp:
        return ARITHMETIC_FLOAT_COMPARE;
    case LLVMFPToSI:
    case LLVMFPToUI:
    case LLVMSIToFP:
    case LLVMUIToFP:
    case LLVMFPExt:
    case LLVMFPTrunc:
        return ARITHMETIC_FLOAT_CONVERT;
    case LLVMCall:
        return intrinsics[classify_intrinsic(instruction)].operation;
    default:
        return ARITHMETIC_NONE;
    }
}

static bool fits_words(int bits)
{
    return (bits > 0 && bits <= 32) || bits == 64;
}

Classification classify_instruction(LLVMValueRef instruction)
{
    ArithmeticOperation operation = operation_of(instruction);
    if (operation == ARITHMETIC_NONE)
        return (Classification){0};
    int result_bits = type_element_bits(LLVMTypeOf(instruction));
    int source_bits = type_element_bits(LLVMTypeOf(LLVMGetOperand(instruction, 0)));
    int bits = result_bits > source_bits ? result_bits : source_bits;
    bool is_long = operation >= ARITHMETIC_LONG_LOGIC && operation <= ARITHMETIC_LONG_MULTIPLY;
    if (!fits_words(result_bits) || !fits_words(source_bits) || (is_long && bits != 64))
        operation = ARITHMETIC_NONE;
    return (Classification){operation, bits, ir_element_count(LLVMTypeOf(instruction)),
                            ir_is(instruction, LLVMCall)};
}

int instruction_operand_count(LLVMValueRef instruction)
{
    return LLVMIsACallInst(instruction) ? (int)LLVMGetNumArgOperands(instruction)
                                        : LLVMGetNumOperands(instruction);
}

bool is_in_hardware(const Machine *machine, Classification kind)
{
    if (kind.bits > 32)
        return false;
    if (kind.operation == ARITHMETIC_DIVIDE || kind.operation == ARITHMETIC_DIVIDE_BY_INVARIANT)
        return machine_has_unit(machine, UNIT_DIV);
    // The unit has no minimum or maximum, no rounding to whole numbers, and fuses only with `mac`.
    if ((kind.operation == ARITHMETIC_FLOAT_FMA && !machine->mac) ||
        kind.operation == ARITHMETIC_FLOAT_ROUND ||
        (kind.operation == ARITHMETIC_FLOAT_COMPARE && kind.is_intrinsic))
        return false;
    return kind.operation >= ARITHMETIC_FLOAT_SIGN && machine_has_unit(machine, UNIT_FPU);
}
