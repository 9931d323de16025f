#include "vectorize/wfv/cost/operation_cost.h"

#include "vectorize/arithmetic/arithmetic.h"
#include "vectorize/wfv/analysis/operands.h"

#include <stddef.h>

enum { CALL_COST = 30, ATOMIC_COST = 3, GATHER_COST_FOR_EACH_LANE = 4 };

// About this share of a software operation lies on its longest chain.
static const double software_depth = 0.6;

typedef struct IntrinsicCost {
    const char *name;
    int count;
} IntrinsicCost;

static const IntrinsicCost intrinsic_costs[] = {
    {"llvm.abs", 2},      {"llvm.usub.sat", 2}, {"llvm.uadd.sat", 3},    {"llvm.sadd.sat", 6},
    {"llvm.ssub.sat", 6}, {"llvm.fshl", 3},     {"llvm.fshr", 3},        {"llvm.cttz", 5},
    {"llvm.bswap", 8},    {"llvm.ctpop", 12},   {"llvm.bitreverse", 20},
};

int registers_for(const Machine *machine, int elements)
{
    return (elements + machine->lanes - 1) / machine->lanes;
}

static OperationCost on_unit(const Machine *machine, Unit unit, double count)
{
    return (OperationCost){unit, count, count > 0 ? machine->units[unit].latency : 0};
}

static bool is_load(LLVMValueRef value)
{
    return ir_is(value, LLVMLoad) || ir_calls_intrinsic(value, "llvm.masked.load");
}

// One lane of a shuffle by an index vector, all of whose lanes become one operation.
static bool is_permuted_lane(LLVMValueRef value)
{
    return ir_is(value, LLVMExtractElement) && ir_is(LLVMGetOperand(value, 1), LLVMExtractElement);
}

static double lane_move_count(const Machine *machine, LLVMValueRef instruction)
{
    int from = ir_element_count(LLVMTypeOf(LLVMGetOperand(instruction, 0)));
    int to = ir_element_count(LLVMTypeOf(instruction));
    LLVMValueRef user = only_user(instruction);
    if (machine->lanes == 1 || from == 1)
        return 0;
    if (ir_is(instruction, LLVMExtractElement))
        return !is_permuted_lane(instruction) && !(user && is_permuted_lane(user));
    if (ir_is(instruction, LLVMInsertElement)) {
        if (is_permuted_lane(LLVMGetOperand(instruction, 1)))
            return 1.0 / to;
        // The start of a splat, which most operations take as a scalar.
        return !(user && ir_is(user, LLVMShuffleVector) &&
                 LLVMIsUndef(LLVMGetOperand(instruction, 0)));
    }
    if (from != to && from >= machine->lanes && to >= machine->lanes)
        return 0; // whole registers are only renamed
    bool is_splat =
        LLVMGetMaskValue(instruction, 0) == 0 && LLVMGetMaskValue(instruction, to - 1) == 0;
    return is_splat ? 0.5 : registers_for(machine, to);
}

static OperationCost call_cost(const Machine *machine, LLVMValueRef call, int elements)
{
    int registers = registers_for(machine, elements);
    bool is_gather = ir_calls_intrinsic(call, "llvm.masked.gather");
    bool is_scatter = ir_calls_intrinsic(call, "llvm.masked.scatter");
    if ((is_gather || is_scatter) && !machine->gather)
        registers = elements * GATHER_COST_FOR_EACH_LANE;
    if (is_gather || is_load(call))
        return on_unit(machine, UNIT_LOAD, registers);
    if (is_scatter || ir_calls_intrinsic(call, "llvm.masked.store"))
        return on_unit(machine, UNIT_STORE, registers);
    if (!ir_callee(call) || LLVMGetIntrinsicID(ir_callee(call)) == 0)
        return (OperationCost){UNIT_BRANCH, CALL_COST * elements, CALL_COST * elements};
    for (size_t i = 0; i < sizeof intrinsic_costs / sizeof *intrinsic_costs; i++)
        if (ir_calls_intrinsic(call, intrinsic_costs[i].name))
            return (OperationCost){UNIT_ALU, intrinsic_costs[i].count * registers,
                                   intrinsic_costs[i].count * software_depth};
    return on_unit(machine, UNIT_ALU, is_hint(call) ? 0 : registers);
}

// An access adds one scaled index for nothing.
static int address_count(LLVMValueRef gep, int elements)
{
    int variables = 0;
    for (int i = 1; i < LLVMGetNumOperands(gep); i++)
        variables += !LLVMIsAConstant(LLVMGetOperand(gep, i));
    if (elements > 1)
        return variables > 0 ? 2 * variables : 1;
    return variables > 1 ? 2 * (variables - 1) : 0;
}

static bool is_free(LLVMValueRef instruction, int elements)
{
    LLVMValueRef user = only_user(instruction);
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMPHI:
    case LLVMTrunc:
    case LLVMFreeze:
    case LLVMPtrToInt:
    case LLVMIntToPtr:
    case LLVMAddrSpaceCast:
    case LLVMAlloca:
    case LLVMExtractValue:
    case LLVMInsertValue:
    case LLVMFence:
    case LLVMRet:
    case LLVMUnreachable:
        return true;
    case LLVMBitCast:
        return ir_element_count(LLVMTypeOf(instruction)) ==
               ir_element_count(LLVMTypeOf(LLVMGetOperand(instruction, 0)));
    case LLVMZExt:
    case LLVMSExt:
        return is_load(LLVMGetOperand(instruction, 0));
    case LLVMICmp:
        return elements == 1 && user && ir_is(user, LLVMBr);
    case LLVMXor: // the opposite of a comparison is one too
        return LLVMIsAConstant(LLVMGetOperand(instruction, 1)) &&
               ir_is(LLVMGetOperand(instruction, 0), LLVMICmp) &&
               only_user(LLVMGetOperand(instruction, 0)) == instruction;
    case LLVMBr:
        return !LLVMIsConditional(instruction);
    default:
        return false;
    }
}

static int element_count(LLVMValueRef instruction)
{
    int count = ir_element_count(LLVMTypeOf(instruction));
    if (count == 1 && LLVMGetNumOperands(instruction) > 0)
        count = ir_element_count(LLVMTypeOf(LLVMGetOperand(instruction, 0)));
    return count;
}

static bool is_argument_or_its_splat(LLVMValueRef value)
{
    if (ir_is(value, LLVMShuffleVector) && ir_is(LLVMGetOperand(value, 0), LLVMInsertElement))
        value = LLVMGetOperand(LLVMGetOperand(value, 0), 1);
    return LLVMIsAArgument(value) != NULL;
}

OperationCost operation_cost(const Machine *machine, LLVMValueRef instruction, int width)
{
    int elements = width * element_count(instruction);
    int registers = registers_for(machine, elements);
    if (is_free(instruction, elements))
        return on_unit(machine, UNIT_ALU, 0);
    bool invariant_divisor =
        is_division(instruction) && is_argument_or_its_splat(LLVMGetOperand(instruction, 1));
    int software = arithmetic_instruction_cost(machine, instruction, width, invariant_divisor);
    if (software >= 0)
        return (OperationCost){UNIT_ALU, software, software * software_depth / registers};
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMMul:
        return on_unit(machine, UNIT_MUL, registers);
    case LLVMLoad:
    case LLVMStore: {
        LLVMModuleRef module = LLVMGetGlobalParent(ir_function_of(instruction));
        int bytes = (int)LLVMStoreSizeOfType(LLVMGetModuleDataLayout(module),
                                             ir_element_type(access_type(instruction)));
        int words = (bytes + 3) / 4;
        if (ir_is(instruction, LLVMLoad))
            registers = registers_for(machine, width * ir_element_count(LLVMTypeOf(instruction)));
        return on_unit(machine, ir_is(instruction, LLVMLoad) ? UNIT_LOAD : UNIT_STORE,
                       registers * words);
    }
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
        return on_unit(machine, UNIT_LOAD, ATOMIC_COST * elements);
    case LLVMBr:
        return on_unit(machine, UNIT_BRANCH, 1);
    case LLVMSwitch:
        return on_unit(machine, UNIT_BRANCH, 3);
    case LLVMCall:
        return call_cost(machine, instruction, elements);
    case LLVMGetElementPtr:
        return on_unit(machine, UNIT_ALU, registers * address_count(instruction, elements));
    case LLVMExtractElement:
    case LLVMInsertElement:
    case LLVMShuffleVector:
        return on_unit(machine, UNIT_ALU, width * lane_move_count(machine, instruction));
    default:
        return on_unit(machine, UNIT_ALU, registers);
    }
}
