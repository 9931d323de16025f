#include "target/packed/idioms.h"

// The two operands of an instruction, as numbers that fit the step's parts.
typedef struct Pair {
    LLVMValueRef operands[2];
    bool is_signed;
} Pair;

static Pair operands_of(LLVMValueRef instruction)
{
    return (Pair){{LLVMGetOperand(instruction, 0), LLVMGetOperand(instruction, 1)}, false};
}

static bool pair_fits(const Step *step, const Pair *pair, bool is_signed)
{
    for (int i = 0; i < 2; i++)
        if (!interval_fits(step_range(step, pair->operands[i], is_signed), step->bytes, is_signed))
            return false;
    return true;
}

// Finds the narrowest parts that hold both, and whose sum or product the member's type holds.
static bool fit_pair(Step *step, Pair *pair, bool must_be_signed)
{
    step_follow_operands(step, pair->operands, 2);
    for (; step->bytes < element_bytes(step->member); step->bytes *= 2) {
        pair->is_signed = must_be_signed || !pair_fits(step, pair, false);
        if (pair_fits(step, pair, pair->is_signed))
            return true;
    }
    return false;
}

static void define_by(const Step *step, const char *stem, const Pair *pair)
{
    for (int index = 0; index < step_registers(step); index++) {
        LLVMValueRef left = step_low_bits(step, pair->operands[0], index);
        LLVMValueRef right = step_low_bits(step, pair->operands[1], index);
        step_define(step, index, step_apply_named(step, stem, pair->is_signed, left, right));
    }
}

static bool swaps_operands(LLVMValueRef left, LLVMValueRef right)
{
    return LLVMGetOperand(left, 0) == LLVMGetOperand(right, 1) &&
           LLVMGetOperand(left, 1) == LLVMGetOperand(right, 0);
}

// Whether a comparison of `compared` orders the numbers of `operand`, which may extend it.
static bool stands_for(const Step *step, LLVMValueRef compared, LLVMValueRef operand,
                       bool is_signed)
{
    if (compared == operand)
        return is_signed || step_range(step, operand, true).low >= 0;
    return ir_is(operand, is_signed ? LLVMSExt : LLVMZExt) &&
           LLVMGetOperand(operand, 0) == compared;
}

// a - b, if the member is a > b ? a - b : b - a in any of its spellings; else NULL.
static LLVMValueRef chosen_difference(const Step *step)
{
    LLVMValueRef test = LLVMGetOperand(step->member, 0);
    LLVMValueRef yes = LLVMGetOperand(step->member, 1), no = LLVMGetOperand(step->member, 2);
    if (!ir_is(test, LLVMICmp) || LLVMGetICmpPredicate(test) <= LLVMIntNE || !ir_is(yes, LLVMSub) ||
        !ir_is(no, LLVMSub) || !swaps_operands(yes, no))
        return NULL;
    const LLVMIntPredicate predicate = LLVMGetICmpPredicate(test);
    const bool is_signed = predicate >= LLVMIntSGT;
    const bool is_less = predicate >= (is_signed ? LLVMIntSLT : LLVMIntULT);
    for (int i = 0; i < 2; i++)
        if (!stands_for(step, LLVMGetOperand(test, i ^ is_less), LLVMGetOperand(yes, i), is_signed))
            return NULL;
    return yes;
}

// The distance of the operands of `difference`, which may be NULL.
static bool pack_distance(Step step, LLVMValueRef difference)
{
    if (!difference || !ir_is(difference, LLVMSub))
        return false;
    Pair pair = operands_of(difference);
    if (!fit_pair(&step, &pair, false))
        return false;
    for (int i = 0; i < 2; i++) {
        const MemberFacts *facts = web_facts(step.packer->web, pair.operands[i]);
        if (facts && facts->demanded_bits < step.bytes * BYTE_BITS)
            return false;
    }
    define_by(&step, "absd", &pair);
    return true;
}

// Takes the 1 out of a + b + 1, wherever it stands.
static bool take_rounding(Pair *pair)
{
    int64_t constant;
    if (ir_constant_value(pair->operands[1], &constant) && constant == 1 &&
        computation_of(pair->operands[0]) == COMPUTES_ADD) {
        *pair = operands_of(pair->operands[0]);
        return true;
    }
    for (int i = 0; i < 2; i++) {
        if (computes_with_constant(pair->operands[i], COMPUTES_ADD, &constant) && constant == 1) {
            pair->operands[i] = LLVMGetOperand(pair->operands[i], 0);
            return true;
        }
    }
    return false;
}

// (a + b) >> 1, (a + b + 1) >> 1, (a - b) >> 1 and a * b >> 16
static bool pack_shifted(Step step)
{
    LLVMValueRef inner = LLVMGetOperand(step.member, 0);
    const Computation computation = computation_of(inner);
    const bool multiplies = computation == COMPUTES_MUL;
    const bool averages = (computation == COMPUTES_ADD || computation == COMPUTES_SUB) &&
                          step.packer->words.machine->saturate;
    int64_t count;
    if (!ir_constant_value(LLVMGetOperand(step.member, 1), &count) ||
        !(multiplies ? count == 2 * BYTE_BITS : averages && count == 1))
        return false;
    Pair pair = operands_of(inner);
    const bool rounds = computation == COMPUTES_ADD && take_rounding(&pair);
    step.bytes = MAX(step.bytes, multiplies ? 2 : 1);
    if (!fit_pair(&step, &pair, computation == COMPUTES_SUB))
        return false;
    // The two kinds of shift differ only in the bits that they shift in.
    const bool keeps_sign = computation_of(step.member) == COMPUTES_ASHR;
    const bool is_moot = step_demanded_bits(&step) + count <= element_bits(step.member) ||
                         step_range(&step, inner, true).low >= 0;
    if (keeps_sign != pair.is_signed && !is_moot)
        return false;
    step.is_signed = pair.is_signed;
    define_by(&step,
              multiplies                    ? "mulh"
              : computation == COMPUTES_SUB ? "hsub"
              : rounds                      ? "avgr"
                                            : "avg",
              &pair);
    return true;
}

// What a run of minima and maxima with constants starts from. They clamp it to `bounds`.
static LLVMValueRef clamped_value(const Step *step, LLVMValueRef value, Interval *bounds, int depth)
{
    enum { MAX_DEPTH = 4 };
    const Computation computation = computation_of(value);
    int64_t bound;
    if (depth < MAX_DEPTH && is_minimum_or_maximum(computation) &&
        ir_constant_value(LLVMGetOperand(value, 1), &bound)) {
        LLVMValueRef start = clamped_value(step, LLVMGetOperand(value, 0), bounds, depth + 1);
        if (computation >= COMPUTES_SMIN || (bound >= 0 && bounds->low >= 0)) {
            *bounds = computation == COMPUTES_UMIN || computation == COMPUTES_SMIN
                          ? (Interval){MIN(bounds->low, bound), MIN(bounds->high, bound)}
                          : (Interval){MAX(bounds->low, bound), MAX(bounds->high, bound)};
            return start;
        }
    }
    *bounds = step_range(step, value, true);
    return value;
}

// A register of the value, with each element saturated to the step's parts.
static LLVMValueRef narrow(const Step *step, LLVMValueRef value, int index)
{
    Step wider = *step;
    wider.bytes *= 2;
    wider.is_signed = true;
    const bool fits = interval_fits(step_range(step, value, true), wider.bytes, true);
    LLVMValueRef halves[2];
    for (int i = 0; i < 2; i++)
        halves[i] = fits && (wider.bytes == WORD_BYTES || step_operand_bytes(step, value) <= 2)
                        ? step_number(&wider, value, 2 * index + i, true)
                        : narrow(&wider, value, 2 * index + i);
    return words_by_part(&step->packer->words, step->is_signed ? "packs" : "packus", step->bytes,
                         halves[0], halves[1]);
}

// Whether the value is a sum or difference that saturates in the step's parts; it sets their sign.
static bool is_saturating_sum(Step *step, LLVMValueRef value, Interval bounds)
{
    const Computation computation = computation_of(value);
    if ((computation != COMPUTES_ADD && computation != COMPUTES_SUB) ||
        step->bytes >= element_bytes(value))
        return false;
    const Pair pair = operands_of(value);
    for (int is_signed = 0; is_signed < 2; is_signed++) {
        if (interval_fits(bounds, step->bytes, is_signed) && pair_fits(step, &pair, is_signed)) {
            step->is_signed = is_signed;
            return true;
        }
    }
    return false;
}

static LLVMValueRef saturating_sum(const Step *step, LLVMValueRef sum, int index)
{
    static const Computation saturating[2][2] = {{COMPUTES_UADD_SAT, COMPUTES_USUB_SAT},
                                                 {COMPUTES_SADD_SAT, COMPUTES_SSUB_SAT}};
    LLVMValueRef left = step_low_bits(step, LLVMGetOperand(sum, 0), index);
    LLVMValueRef right = step_low_bits(step, LLVMGetOperand(sum, 1), index);
    return step_apply(step, saturating[step->is_signed][computation_of(sum) == COMPUTES_SUB], left,
                      right);
}

// min(max(x, low), high): x is saturated first, and what is left of the bounds is applied packed.
static bool pack_clamp(Step step)
{
    Interval bounds;
    LLVMValueRef value = clamped_value(&step, step.member, &bounds, 0);
    const Interval before = step_range(&step, value, true);
    step.bytes = MAX(step.bytes, MIN(interval_bytes(bounds, false), interval_bytes(bounds, true)));
    step.is_signed = !interval_fits(bounds, step.bytes, false);
    if (!step.packer->words.machine->saturate || value == step.member ||
        step.bytes >= element_bytes(value) || interval_fits(before, step.bytes, step.is_signed))
        return false;
    const bool adds = is_saturating_sum(&step, value, bounds);
    if (!adds && step_demanded_bits(&step) > step.bytes * BYTE_BITS)
        return false;
    const Interval parts = interval_of_bits(step.bytes * BYTE_BITS, step.is_signed);
    for (int index = 0; index < step_registers(&step); index++) {
        LLVMValueRef word =
            adds ? saturating_sum(&step, value, index) : narrow(&step, value, index);
        if (bounds.low > MAX(parts.low, before.low))
            word = step_apply_named(&step, "max", step.is_signed, word,
                                    step_constant(&step, bounds.low));
        if (bounds.high < MIN(parts.high, before.high))
            word = step_apply_named(&step, "min", step.is_signed, word,
                                    step_constant(&step, bounds.high));
        step_define(&step, index, word);
    }
    return true;
}

// x / n of halves, as the high product with a reciprocal (Granlund and Montgomery, "Division by
// Invariant Integers using Multiplication", PLDI 1994).
static bool pack_quotient(Step step)
{
    enum { HALF_BITS = 16 };
    LLVMValueRef dividend = LLVMGetOperand(step.member, 0);
    const Interval range =
        step_range(&step, dividend, computation_of(step.member) == COMPUTES_SDIV);
    int64_t divisor;
    step.bytes = MAX(step.bytes, 2);
    if (step.bytes != 2 || !interval_fits(range, 2, false) ||
        !ir_constant_value(LLVMGetOperand(step.member, 1), &divisor) || divisor < 2)
        return false;
    for (int shift = 0; shift < HALF_BITS; shift++) {
        const int64_t scale = INT64_C(1) << (HALF_BITS + shift);
        const int64_t reciprocal = (scale + divisor - 1) / divisor;
        if (reciprocal > UINT16_MAX || (reciprocal * divisor - scale) * range.high >= scale)
            continue;
        for (int index = 0; index < step_registers(&step); index++) {
            LLVMValueRef word =
                step_apply_named(&step, "mulh", false, step_number(&step, dividend, index, false),
                                 step_constant(&step, reciprocal));
            step_define(&step, index,
                        shift ? step_apply(&step, COMPUTES_LSHR, word, step_constant(&step, shift))
                              : word);
        }
        return true;
    }
    return false;
}

bool pack_idiom(Packer *packer, LLVMValueRef member)
{
    const Step step = step_begin(packer, member);
    const Computation computation = computation_of(member);
    switch (computation) {
    case COMPUTES_ABS:
        return pack_distance(step, LLVMGetOperand(member, 0));
    case COMPUTES_SELECT:
        return pack_distance(step, chosen_difference(&step));
    case COMPUTES_LSHR:
    case COMPUTES_ASHR:
        return pack_shifted(step);
    case COMPUTES_UDIV:
    case COMPUTES_SDIV:
        return pack_quotient(step);
    default:
        return is_minimum_or_maximum(computation) && pack_clamp(step);
    }
}
