// Tells what kind of software arithmetic an instruction is.
#include "vectorize/arithmetic/classify.h"

#include <string.h>

typedef struct IntrinsicInfo {
    const char *name;
    ArithmeticOperation operation;
} IntrinsicInfo;

static const IntrinsicInfo intrinsics[INTRINSIC_OTHER + 1] = {
#define INTRINSIC(identifier, name, operation) {"llvm." name ".", ARITHMETIC_##operation},
#include "vectorize/arithmetic/intrinsics.def"
#undef INTRINSIC
    {NULL, ARITHMETIC_NONE}};

LLVMTypeRef type_element(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type;
}

int type_element_count(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? (int)LLVMGetVectorSize(type) : 1;
}

int type_element_bits(LLVMTypeRef type)
{
    switch (LLVMGetTypeKind(type_element(type))) {
    case LLVMIntegerTypeKind:
        return (int)LLVMGetIntTypeWidth(type_element(type));
    case LLVMHalfTypeKind:
        return 16;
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
    return type_element_bits(type) && LLVMGetTypeKind(type_element(type)) != LLVMIntegerTypeKind;
}

Intrinsic classify_intrinsic(LLVMValueRef instruction)
{
    if (!LLVMIsAIntrinsicInst(instruction))
        return INTRINSIC_OTHER;
    size_t length = 0;
    const char *name = LLVMGetValueName2(LLVMGetCalledValue(instruction), &length);
    Intrinsic found = 0;
    while (found != INTRINSIC_OTHER &&
           strncmp(name, intrinsics[found].name, strlen(intrinsics[found].name)) != 0)
        found++;
    return found;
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

Classification classify_instruction(LLVMValueRef instruction)
{
    ArithmeticOperation operation = operation_of(instruction);
    if (operation == ARITHMETIC_NONE)
        return (Classification){ARITHMETIC_NONE, 0, 0};
    int result_bits = type_element_bits(LLVMTypeOf(instruction));
    int source_bits = type_element_bits(LLVMTypeOf(LLVMGetOperand(instruction, 0)));
    int bits = result_bits > source_bits ? result_bits : source_bits;
    bool is_long = operation >= ARITHMETIC_LONG_LOGIC && operation <= ARITHMETIC_LONG_MULTIPLY;
    if (!result_bits || !source_bits || bits > 64 || (is_long && bits != 64))
        operation = ARITHMETIC_NONE;
    return (Classification){operation, bits, type_element_count(LLVMTypeOf(instruction))};
}
