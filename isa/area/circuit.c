// Each term becomes an operator that is only as wide as its value can be, and as its users need:
//
//     (int16_t)a * (int16_t)b >> 8      casts and the constant shift are wires
//                                       the multiplier has 16 x 16 bits, not 32 x 32
//
// synthesis/fit counts sizes and levels in the same way.
#include "isa/area/circuit.h"

#include <glib.h>
#include <math.h>

enum { RESULT_BITS = 32, ALL_BITS = 64, COUNT_BITS = 7 };

typedef struct Signal {
    int bits;   // the others are zero, or copies of the sign
    int needed; // how many low bits reach the result
    double ready_ps;
    bool is_sum; // it can still take further addends in carry-save form
} Signal;

typedef struct Builder {
    const Meaning *meaning;
    const DelayCoefficients *delays;
    Signal signals[MAX_TERMS];
    Circuit circuit;
} Builder;

static const MeaningTerm *operand_term(const Builder *builder, const MeaningTerm *term, int index)
{
    return &builder->meaning->terms[term->operands[index]];
}

static int operand_bits(const Builder *builder, const MeaningTerm *term, int index)
{
    return builder->signals[term->operands[index]].bits;
}

// NULL unless one of its two operands is a constant.
static const MeaningTerm *constant_operand(const Builder *builder, const MeaningTerm *term)
{
    for (int index = 0; index < 2; index++)
        if (operand_term(builder, term, index)->kind == TERM_CONSTANT)
            return operand_term(builder, term, index);
    return NULL;
}

static bool is_negative(const MeaningTerm *constant)
{
    return term_type_is_signed(constant->type) && (int64_t)constant->value < 0;
}

static uint64_t magnitude(const MeaningTerm *constant)
{
    return is_negative(constant) ? -constant->value : constant->value;
}

// To the left; 0 unless the term shifts by a constant.
static int fixed_shift(const Builder *builder, const MeaningTerm *term)
{
    const MeaningTerm *count = operand_term(builder, term, 1);
    if ((term->kind != TERM_SHL && term->kind != TERM_SHR) || count->kind != TERM_CONSTANT)
        return 0;
    return (int)(count->value % term_type_bits(term->type)) * (term->kind == TERM_SHL ? 1 : -1);
}

static int value_bits(const Builder *builder, const MeaningTerm *term)
{
    const int first = operand_bits(builder, term, 0), second = operand_bits(builder, term, 1);
    const MeaningTerm *constant = constant_operand(builder, term);
    switch (term->kind) {
    case TERM_CONSTANT:
        return (int)g_bit_storage(magnitude(term)) + is_negative(term);
    case TERM_CONVERT:
        return first;
    case TERM_CLZ:
    case TERM_POPCOUNT:
        return COUNT_BITS;
    case TERM_ADD:
    case TERM_SUB:
        return MAX(first, second) + 1;
    case TERM_MUL:
        return first + second;
    case TERM_AND:
        return constant && !is_negative(constant) ? MIN(first, second) : MAX(first, second);
    case TERM_OR:
    case TERM_XOR:
    case TERM_MIN:
    case TERM_MAX:
        return MAX(first, second);
    case TERM_SHL:
    case TERM_SHR:
        return fixed_shift(builder, term) ? first + fixed_shift(builder, term) : ALL_BITS;
    case TERM_SELECT:
        return MAX(second, operand_bits(builder, term, 2));
    default:
        return term_compares(term->kind) ? 1 : ALL_BITS;
    }
}

static int needed_of_operand(const Builder *builder, const MeaningTerm *term, int needed, int index)
{
    switch (term->type == TYPE_FLOAT ? TERM_AS_FLOAT : term->kind) {
    case TERM_CONVERT:
    case TERM_ADD:
    case TERM_SUB:
    case TERM_MUL:
    case TERM_AND:
    case TERM_OR:
    case TERM_XOR:
        return needed;
    case TERM_SELECT:
        return index == 0 ? ALL_BITS : needed;
    default:
        return fixed_shift(builder, term) ? needed - fixed_shift(builder, term) : ALL_BITS;
    }
}

static void find_widths(Builder *builder)
{
    const Meaning *meaning = builder->meaning;
    for (int index = 0; index < meaning->term_count; index++) {
        const MeaningTerm *term = &meaning->terms[index];
        const int bits = term->type == TYPE_FLOAT ? ALL_BITS : value_bits(builder, term);
        builder->signals[index].bits = CLAMP(bits, 1, term_type_bits(term->type));
    }
    builder->signals[meaning->term_count - 1].needed = RESULT_BITS;
    for (int index = meaning->term_count - 1; index >= 0; index--) {
        const MeaningTerm *term = &meaning->terms[index];
        Signal *signal = &builder->signals[index];
        signal->needed = MIN(signal->needed, term_type_bits(term->type));
        for (int i = 0; signal->needed > 0 && i < term_operand_count(term->kind); i++) {
            Signal *operand = &builder->signals[term->operands[i]];
            const int needed = needed_of_operand(builder, term, signal->needed, i);
            operand->needed = MAX(operand->needed, needed);
        }
    }
}

// Returns its delay.
static double add_operator(Builder *builder, Operator kind, double size, double levels)
{
    builder->circuit.sizes[kind] += size;
    return levels * builder->delays->operators[kind];
}

static double add_tree(Builder *builder, Operator kind, int bits)
{
    return add_operator(builder, kind, bits, log2(bits));
}

// The bits of the rows that a multiplier adds up. A constant has a row for each bit that is set,
// and one row alone needs no adding.
static int partial_product_bits(const Builder *builder, const MeaningTerm *term, int width)
{
    const MeaningTerm *constant = constant_operand(builder, term);
    const int across = constant == operand_term(builder, term, 0);
    const uint64_t rows =
        constant ? magnitude(constant) : UINT64_MAX >> (ALL_BITS - operand_bits(builder, term, 1));
    int bits = 0;
    for (int row = 0; row < width && (rows & (rows - 1)); row++)
        if (rows >> row & 1)
            bits += MIN(operand_bits(builder, term, across), width - row);
    return bits;
}

static double add_float_operator(Builder *builder, const MeaningTerm *term)
{
    switch (term->kind) {
    case TERM_CONVERT:
        return add_operator(builder, OPERATOR_FLOAT_CONVERTER, 1, 1);
    case TERM_ADD:
    case TERM_SUB:
        return add_operator(builder, OPERATOR_FLOAT_ADDER, 1, 1);
    case TERM_MUL:
        return add_operator(builder, OPERATOR_FLOAT_MULTIPLIER, 1, 1);
    case TERM_FMA:
        return add_operator(builder, OPERATOR_FLOAT_MULTIPLIER, 1, 1) +
               add_operator(builder, OPERATOR_FLOAT_ADDER, 1, 1);
    case TERM_DIV:
    case TERM_SQRT:
        return add_operator(builder, OPERATOR_FLOAT_DIVIDER, 1, 1);
    default:
        return 0;
    }
}

static double add_integer_operator(Builder *builder, const MeaningTerm *term, int width)
{
    const int first = operand_bits(builder, term, 0);
    const int wider = MAX(first, operand_bits(builder, term, 1));
    switch (term->kind) {
    case TERM_CLZ:
        return add_tree(builder, OPERATOR_LEADING_ZEROS, first);
    case TERM_POPCOUNT:
        return add_tree(builder, OPERATOR_POPULATION, first);
    case TERM_ADD:
    case TERM_SUB:
        return add_tree(builder, OPERATOR_ADDER, width);
    case TERM_MUL: {
        const int bits = partial_product_bits(builder, term, width);
        return bits ? add_tree(builder, OPERATOR_MULTIPLIER, bits) : 0;
    }
    case TERM_DIV:
    case TERM_REM:
        return add_operator(builder, OPERATOR_DIVIDER, wider * wider, wider * log2(wider));
    case TERM_AND:
    case TERM_OR:
    case TERM_XOR:
        return constant_operand(builder, term) ? 0
                                               : add_operator(builder, OPERATOR_LOGIC, width, 1);
    case TERM_SHL:
    case TERM_SHR: {
        const double levels = log2(term_type_bits(term->type));
        return operand_term(builder, term, 1)->kind == TERM_CONSTANT
                   ? 0
                   : add_operator(builder, OPERATOR_SHIFTER, width * levels, levels);
    }
    case TERM_MIN:
    case TERM_MAX:
        // Against a constant, no carry has to be worked out for each bit.
        return add_tree(builder,
                        constant_operand(builder, term) ? OPERATOR_EQUALITY : OPERATOR_ADDER,
                        wider) +
               add_operator(builder, OPERATOR_SELECTOR, width, 1);
    case TERM_EQ:
    case TERM_NE:
        return add_tree(builder, OPERATOR_EQUALITY, wider);
    case TERM_LT:
    case TERM_LE:
        return add_tree(
            builder, constant_operand(builder, term) ? OPERATOR_EQUALITY : OPERATOR_ADDER, wider);
    case TERM_SELECT:
        return add_tree(builder, OPERATOR_EQUALITY, first) +
               add_operator(builder, OPERATOR_SELECTOR, width, 1);
    default:
        return 0;
    }
}

static void add_term(Builder *builder, int index)
{
    const MeaningTerm *term = &builder->meaning->terms[index];
    Signal *signal = &builder->signals[index];
    if (term_operand_count(term->kind) == 0 || signal->needed <= 0)
        return;
    const bool is_float =
        (term->type == TYPE_FLOAT && term->kind != TERM_SELECT) ||
        (term->kind == TERM_CONVERT && operand_term(builder, term, 0)->type == TYPE_FLOAT);
    const double delay =
        is_float ? add_float_operator(builder, term)
                 : add_integer_operator(builder, term, MIN(signal->bits, signal->needed));
    const bool adds = !is_float && (term->kind == TERM_ADD || term->kind == TERM_SUB);
    signal->is_sum = adds || (!is_float && term->kind == TERM_MUL && delay > 0);
    for (int i = 0; i < term_operand_count(term->kind); i++) {
        const Signal *operand = &builder->signals[term->operands[i]];
        signal->ready_ps = fmax(
            signal->ready_ps,
            operand->ready_ps + (adds && operand->is_sum ? builder->delays->carry_save : delay));
    }
}

Circuit circuit_of(const Meaning *meaning, const Technology *technology)
{
    Builder builder = {.meaning = meaning, .delays = &technology->delay};
    find_widths(&builder);
    for (int index = 0; index < meaning->term_count; index++)
        add_term(&builder, index);
    builder.circuit.delay_ps = builder.signals[meaning->term_count - 1].ready_ps;
    return builder.circuit;
}

void circuit_share(Circuit *shared, const Circuit *circuit)
{
    for (Operator kind = 0; kind < OPERATOR_COUNT; kind++)
        shared->sizes[kind] = fmax(shared->sizes[kind], circuit->sizes[kind]);
}

double circuit_gates(const Circuit *circuit, const Technology *technology)
{
    double gates = 0;
    for (Operator kind = 0; kind < OPERATOR_COUNT; kind++)
        gates += circuit->sizes[kind] * technology->area.operators[kind];
    return gates;
}

int circuit_latency(const Circuit *circuit, const Technology *technology)
{
    return (int)fmin(fmax(1, ceil(circuit->delay_ps / technology->delay.cycle)), INT16_MAX);
}
