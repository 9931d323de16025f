// What software arithmetic costs, in operations executed on ordinary operands.
#include "vectorize/arithmetic/arithmetic.h"
#include "vectorize/arithmetic/classify.h"

typedef struct Cost {
    int scalar;
    int vector; // for one register of lanes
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

static bool is_in_hardware(const Machine *machine, ArithmeticOperation operation, int bits)
{
    if (bits > 32)
        return false;
    if (operation == ARITHMETIC_DIVIDE || operation == ARITHMETIC_DIVIDE_BY_INVARIANT)
        return machine_has_unit(machine, UNIT_DIV);
    return operation >= ARITHMETIC_FLOAT_SIGN && operation != ARITHMETIC_FLOAT_ROUND &&
           machine_has_unit(machine, UNIT_FPU);
}

int arithmetic_cost(const Machine *machine, ArithmeticOperation operation, int bits, int width)
{
    int registers = (width + machine->lanes - 1) / machine->lanes;
    if (is_in_hardware(machine, operation, bits))
        return registers;
    Cost cost = bits > 32 ? software_costs[operation].wide : software_costs[operation].narrow;
    return registers * (width > 1 && machine->lanes > 1 ? cost.vector : cost.scalar);
}

int arithmetic_instruction_cost(const Machine *machine, LLVMValueRef instruction, int width,
                                bool invariant_divisor)
{
    Classification kind = classify_instruction(instruction);
    if (kind.operation == ARITHMETIC_NONE)
        return -1;
    if (kind.operation == ARITHMETIC_DIVIDE && invariant_divisor)
        kind.operation = ARITHMETIC_DIVIDE_BY_INVARIANT;
    return arithmetic_cost(machine, kind.operation, kind.bits, width * kind.elements);
}
