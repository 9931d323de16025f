#include "target/packed/arithmetic.h"

#include "target/packed/idioms.h"

static LLVMValueRef operand(const Step *step, int index)
{
    return LLVMGetOperand(step->member, index);
}

static void follow(Step *step, int first, int count)
{
    LLVMValueRef operands[2];
    for (int i = 0; i < count; i++)
        operands[i] = operand(step, first + i);
    step_follow_operands(step, operands, count);
}

static void choose_extension(Step *step)
{
    step->is_signed = element_bits(step->member) == 1 ||
                      !interval_fits(step_range(step, step->member, false), step->bytes, false);
}

Step step_for_low_bits(Packer *packer, LLVMValueRef member)
{
    Step step = step_begin(packer, member);
    const int for_range = MIN(interval_bytes(step_range(&step, member, false), false),
                              interval_bytes(step_range(&step, member, true), true));
    step.bytes = MAX(step.bytes, MIN(for_range, bytes_for_bits(step_demanded_bits(&step))));
    choose_extension(&step);
    return step;
}

static bool is_unsigned_byte(const Step *step, LLVMValueRef value)
{
    return interval_fits(step_range(step, value, false), 1, false) &&
           step_operand_bytes(step, value) <= 1;
}

// A product of halves, or of bytes into halves, that is added to `sum` at no cost; else NULL.
static LLVMValueRef multiply_add(const Step *step, LLVMValueRef product, int index,
                                 LLVMValueRef sum)
{
    WordBuilder *words = &step->packer->words;
    if (step->bytes != 2 || !ir_is(product, LLVMMul) || !web_facts(step->packer->web, product))
        return NULL;
    LLVMValueRef factors[] = {LLVMGetOperand(product, 0), LLVMGetOperand(product, 1)};
    const bool widens = step->run == WORD_BYTES && is_unsigned_byte(step, factors[0]) &&
                        is_unsigned_byte(step, factors[1]);
    if (!widens && (!words->machine->mac || LLVMIsNull(sum)))
        return NULL;
    Step of_factors = *step;
    of_factors.bytes = widens ? 1 : 2;
    for (int i = 0; i < 2; i++)
        factors[i] = step_low_bits(&of_factors, factors[i], widens ? index / 2 : index);
    return words_packed(words,
                        !widens     ? "mac16"
                        : index % 2 ? "machiu8"
                                    : "maclou8",
                        factors[0], factors[1], sum);
}

static LLVMValueRef fused_product(const Step *step, int index)
{
    if (ir_is(step->member, LLVMMul))
        return multiply_add(step, step->member, index, step_constant(step, 0));
    for (int side = 1; side >= 0 && computation_of(step->member) == COMPUTES_ADD; side--) {
        LLVMValueRef fused =
            ir_is(operand(step, side), LLVMMul) && ir_only_user(operand(step, side))
                ? multiply_add(step, operand(step, side), index,
                               step_low_bits(step, operand(step, !side), index))
                : NULL;
        if (fused)
            return fused;
    }
    return NULL;
}

// Packed shifts take their counts modulo the width of a part.
static void make_room_for_counts(Step *step)
{
    const int64_t longest = step_range(step, operand(step, 1), false).high;
    step->bytes =
        MAX(step->bytes, bytes_for_bits((int)MIN(longest + 1, element_bits(step->member))));
}

// A product is left in words if the sum that takes it needs them, to become part of a dot product.
static bool joins_wide_sum(Packer *packer, LLVMValueRef product)
{
    for (LLVMValueRef value = product;;) {
        value = ir_only_user(value);
        if (!value || !web_facts(packer->web, value) ||
            (computation_of(value) != COMPUTES_ADD && computation_of(value) != COMPUTES_SUB))
            return false;
        if (step_for_low_bits(packer, value).bytes == WORD_BYTES)
            return true;
    }
}

static void pack_low_bits(Packer *packer, LLVMValueRef member, Computation computation)
{
    Step step = step_for_low_bits(packer, member);
    follow(&step, 0, 2);
    if (computation == COMPUTES_MUL)
        step.bytes = joins_wide_sum(packer, member) ? WORD_BYTES : MAX(step.bytes, 2);
    if (computation == COMPUTES_SHL)
        make_room_for_counts(&step);
    choose_extension(&step);
    for (int index = 0; index < step_registers(&step); index++) {
        LLVMValueRef word = fused_product(&step, index);
        if (!word) {
            LLVMValueRef left = step_low_bits(&step, operand(&step, 0), index);
            LLVMValueRef right = computation == COMPUTES_SHL
                                     ? step_number(&step, operand(&step, 1), index, false)
                                     : step_low_bits(&step, operand(&step, 1), index);
            int64_t weight;
            if (step.bytes == WORD_BYTES && computes_with_constant(member, COMPUTES_MUL, &weight))
                right = step_constant(&step, least_equivalent(weight, step_demanded_bits(&step)));
            word = step_apply(&step, computation, left, right);
        }
        step_define(&step, index, word);
    }
}

// Widens the parts to hold the first `count` operands as numbers. Those that are never negative
// are the same either way, and may then take fewer bytes; so it returns how they are to be read.
static bool make_room_for_numbers(Step *step, int count, bool is_signed)
{
    Interval all = {0, 0};
    for (int i = 0; i < count; i++) {
        const Interval range = step_range(step, operand(step, i), is_signed);
        all = (Interval){MIN(all.low, range.low), MAX(all.high, range.high)};
    }
    step->bytes = MAX(step->bytes, interval_bytes(all, all.low < 0));
    follow(step, 0, count);
    return step->bytes == WORD_BYTES ? is_signed : all.low < 0;
}

static void define_on_numbers(const Step *step, Computation computation, bool is_signed)
{
    for (int index = 0; index < step_registers(step); index++) {
        LLVMValueRef left = step_number(step, operand(step, 0), index, is_signed);
        LLVMValueRef right = step_number(step, operand(step, 1), index, is_signed);
        step_define(step, index, step_apply(step, computation, left, right));
    }
}

static void pack_right_shift(Step step, bool is_signed)
{
    Step whole = step;
    step.is_signed = make_room_for_numbers(&whole, 1, is_signed);
    // The bits that would be shifted in from above the parts may not matter.
    const int64_t reach =
        step_demanded_bits(&step) + step_range(&step, operand(&step, 1), false).high;
    follow(&step, 0, 1);
    step.bytes = MIN(whole.bytes, MAX(step.bytes, bytes_for_bits((int)MIN(reach, WORD_BITS))));
    make_room_for_counts(&step);
    define_on_numbers(&step, step.is_signed ? COMPUTES_ASHR : COMPUTES_LSHR, step.is_signed);
}

static void pack_extremum(Step step, Computation computation)
{
    const bool is_maximum = computation == COMPUTES_UMAX || computation == COMPUTES_SMAX;
    step.is_signed = make_room_for_numbers(&step, 2, computation >= COMPUTES_SMIN);
    define_on_numbers(&step, (step.is_signed ? COMPUTES_SMIN : COMPUTES_UMIN) + is_maximum,
                      step.is_signed);
}

// Without the operation for its very type, it is a sum in wider parts, and a clamp.
static void pack_saturating(Step step, Computation computation)
{
    const bool is_signed = computation >= COMPUTES_SADD_SAT;
    const bool adds = computation == COMPUTES_UADD_SAT || computation == COMPUTES_SADD_SAT;
    const int bytes = element_bytes(step.member);
    step.is_signed = is_signed;
    step.bytes = MAX(step.bytes, bytes);
    if (step.bytes == bytes && (bytes == WORD_BYTES || step.packer->words.machine->saturate)) {
        define_on_numbers(&step, computation, is_signed);
        return;
    }
    step.bytes = MAX(step.bytes, is_signed ? 2 * bytes : bytes);
    const Interval limits = interval_of_bits(element_bits(step.member), is_signed);
    for (int index = 0; index < step_registers(&step); index++) {
        LLVMValueRef left = step_number(&step, operand(&step, 0), index, is_signed);
        LLVMValueRef right = step_number(&step, operand(&step, 1), index, is_signed);
        LLVMValueRef high = step_constant(&step, limits.high);
        if (!is_signed) // no more than there is room for
            right = step_apply(&step, COMPUTES_UMIN, right,
                               adds ? step_apply(&step, COMPUTES_XOR, left, high) : left);
        LLVMValueRef word = step_apply(&step, adds ? COMPUTES_ADD : COMPUTES_SUB, left, right);
        if (is_signed)
            word = step_apply(
                &step, COMPUTES_SMIN,
                step_apply(&step, COMPUTES_SMAX, word, step_constant(&step, limits.low)), high);
        step_define(&step, index, word);
    }
}

static void pack_absolute(Step step)
{
    WordBuilder *words = &step.packer->words;
    const bool is_signed = make_room_for_numbers(&step, 1, true);
    LLVMValueRef zero = step_constant(&step, 0);
    for (int index = 0; index < step_registers(&step); index++) {
        LLVMValueRef word = step_number(&step, operand(&step, 0), index, true);
        LLVMTypeRef type = LLVMTypeOf(word);
        LLVMValueRef arguments[] = {word, LLVMConstNull(ir_builder_int_type(words->builder, 1))};
        step_define(&step, index,
                    step.bytes < WORD_BYTES
                        ? step_apply_named(&step, "absd", is_signed, word, zero)
                        : ir_build_intrinsic(words->builder, "llvm.abs", &type, 1, arguments, 2));
    }
}

// Parts are only compared for being equal or less; the rest is swapped, or inverted, or both.
static LLVMValueRef compare_parts(const Step *step, bool is_signed, LLVMValueRef left,
                                  LLVMValueRef right)
{
    const LLVMIntPredicate predicate = LLVMGetICmpPredicate(step->member);
    const LLVMIntPredicate order =
        predicate >= LLVMIntSGT ? predicate - LLVMIntSGT + LLVMIntUGT : predicate;
    const bool swaps = order == LLVMIntUGT || order == LLVMIntULE;
    const bool inverts = order == LLVMIntNE || order == LLVMIntUGE || order == LLVMIntULE;
    LLVMValueRef mask =
        order <= LLVMIntNE
            ? step_apply_named(step, "seq", true, left, right)
            : step_apply_named(step, "slt", is_signed, swaps ? right : left, swaps ? left : right);
    return inverts ? step_apply(step, COMPUTES_XOR, mask, step_constant(step, -1)) : mask;
}

static void pack_comparison(Step step)
{
    WordBuilder *words = &step.packer->words;
    const LLVMIntPredicate predicate = LLVMGetICmpPredicate(step.member);
    Step as_signed = step, as_unsigned = step;
    const bool has_negatives = make_room_for_numbers(&as_signed, 2, true);
    make_room_for_numbers(&as_unsigned, 2, false);
    const bool is_signed =
        predicate <= LLVMIntNE ? as_signed.bytes < as_unsigned.bytes : predicate >= LLVMIntSGT;
    step.bytes = is_signed ? as_signed.bytes : as_unsigned.bytes;
    step.is_signed = true;
    for (int index = 0; index < step_registers(&step); index++) {
        LLVMValueRef left = step_number(&step, operand(&step, 0), index, is_signed);
        LLVMValueRef right = step_number(&step, operand(&step, 1), index, is_signed);
        if (step.bytes < WORD_BYTES) {
            step_define(&step, index,
                        compare_parts(&step, is_signed && has_negatives, left, right));
            continue;
        }
        const int lanes = step.packer->lanes;
        LLVMValueRef truth =
            LLVMBuildICmp(words->builder, predicate, words_spread(words, left, lanes),
                          words_spread(words, right, lanes), "");
        step_define(&step, index, words_extend(words, truth, true));
    }
}

static LLVMValueRef choose(const Step *step, int index, LLVMValueRef yes, LLVMValueRef no)
{
    WordBuilder *words = &step->packer->words;
    const int lanes = step->packer->lanes;
    LLVMValueRef condition = operand(step, 0);
    if (ir_is_vector(LLVMTypeOf(condition))) {
        LLVMValueRef mask = step_low_bits(step, condition, index);
        int64_t constant;
        if (step->bytes < WORD_BYTES && LLVMIsNull(no))
            return words_plain(words, COMPUTES_AND, mask, yes);
        if (step->bytes < WORD_BYTES && computes_with_constant(mask, COMPUTES_XOR, &constant) &&
            constant == -1)
            return words_packed(words, "selbits", LLVMGetOperand(mask, 0), no, yes);
        if (step->bytes < WORD_BYTES)
            return words_packed(words, "selbits", mask, yes, no);
        condition = ir_is(mask, LLVMSExt) && element_bits(LLVMGetOperand(mask, 0)) == 1
                        ? LLVMGetOperand(mask, 0)
                        : LLVMBuildIsNotNull(words->builder, mask, "");
    }
    return LLVMBuildSelect(words->builder, condition, words_spread(words, yes, lanes),
                           words_spread(words, no, lanes), "");
}

static void pack_select(Packer *packer, LLVMValueRef member)
{
    Step step = step_for_low_bits(packer, member);
    follow(&step, 1, 2);
    if (!step_operand_bytes(&step, operand(&step, 1)) &&
        !step_operand_bytes(&step, operand(&step, 2)))
        follow(&step, 0, 1);
    choose_extension(&step);
    for (int index = 0; index < step_registers(&step); index++) {
        LLVMValueRef yes = step_low_bits(&step, operand(&step, 1), index);
        LLVMValueRef no = step_low_bits(&step, operand(&step, 2), index);
        step_define(&step, index, choose(&step, index, yes, no));
    }
}

// A cast builds nothing: it only says how the same fields are to be read.
static void pack_cast(Step step, Computation computation)
{
    Packer *packer = step.packer;
    LLVMValueRef source = operand(&step, 0);
    if (computation == COMPUTES_ZEXT && element_bits(source) == 1) {
        follow(&step, 0, 1);
        for (int index = 0; index < step_registers(&step); index++)
            step_define(&step, index,
                        step_apply(&step, COMPUTES_AND, step_low_bits(&step, source, index),
                                   step_constant(&step, 1)));
        return;
    }
    const bool extends = computation <= COMPUTES_SEXT && element_bits(source) > 1 &&
                         step_demanded_bits(&step) > element_bits(source);
    const Columns *known = columns_find(packer, source);
    const int run = known ? known->run : step.run;
    Columns *columns = columns_define(packer, step.member, run, column_count(packer, source));
    for (int index = 0; index < columns->count; index++) {
        Field *field = &columns->fields[index];
        *field = extends
                     ? column_as_number(packer, source, run, index, computation == COMPUTES_SEXT)
                     : column_of(packer, source, run, index);
        if (computation == COMPUTES_FREEZE)
            field->word = word_builder_freeze(&packer->words, field->word);
    }
}

void pack_arithmetic(Packer *packer, LLVMValueRef member)
{
    if (pack_idiom(packer, member))
        return;
    const Computation computation = computation_of(member);
    Step step = step_begin(packer, member);
    if (computation <= COMPUTES_SHL) {
        pack_low_bits(packer, member, computation);
    } else if (computation <= COMPUTES_ASHR) {
        pack_right_shift(step, computation == COMPUTES_ASHR);
    } else if (computation <= COMPUTES_SREM) {
        step.bytes = WORD_BYTES;
        define_on_numbers(&step, computation,
                          computation == COMPUTES_SDIV || computation == COMPUTES_SREM);
    } else if (computation <= COMPUTES_SMAX) {
        pack_extremum(step, computation);
    } else if (computation <= COMPUTES_SSUB_SAT) {
        pack_saturating(step, computation);
    } else if (computation == COMPUTES_ABS) {
        pack_absolute(step);
    } else if (computation <= COMPUTES_FREEZE) {
        pack_cast(step, computation);
    } else if (computation == COMPUTES_COMPARISON) {
        pack_comparison(step);
    } else {
        pack_select(packer, member);
    }
}
