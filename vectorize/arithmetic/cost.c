// What software arithmetic costs, in operations executed on ordinary operands.
#include "vectorize/arithmetic/arithmetic.h"
#include "vectorize/arithmetic/pass/classify.h"

typedef struct Cost {
    int scalar;   // the fastest form on one slot
    int straight; // the form with no branches, for one register
} Cost;

typedef struct CostByType {
    Cost narrow; // up to 32 bits
    Cost wide;   // 64 bits
} CostByType;

static const CostByType software_costs[ARITHMETIC_OPERATION_COUNT] = {
    [ARITHMETIC_DIVIDE] = {{30, 32}, {90, 130}},
    [ARITHMETIC_DIVIDE_BY_INVARIANT] = {{6, 6}, {90, 130}},
    [ARITHMETIC_DIVIDE_BY_CONSTANT] = {{4, 4}, {25, 25}},
    [ARITHMETIC_LONG_LOGIC] = {{1, 1}, {2, 2}},
    [ARITHMETIC_LONG_ADD] = {{1, 1}, {4, 4}},
    [ARITHMETIC_LONG_SHIFT] = {{1, 1}, {6, 6}},
    [ARITHMETIC_LONG_MULTIPLY] = {{1, 1}, {6, 6}},
    [ARITHMETIC_FLOAT_SIGN] = {{1, 1}, {1, 1}},
    [ARITHMETIC_FLOAT_ADD] = {{30, 34}, {60, 70}},
    [ARITHMETIC_FLOAT_MULTIPLY] = {{26, 30}, {55, 62}},
    [ARITHMETIC_FLOAT_FMA] = {{70, 80}, {160, 190}},
    [ARITHMETIC_FLOAT_DIVIDE] = {{45, 50}, {110, 125}},
    [ARITHMETIC_FLOAT_SQRT] = {{42, 46}, {100, 110}},
    [ARITHMETIC_FLOAT_COMPARE] = {{9, 9}, {18, 18}},
    [ARITHMETIC_FLOAT_ROUND] = {{14, 14}, {30, 30}},
    [ARITHMETIC_FLOAT_CONVERT] = {{14, 14}, {20, 22}},
};

static int cost_of(const Machine *machine, Classification kind)
{
    int registers = (kind.elements + machine->lanes - 1) / machine->lanes;
    if (is_in_hardware(machine, kind))
        return registers;
    CostByType costs = software_costs[kind.operation];
    Cost cost = kind.bits > 32 ? costs.wide : costs.narrow;
    bool is_straight = kind.elements > 1 || machine->slots > 1;
    return registers * (is_straight ? cost.straight : cost.scalar);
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
