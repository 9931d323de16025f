#include "target/cost/operation_cost.h"

#include "target/cost/defined_cost.h"
#include "target/cost/software_cost.h"
#include "target/ir/ir.h"
#include "target/ir/packed_access.h"
#include "target/shim/shim.h"

#include <glib.h>

enum {
    WORD_BITS = 32,
    ATOMIC_COST = 3,               // load, operate, store
    GATHER_COST_FOR_EACH_LANE = 4, // extract the address and the condition, load, insert
    SWITCH_COST = 4,               // a test of the range, and a jump through a table
};

// The integer intrinsics that selection expands, with their operations.
typedef struct IntrinsicCost {
    const char *name;
    int count;
} IntrinsicCost;

static const IntrinsicCost intrinsic_costs[] = {
    {"llvm.abs", 2},      {"llvm.usub.sat", 2}, {"llvm.uadd.sat", 3},    {"llvm.sadd.sat", 6},
    {"llvm.ssub.sat", 6}, {"llvm.fshl", 3},     {"llvm.fshr", 3},        {"llvm.cttz", 5},
    {"llvm.bswap", 8},    {"llvm.ctpop", 12},   {"llvm.bitreverse", 20},
};

static OperationCost on_unit(const Machine *machine, Unit unit, double count)
{
    return (OperationCost){unit, count, count > 0 ? machine->units[unit].latency : 0, false};
}

// Several operations for each of `registers` registers, some of which can run side by side.
static OperationCost as_sequence(const CostModel *model, double count, int registers)
{
    const double depth = heuristic_real(model->heuristics, HEURISTIC_SEQUENCE_DEPTH);
    return (OperationCost){UNIT_ALU, count, count * depth / registers, false};
}

static OperationCost as_calls(const CostModel *model, int calls)
{
    const double count = calls * heuristic_whole(model->heuristics, HEURISTIC_CALL_COST);
    return (OperationCost){UNIT_BRANCH, count, count, true};
}

static int words_of(LLVMTypeRef type)
{
    return MAX(1, (type_element_bits(type) + WORD_BITS - 1) / WORD_BITS);
}

static bool is_long(ArithmeticOperation operation)
{
    return operation >= ARITHMETIC_LONG_LOGIC && operation <= ARITHMETIC_LONG_MULTIPLY;
}

OperationCost arithmetic_cost(const CostModel *model, Classification kind)
{
    const Machine *machine = model->machine;
    const int count = software_cost(machine, kind);
    if (kind.operation == ARITHMETIC_FLOAT_SIGN)
        return on_unit(machine, UNIT_ALU, count);
    if (is_in_hardware(machine, kind))
        return on_unit(machine, kind.operation > ARITHMETIC_FLOAT_SIGN ? UNIT_FPU : UNIT_DIV,
                       count);
    OperationCost cost = as_sequence(model, count, registers_for(machine, kind.elements));
    cost.is_call = !is_long(kind.operation) &&
                   (kind.operation != ARITHMETIC_DIVIDE_BY_CONSTANT || kind.bits > WORD_BITS);
    return cost;
}

// It is always split into its two operations.
static OperationCost multiply_add_cost(const CostModel *model, int bits, int elements)
{
    OperationCost cost =
        arithmetic_cost(model, (Classification){ARITHMETIC_FLOAT_MULTIPLY, bits, elements, false});
    const OperationCost sum =
        arithmetic_cost(model, (Classification){ARITHMETIC_FLOAT_ADD, bits, elements, false});
    cost.count += sum.count;
    cost.latency += sum.latency;
    return cost;
}

bool intrinsic_cost(const CostModel *model, const char *name, int bits, int elements,
                    OperationCost *cost)
{
    const ArithmeticIntrinsic intrinsic = classify_intrinsic_name(name);
    const ArithmeticOperation operation = intrinsic_operation(intrinsic);
    if (intrinsic == INTRINSIC_FMULADD) {
        *cost = multiply_add_cost(model, bits, elements);
        return true;
    }
    if (operation != ARITHMETIC_NONE && (!is_long(operation) || bits > WORD_BITS)) {
        *cost = arithmetic_cost(model, (Classification){operation, bits, elements, true});
        return true;
    }
    const int registers = registers_for(model->machine, elements) * (bits > WORD_BITS ? 2 : 1);
    for (size_t i = 0; i < G_N_ELEMENTS(intrinsic_costs); i++) {
        if (ir_names_intrinsic(name, intrinsic_costs[i].name)) {
            *cost = as_sequence(model, intrinsic_costs[i].count * registers, registers);
            return true;
        }
    }
    return false;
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
    LLVMValueRef user = ir_only_user(instruction);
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
    // Selection takes a vector apart if its length is no power of two, as for records of three.
    const int longer = MAX(from, to);
    if (longer > 2 * machine->lanes && (longer & (longer - 1)) != 0)
        return to * GATHER_COST_FOR_EACH_LANE;
    if (from != to && from >= machine->lanes && to >= machine->lanes)
        return 0; // whole registers are only renamed
    bool is_splat =
        LLVMGetMaskValue(instruction, 0) == 0 && LLVMGetMaskValue(instruction, to - 1) == 0;
    return is_splat ? 0.5 : registers_for(machine, to);
}

// The registers are combined first, and then the lanes of one by butterfly steps. A mask's lanes
// are tested all at once.
static OperationCost reduction_cost(const Machine *machine, LLVMValueRef call, int elements)
{
    const int registers = registers_for(machine, elements);
    if (machine->packed && registers == 1 && ir_calls_intrinsic(call, "llvm.vector.reduce.add"))
        return on_unit(machine, UNIT_MUL, 1);
    const int steps = type_element_bits(LLVMTypeOf(call)) == 1 || registers == elements
                          ? 0
                          : 2 * g_bit_nth_msf(machine->lanes, -1);
    const int depth = g_bit_nth_msf(registers, -1) + steps + 1;
    return (OperationCost){UNIT_ALU, registers + steps, depth * machine->units[UNIT_ALU].latency,
                           false};
}

static OperationCost call_cost(const CostModel *model, LLVMValueRef call, int elements)
{
    const Machine *machine = model->machine;
    int registers = registers_for(machine, elements);
    const DefinedOperation *defined = called_operation(machine, call);
    if (defined)
        return defined_operation_cost(machine, defined, elements);
    if (machine->packed && is_packed_access(call, machine->lanes))
        registers = 1;
    bool is_gather = ir_calls_intrinsic(call, "llvm.masked.gather");
    bool is_scatter = ir_calls_intrinsic(call, "llvm.masked.scatter");
    if ((is_gather || is_scatter) && !machine->gather)
        registers = elements * GATHER_COST_FOR_EACH_LANE;
    if (is_gather || is_load(call))
        return on_unit(machine, UNIT_LOAD, registers);
    if (is_scatter || ir_calls_intrinsic(call, "llvm.masked.store"))
        return on_unit(machine, UNIT_STORE, registers);
    if (!LLVMIsAIntrinsicInst(call) || LLVMIsAMemIntrinsic(call))
        return as_calls(model, elements);
    if (ir_names_intrinsic(ir_name(ir_callee(call)), "llvm.vector.reduce") &&
        !type_is_floating(LLVMTypeOf(call)))
        return reduction_cost(machine, call, elements);
    const Classification kind = classify_instruction(call);
    const int bits = MAX(kind.bits, type_element_bits(LLVMTypeOf(call)));
    OperationCost cost;
    if (intrinsic_cost(model, ir_name(ir_callee(call)), bits, elements, &cost))
        return cost;
    if (type_is_floating(LLVMTypeOf(call)))
        return as_calls(model, elements); // one of the C library's functions
    return on_unit(machine, UNIT_ALU, ir_is_hint(call) ? 0 : registers);
}

static bool only_serves_as_address(LLVMValueRef pointer)
{
    FOR_EACH_USE (use, pointer) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!shim_may_read_memory(user) && !shim_may_write_memory(user) &&
            !ir_is(user, LLVMGetElementPtr))
            return false;
    }
    return true;
}

// A variable index takes a shift and an addition, but a scalar access adds one for nothing.
static int address_count(LLVMValueRef gep, int elements)
{
    int variables = 0;
    for (int i = 1; i < LLVMGetNumOperands(gep); i++)
        variables += !LLVMIsAConstant(LLVMGetOperand(gep, i));
    if (elements > 1)
        return MAX(2 * variables, 1);
    return 2 * MAX(variables - 1, 0) + !only_serves_as_address(gep);
}

// A load extends by itself, a comparison gives 1 for a scalar and -1 in a lane, and the upper word
// of an unsigned integer is the zero register.
static bool is_free_extension(LLVMValueRef extension, int elements)
{
    LLVMValueRef source = LLVMGetOperand(extension, 0);
    const int bits = type_element_bits(LLVMTypeOf(source));
    const bool is_signed = ir_is(extension, LLVMSExt);
    return is_load(source) || (bits == 1 && is_signed == (elements > 1)) ||
           (bits == WORD_BITS && !is_signed);
}

static bool is_free(LLVMValueRef instruction, int elements)
{
    LLVMValueRef user = ir_only_user(instruction);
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
        return is_free_extension(instruction, elements);
    case LLVMICmp:
        return elements == 1 && user && ir_is(user, LLVMBr);
    case LLVMXor: // the opposite of a comparison is one too
        return LLVMIsAConstant(LLVMGetOperand(instruction, 1)) &&
               ir_is(LLVMGetOperand(instruction, 0), LLVMICmp) &&
               ir_only_user(LLVMGetOperand(instruction, 0)) == instruction;
    case LLVMBr:
        return !LLVMIsConditional(instruction);
    default:
        return false;
    }
}

// target/packed extends the sign of a field by two shifts, which are one operation.
static bool is_free_when_packed(const Machine *machine, LLVMValueRef instruction)
{
    LLVMValueRef user = ir_only_user(instruction);
    int64_t count;
    if (ir_is(instruction, LLVMShl) && user && ir_is(user, LLVMAShr))
        return LLVMGetOperand(user, 1) == LLVMGetOperand(instruction, 1) &&
               ir_constant_value(LLVMGetOperand(user, 1), &count) && (count == 16 || count == 24);
    return is_part_of_packed_access(instruction, machine->lanes);
}

static int element_count(LLVMValueRef instruction)
{
    int count = ir_element_count(LLVMTypeOf(instruction));
    if (count == 1 && LLVMGetNumOperands(instruction) > 0)
        count = ir_element_count(LLVMTypeOf(LLVMGetOperand(instruction, 0)));
    return count;
}

// Such as `n`, `2 * n + 1` or a component of a vector argument.
static bool follows_from_arguments(LLVMValueRef value, int depth)
{
    if (ir_is(value, LLVMShuffleVector) && ir_is(LLVMGetOperand(value, 0), LLVMInsertElement))
        value = LLVMGetOperand(LLVMGetOperand(value, 0), 1);
    if (ir_is(value, LLVMExtractElement))
        value = LLVMGetOperand(value, 0);
    if (LLVMIsAArgument(value) || LLVMIsAConstant(value))
        return true;
    bool follows = depth > 0 && !ir_is_vector(LLVMTypeOf(value)) && !ir_is(value, LLVMPHI) &&
                   !shim_may_read_memory(value);
    for (int i = 0; follows && i < LLVMGetNumOperands(value); i++)
        follows = follows_from_arguments(LLVMGetOperand(value, i), depth - 1);
    return follows;
}

static bool is_extended_word(LLVMValueRef value)
{
    int64_t constant;
    if (ir_constant_value(value, &constant))
        return constant >= INT32_MIN && constant <= UINT32_MAX;
    return (ir_is(value, LLVMZExt) || ir_is(value, LLVMSExt)) &&
           type_element_bits(LLVMTypeOf(LLVMGetOperand(value, 0))) <= WORD_BITS;
}

// Some operands make software arithmetic much cheaper than it is in general.
static OperationCost cost_by_operands(const CostModel *model, LLVMValueRef instruction,
                                      Classification kind)
{
    const int registers = registers_for(model->machine, kind.elements);
    int64_t shift;
    if (kind.operation == ARITHMETIC_LONG_MULTIPLY &&
        is_extended_word(LLVMGetOperand(instruction, 0)) &&
        is_extended_word(LLVMGetOperand(instruction, 1)))
        return on_unit(model->machine, UNIT_MUL, 2 * registers); // the low and the high product
    if (kind.operation == ARITHMETIC_LONG_SHIFT &&
        ir_constant_value(LLVMGetOperand(instruction, 1), &shift) && shift >= WORD_BITS)
        return on_unit(model->machine, UNIT_ALU, shift > WORD_BITS ? registers : 0);
    if (kind.operation == ARITHMETIC_DIVIDE &&
        follows_from_arguments(LLVMGetOperand(instruction, 1), 4))
        kind.operation = ARITHMETIC_DIVIDE_BY_INVARIANT;
    return arithmetic_cost(model, kind);
}

static OperationCost plain_cost(const CostModel *model, LLVMValueRef instruction, int width)
{
    const Machine *machine = model->machine;
    const int elements = width * element_count(instruction);
    const int registers = registers_for(machine, elements);
    if (is_free(instruction, elements) ||
        (machine->packed && is_free_when_packed(machine, instruction)))
        return on_unit(machine, UNIT_ALU, 0);
    if (ir_is(instruction, LLVMCall))
        return call_cost(model, instruction, elements);
    Classification kind = classify_instruction(instruction);
    kind.elements *= width;
    if (kind.operation != ARITHMETIC_NONE)
        return cost_by_operands(model, instruction, kind);
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMMul:
        return on_unit(machine, UNIT_MUL, registers);
    case LLVMLoad:
        return on_unit(machine, UNIT_LOAD, registers * words_of(LLVMTypeOf(instruction)));
    case LLVMStore:
        return on_unit(machine, UNIT_STORE,
                       registers * words_of(LLVMTypeOf(LLVMGetOperand(instruction, 0))));
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
        return on_unit(machine, UNIT_LOAD, ATOMIC_COST * elements);
    case LLVMBr:
        return on_unit(machine, UNIT_BRANCH, 1);
    case LLVMSwitch:
        return on_unit(machine, UNIT_BRANCH,
                       MIN((int)LLVMGetNumSuccessors(instruction) - 1, SWITCH_COST));
    case LLVMFRem:
        return as_calls(model, elements);
    case LLVMGetElementPtr:
        return on_unit(machine, UNIT_ALU, registers * address_count(instruction, elements));
    case LLVMExtractElement:
    case LLVMInsertElement:
    case LLVMShuffleVector:
        return on_unit(machine, UNIT_ALU, width * lane_move_count(machine, instruction));
    case LLVMSelect:
        return on_unit(machine, UNIT_ALU, registers * words_of(LLVMTypeOf(instruction)));
    default:
        return on_unit(machine, UNIT_ALU, registers);
    }
}

OperationCost operation_cost(const CostModel *model, LLVMValueRef instruction, int width)
{
    const OperationCost plain = plain_cost(model, instruction, width);
    return model->machine->operations->defined_count > 0 && is_marked_fused(instruction)
               ? fused_cost(model->machine, instruction, width * element_count(instruction), plain)
               : plain;
}
