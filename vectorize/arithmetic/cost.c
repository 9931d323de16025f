// What software arithmetic costs, in operations executed on ordinary operands.
#include "vectorize/arithmetic/arithmetic.h"
#include "vectorize/arithmetic/pass/classify.h"

#include <glib.h>

typedef struct Cost {
    int call;     // the library's routine, with the moves around its call
    int straight; // the form with no branches, for one register
} Cost;

typedef struct CostByType {
    Cost narrow; // up to 32 bits
    Cost wide;   // 64 bits
} CostByType;

static const CostByType software_costs[ARITHMETIC_OPERATION_COUNT] = {
    [ARITHMETIC_DIVIDE] = {{36, 30}, {75, 130}},
    [ARITHMETIC_DIVIDE_BY_INVARIANT] = {{36, 6}, {75, 130}},
    [ARITHMETIC_DIVIDE_BY_CONSTANT] = {{4, 4}, {25, 25}},
    [ARITHMETIC_LONG_LOGIC] = {{1, 1}, {2, 2}},
    [ARITHMETIC_LONG_ADD] = {{1, 1}, {4, 4}},
    [ARITHMETIC_LONG_SHIFT] = {{1, 1}, {6, 6}},
    [ARITHMETIC_LONG_MULTIPLY] = {{1, 1}, {6, 6}},
    [ARITHMETIC_FLOAT_SIGN] = {{1, 1}, {1, 1}},
    [ARITHMETIC_FLOAT_ADD] = {{38, 36}, {58, 80}},
    [ARITHMETIC_FLOAT_MULTIPLY] = {{37, 30}, {67, 66}},
    [ARITHMETIC_FLOAT_FMA] = {{80, 80}, {160, 190}},
    [ARITHMETIC_FLOAT_DIVIDE] = {{58, 50}, {111, 110}},
    [ARITHMETIC_FLOAT_SQRT] = {{52, 46}, {105, 100}},
    [ARITHMETIC_FLOAT_COMPARE] = {{18, 9}, {24, 18}},
    [ARITHMETIC_FLOAT_ROUND] = {{18, 14}, {30, 30}},
    [ARITHMETIC_FLOAT_CONVERT] = {{19, 14}, {22, 22}},
};

static int cost_of(const Machine *machine, Classification kind)
{
    int registers = (kind.elements + machine->lanes - 1) / machine->lanes;
    if (is_in_hardware(machine, kind))
        return registers;
    CostByType costs = software_costs[kind.operation];
    Cost cost = kind.bits > 32 ? costs.wide : costs.narrow;
    bool is_straight = kind.elements > 1 || machine->slots > 1;
    return registers * (is_straight ? cost.straight : MIN(cost.straight, cost.call));
}

int arithmetic_working_registers(const Machine *machine, LLVMValueRef instruction)
{
    // The longer a form, the more it holds at once.
    enum { OPERATIONS_FOR_EACH = 6, MOST = 12 };
    Classification kind = classify_instruction(instruction);
    int registers = (kind.elements + machine->lanes - 1) / machine->lanes;
    if (registers == 0)
        return 0;
    return registers * MIN(cost_of(machine, kind) / registers / OPERATIONS_FOR_EACH, MOST);
}

int cost_as_calls(LLVMValueRef instruction)
{
    Classification kind = classify_instruction(instruction);
    CostByType costs = software_costs[kind.operation];
    return kind.elements * (kind.bits > 32 ? costs.wide : costs.narrow).call;
}

int arithmetic_cost(const Machine *machine, ArithmeticOperation operation, int bits, int width)
{
    return cost_of(machine, (Classification){operation, bits, width, false});
}

int arithmetic_instruction_cost(const Machine *machine, LLVMValueRef instruction, int width,
                                bool invariant_divisor)
{
    Classification kind = classify_instruction(instruction);
    if (kind.operation == ARITHMETIC_NONE)
        return -1;
    if (kind.operation == ARITHMETIC_DIVIDE && invariant_divisor)
        kind.operation = ARITHMETIC_DIVIDE_BY_INVARIANT;
    kind.elements *= width;
    if (classify_intrinsic(instruction) != INTRINSIC_FMULADD)
        return cost_of(machine, kind);
    return arithmetic_cost(machine, ARITHMETIC_FLOAT_MULTIPLY, kind.bits, kind.elements) +
           arithmetic_cost(machine, ARITHMETIC_FLOAT_ADD, kind.bits, kind.elements);
}
