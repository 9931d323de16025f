#include "target/packed/ranges.h"

enum { MAX_DEPTH = 48, MAX_SUMMANDS = 8 };

Interval interval_of_bits(int bits, bool is_signed)
{
    const int64_t low = is_signed ? -(INT64_C(1) << (bits - 1)) : 0;
    return (Interval){low, low + (INT64_C(1) << bits) - 1};
}

int interval_bytes(Interval interval, bool is_signed)
{
    int bytes = 1;
    while (bytes < WORD_BYTES && !interval_fits(interval, bytes, is_signed))
        bytes *= 2;
    return bytes;
}

static Interval either(Interval left, Interval right)
{
    return (Interval){MIN(left.low, right.low), MAX(left.high, right.high)};
}

static Interval sum(Interval left, Interval right)
{
    return (Interval){left.low + right.low, left.high + right.high};
}

static Interval difference(Interval left, Interval right)
{
    return (Interval){left.low - right.high, left.high - right.low};
}

// Wide enough to stand for any value of 32 bits, if the product is wider.
static Interval product(Interval left, Interval right)
{
    const double corners[] = {
        (double)left.low * (double)right.low, (double)left.low * (double)right.high,
        (double)left.high * (double)right.low, (double)left.high * (double)right.high};
    Interval result = {INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
        if (ABS(corners[i]) > UINT32_MAX)
            return interval_of_bits(WORD_BITS, false);
        result = either(result, (Interval){(int64_t)corners[i], (int64_t)corners[i]});
    }
    return result;
}

static Interval clamped(Interval interval, Interval limits)
{
    return (Interval){CLAMP(interval.low, limits.low, limits.high),
                      CLAMP(interval.high, limits.low, limits.high)};
}

// Whichever reading is narrower. Either will do where the result wraps around.
static Interval range_modulo(Ranges *ranges, LLVMValueRef value)
{
    const Interval as_signed = range_of(ranges, value, true);
    const Interval as_unsigned = range_of(ranges, value, false);
    return as_signed.high - as_signed.low <= as_unsigned.high - as_unsigned.low ? as_signed
                                                                                : as_unsigned;
}

static LLVMValueRef without_zeros(LLVMValueRef value)
{
    return ir_is(value, LLVMZExt) ? LLVMGetOperand(value, 0) : value;
}

// n, if `rest` is n - weight and neither is negative; else 0.
static int64_t total_of_weights(Ranges *ranges, LLVMValueRef weight, LLVMValueRef rest)
{
    rest = without_zeros(rest);
    const bool flips = ir_is(rest, LLVMXor);
    int64_t total;
    if ((!flips && !ir_is(rest, LLVMSub)) || !element_bits(rest) ||
        !ir_constant_value(LLVMGetOperand(rest, flips), &total) ||
        without_zeros(LLVMGetOperand(rest, !flips)) != without_zeros(weight))
        return 0;
    total &= interval_of_bits(element_bits(rest), false).high;
    const bool subtracts = !flips || (total & (total + 1)) == 0;
    return subtracts && range_of(ranges, weight, false).high <= total ? total : 0;
}

// x * w + y * (n - w) lies between n * x and n * y, though each product alone may reach that far.
static bool find_blend(Ranges *ranges, LLVMValueRef first, LLVMValueRef second, Interval *blend)
{
    for (int sides = 0; sides < 4 && ir_is(first, LLVMMul) && ir_is(second, LLVMMul); sides++) {
        const int left = sides & 1, right = sides >> 1;
        const int64_t total =
            total_of_weights(ranges, LLVMGetOperand(first, left), LLVMGetOperand(second, right));
        if (total == 0)
            continue;
        *blend = product(either(range_modulo(ranges, LLVMGetOperand(first, !left)),
                                range_modulo(ranges, LLVMGetOperand(second, !right))),
                         (Interval){total, total});
        return true;
    }
    return false;
}

static Interval range_of_sum(Ranges *ranges, LLVMValueRef root)
{
    LLVMValueRef terms[MAX_SUMMANDS] = {root};
    int count = 1;
    for (int i = 0; i < count; i++) {
        while (count < MAX_SUMMANDS && computation_of(terms[i]) == COMPUTES_ADD) {
            terms[count++] = LLVMGetOperand(terms[i], 1);
            terms[i] = LLVMGetOperand(terms[i], 0);
        }
    }
    Interval total = {0, 0};
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < count && terms[i]; j++) {
            Interval blend;
            if (j != i && terms[j] && find_blend(ranges, terms[i], terms[j], &blend)) {
                total = sum(total, blend);
                terms[i] = terms[j] = NULL;
            }
        }
    }
    for (int i = 0; i < count; i++)
        if (terms[i])
            total = sum(total, range_modulo(ranges, terms[i]));
    return total;
}

// The least range of the form of interval_of_bits that holds both.
static Interval range_of_logic(Interval left, Interval right)
{
    const Interval both = either(left, right);
    const int bits = (int)g_bit_storage(MAX(both.high, ~both.low));
    return interval_of_bits(bits + (both.low < 0), both.low < 0);
}

static Interval range_of_choices(Ranges *ranges, LLVMValueRef value, int first, int end)
{
    Interval all[2] = {{INT64_MAX, INT64_MIN}, {INT64_MAX, INT64_MIN}};
    for (int i = first; i < end; i++)
        for (int is_signed = 0; is_signed < 2; is_signed++)
            all[is_signed] =
                either(all[is_signed], range_of(ranges, LLVMGetOperand(value, i), is_signed));
    return all[all[true].high - all[true].low <= all[false].high - all[false].low];
}

static bool reads_signed(Computation computation)
{
    return computation == COMPUTES_ASHR || computation == COMPUTES_SDIV ||
           computation == COMPUTES_SMIN || computation == COMPUTES_SMAX ||
           computation == COMPUTES_SADD_SAT || computation == COMPUTES_SSUB_SAT;
}

static Interval range_of_binary(Ranges *ranges, LLVMValueRef value, Computation computation)
{
    const bool is_signed = reads_signed(computation);
    const Interval any = interval_of_bits(element_bits(value), is_signed);
    const Interval x = range_of(ranges, LLVMGetOperand(value, 0), is_signed);
    const Interval y = range_of(ranges, LLVMGetOperand(value, 1), is_signed);
    const Interval counts = clamped(y, (Interval){0, element_bits(value) - 1});
    switch (computation) {
    case COMPUTES_AND:
        return (Interval){0, MIN(x.high, y.high)};
    case COMPUTES_SHL:
        return product(range_modulo(ranges, LLVMGetOperand(value, 0)),
                       (Interval){INT64_C(1) << counts.low, INT64_C(1) << counts.high});
    case COMPUTES_LSHR:
    case COMPUTES_ASHR:
        return either((Interval){x.low >> counts.low, x.high >> counts.low},
                      (Interval){x.low >> counts.high, x.high >> counts.high});
    case COMPUTES_UDIV:
    case COMPUTES_SDIV:
        return y.low > 0 ? either((Interval){x.low / y.low, x.high / y.low},
                                  (Interval){x.low / y.high, x.high / y.high})
                         : any;
    case COMPUTES_UREM:
        return y.low > 0 ? (Interval){0, MIN(x.high, y.high - 1)} : any;
    case COMPUTES_UMIN:
    case COMPUTES_SMIN:
        return (Interval){MIN(x.low, y.low), MIN(x.high, y.high)};
    case COMPUTES_UMAX:
    case COMPUTES_SMAX:
        return (Interval){MAX(x.low, y.low), MAX(x.high, y.high)};
    case COMPUTES_UADD_SAT:
    case COMPUTES_SADD_SAT:
        return clamped(sum(x, y), any);
    case COMPUTES_USUB_SAT:
    case COMPUTES_SSUB_SAT:
        return clamped(difference(x, y), any);
    default:
        return any;
    }
}

static Interval range_of_constant(LLVMValueRef constant)
{
    int64_t number;
    if (ir_constant_value(constant, &number))
        return (Interval){number, number};
    Interval all = {0, 0}; // zero stands for undefined elements
    for (int i = 0; i < element_count(constant) && !LLVMIsUndef(constant); i++) {
        LLVMValueRef element = LLVMGetAggregateElement(constant, i);
        if (element && ir_constant_value(element, &number))
            all = either(all, (Interval){number, number});
        else if (!element || !LLVMIsUndef(element))
            return interval_of_bits(element_bits(constant), false);
    }
    return all;
}

// Each element equals some number in the result, modulo its width.
static Interval derive(Ranges *ranges, LLVMValueRef value)
{
    const Interval any = interval_of_bits(element_bits(value), false);
    if (LLVMIsAConstant(value))
        return range_of_constant(value);
    if (splatted_scalar(value))
        return range_modulo(ranges, splatted_scalar(value));
    const Computation computation = computation_of(value);
    if (computation == COMPUTES_OTHER || !element_bits(LLVMGetOperand(value, 0)))
        return any;
    LLVMValueRef first = LLVMGetOperand(value, 0);
    switch (computation) {
    case COMPUTES_ADD:
        return range_of_sum(ranges, value);
    case COMPUTES_SUB:
    case COMPUTES_MUL:
        return (computation == COMPUTES_SUB ? difference : product)(
            range_modulo(ranges, first), range_modulo(ranges, LLVMGetOperand(value, 1)));
    case COMPUTES_OR:
    case COMPUTES_XOR:
        return range_of_logic(range_modulo(ranges, first),
                              range_modulo(ranges, LLVMGetOperand(value, 1)));
    case COMPUTES_ABS: {
        const Interval x = range_of(ranges, first, true);
        return (Interval){0, MAX(x.high, -x.low)};
    }
    case COMPUTES_ZEXT:
    case COMPUTES_SEXT:
        return range_of(ranges, first, computation == COMPUTES_SEXT);
    case COMPUTES_TRUNC:
        return range_modulo(ranges, first);
    case COMPUTES_SELECT:
        return range_of_choices(ranges, value, 1, 3);
    case COMPUTES_PHI:
    case COMPUTES_SHUFFLE:
        return range_of_choices(ranges, value, 0, LLVMGetNumOperands(value));
    case COMPUTES_FREEZE: // of poison, it may be anything
    case COMPUTES_COMPARISON:
        return any;
    default:
        return range_of_binary(ranges, value, computation);
    }
}

Interval range_of(Ranges *ranges, LLVMValueRef value, bool is_signed)
{
    const int bits = element_bits(value);
    const Interval any = interval_of_bits(bits, is_signed);
    int number = pointer_index_get(&ranges->numbers, value);
    if (number < 0 && ranges->depth == MAX_DEPTH)
        return any;
    if (number < 0) {
        // A cycle through a phi finds this first answer.
        number = ranges->known.count;
        pointer_index_set(&ranges->numbers, value, number);
        ARRAY_PUSH(&ranges->known, any);
        ranges->depth++;
        const Interval derived = derive(ranges, value);
        ranges->depth--;
        ranges->known.items[number] = derived.low <= derived.high ? derived : any;
    }
    const Interval known = ranges->known.items[number];
    const int64_t wraps = (known.low - any.low) >> bits;
    const int64_t shift = wraps * (INT64_C(1) << bits);
    const Interval moved = {known.low - shift, known.high - shift};
    return interval_holds(any, moved) ? moved : any;
}

void ranges_free(Ranges *ranges)
{
    pointer_index_free(&ranges->numbers);
    ARRAY_FREE(&ranges->known);
}
