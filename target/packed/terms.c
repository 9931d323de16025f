#include "target/packed/terms.h"

#include "target/shim/shim.h"

enum { MAX_SUMMANDS = 512, MAX_SHARED_SUMMANDS = 8, MAX_SHARED_DEPTH = 6 };

typedef struct SumReader {
    const WordBuilder *words;
    Ranges *ranges;
    LLVMValueRef root;
    int used_bits;    // of the sum
    bool cuts_weight; // so that the sum's other bits will change
    SummandArray summands;
    int visits;
} SumReader;

static bool adds_or_subtracts(LLVMValueRef value)
{
    return computation_of(value) == COMPUTES_ADD || computation_of(value) == COMPUTES_SUB;
}

static bool is_absorbed(LLVMValueRef value)
{
    LLVMValueRef user = ir_only_user(value);
    return user && adds_or_subtracts(user) &&
           LLVMGetInstructionParent(user) == LLVMGetInstructionParent(value);
}

bool ends_sum(LLVMValueRef instruction)
{
    return (adds_or_subtracts(instruction) || ir_is(instruction, LLVMMul)) &&
           element_bits(instruction) > BYTE_BITS && !is_absorbed(instruction);
}

// The low bits that matter, as far as a line of single users shows.
static int used_bits(LLVMValueRef value, int depth)
{
    LLVMValueRef user = depth < MAX_SHARED_DEPTH ? ir_only_user(value) : NULL;
    if (!user || !element_bits(user))
        return element_bits(value);
    const Computation computation = computation_of(user);
    int64_t count = 0;
    const bool looks_low = (computation >= COMPUTES_ADD && computation <= COMPUTES_XOR) ||
                           computation == COMPUTES_TRUNC ||
                           computes_with_constant(user, COMPUTES_LSHR, &count) ||
                           computes_with_constant(user, COMPUTES_ASHR, &count);
    return looks_low && count >= 0
               ? (int)MIN(used_bits(user, depth + 1) + count, element_bits(value))
               : element_bits(value);
}

static int64_t least_weight(SumReader *reader, int64_t weight)
{
    const int64_t least = least_equivalent(weight, reader->used_bits);
    reader->cuts_weight |= least != weight;
    return least;
}

static bool read_factor(SumReader *reader, LLVMValueRef value, Factor *factor)
{
    value = without_splat(value);
    const Field field = field_read(reader->words, value);
    const Interval known = range_of(reader->ranges, value, true);
    const Interval of_field = interval_of_bits(field.bytes * BYTE_BITS, field.is_signed);
    const bool is_signed = known.low < 0;
    if (field.bytes < WORD_BYTES && interval_bytes(known, is_signed) >= field.bytes) {
        *factor = (Factor){field, interval_holds(of_field, known) ? known : of_field,
                           field.word != value};
        return true;
    }
    *factor = (Factor){{field.word, field.offset, interval_bytes(known, is_signed), is_signed},
                       known,
                       field.word != value};
    return factor->field.bytes < WORD_BYTES;
}

static bool is_unsigned_byte(const Factor *factor)
{
    return interval_fits(factor->range, 1, false);
}

// abs(x - y), or one part of a packed distance.
static bool read_distance(SumReader *reader, Summand *summand)
{
    const Field field = field_read(reader->words, summand->value);
    if (field.bytes == 1 && !field.is_signed && words_is(reader->words, field.word, "absdu8")) {
        for (int i = 0; i < 2; i++)
            *(i ? &summand->y : &summand->x) = (Factor){
                {LLVMGetOperand(field.word, i), field.offset, 1, false}, {0, UINT8_MAX}, true};
        return true;
    }
    LLVMValueRef value = summand->value;
    if (ir_is(value, LLVMZExt))
        value = LLVMGetOperand(value, 0);
    LLVMValueRef difference =
        computation_of(value) == COMPUTES_ABS ? LLVMGetOperand(value, 0) : NULL;
    return difference && ir_is(difference, LLVMSub) && element_bits(difference) > BYTE_BITS &&
           read_factor(reader, LLVMGetOperand(difference, 0), &summand->x) &&
           read_factor(reader, LLVMGetOperand(difference, 1), &summand->y) &&
           is_unsigned_byte(&summand->x) && is_unsigned_byte(&summand->y);
}

static SummandKind classify(SumReader *reader, Summand *summand)
{
    LLVMValueRef value = summand->value;
    const bool is_unit = ABS(summand->scale) == 1;
    if (LLVMIsAConstant(value) || splatted_scalar(value))
        return SUMMAND_OTHER;
    if (is_unit && ir_is(value, LLVMMul) &&
        read_factor(reader, LLVMGetOperand(value, 0), &summand->x) &&
        read_factor(reader, LLVMGetOperand(value, 1), &summand->y))
        return SUMMAND_PRODUCT;
    if (is_unit && read_distance(reader, summand))
        return SUMMAND_DISTANCE;
    const int64_t least = least_weight(reader, summand->scale);
    const Interval weight = {least, least};
    summand->y =
        (Factor){{words_constant(reader->words, weight.low), 0, 2, weight.low < 0}, weight, false};
    // In a sum of halves, every value is a factor, but only an extended byte is a narrow one.
    return interval_fits(weight, 2, weight.low < 0) && read_factor(reader, value, &summand->x) &&
                   (!is_unit || summand->x.field.bytes < element_bytes(value))
               ? SUMMAND_WEIGHTED
               : SUMMAND_OTHER;
}

// The constant by which the instruction multiplies its first operand; 0 if it does not.
static int64_t constant_factor(SumReader *reader, LLVMValueRef value)
{
    int64_t constant;
    if (computes_with_constant(value, COMPUTES_SHL, &constant))
        return constant >= 0 && constant < 2 * BYTE_BITS ? INT64_C(1) << constant : 0;
    if (!computes_with_constant(value, COMPUTES_MUL, &constant))
        return 0;
    constant = least_weight(reader, constant);
    return ABS(constant) <= UINT16_MAX ? constant : 0;
}

static void read_sum(SumReader *reader, LLVMValueRef value, int64_t scale, int depth);

static void read_operands(SumReader *reader, LLVMValueRef value, int64_t scale, int depth)
{
    const int64_t factor = constant_factor(reader, value);
    read_sum(reader, LLVMGetOperand(value, 0), factor ? scale * factor : scale, depth);
    if (!factor)
        read_sum(reader, LLVMGetOperand(value, 1), ir_is(value, LLVMSub) ? -scale : scale, depth);
}

// A part that is scaled, or that has other users, is opened only if it has nothing but weighted
// factors.
static bool try_opening(SumReader *reader, LLVMValueRef value, int64_t scale, int depth)
{
    SummandArray *summands = &reader->summands;
    const int before = summands->count;
    if (depth == MAX_SHARED_DEPTH || ABS(scale) > UINT16_MAX)
        return false;
    read_operands(reader, value, scale, depth + 1);
    bool is_all_weighted = summands->count - before <= MAX_SHARED_SUMMANDS;
    for (int i = before; i < summands->count; i++)
        is_all_weighted &= summands->items[i].kind == SUMMAND_WEIGHTED;
    if (!is_all_weighted)
        summands->count = before;
    return is_all_weighted;
}

static void read_sum(SumReader *reader, LLVMValueRef value, int64_t scale, int depth)
{
    const bool may_open = LLVMIsAInstruction(value) && reader->visits++ < 4 * MAX_SUMMANDS &&
                          reader->summands.count < MAX_SUMMANDS &&
                          LLVMGetInstructionParent(value) == LLVMGetInstructionParent(reader->root);
    if (may_open && adds_or_subtracts(value) && depth == 0 &&
        (value == reader->root || is_absorbed(value))) {
        read_operands(reader, value, scale, depth);
        return;
    }
    if (may_open && (adds_or_subtracts(value) || constant_factor(reader, value)) &&
        try_opening(reader, value, scale, depth))
        return;
    Summand summand = {.value = value, .scale = scale};
    summand.kind = classify(reader, &summand);
    ARRAY_PUSH(&reader->summands, summand);
}

SummandArray summands_of(const WordBuilder *words, Ranges *ranges, LLVMValueRef sum)
{
    SumReader reader = {
        .words = words, .ranges = ranges, .root = sum, .used_bits = used_bits(sum, 0)};
    read_sum(&reader, sum, 1, 0);
    // A flag such as `nuw` makes a user depend on all the bits.
    LLVMValueRef user = ir_only_user(sum);
    for (int depth = 0; reader.cuts_weight && user && depth < MAX_SHARED_DEPTH; depth++) {
        shim_drop_poison_flags(user);
        user = ir_only_user(user);
    }
    return reader.summands;
}
