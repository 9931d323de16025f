#include "target/match/terms.h"

#include "isa/operations/term_values.h"
#include "target/cost/classify.h"
#include "target/match/intrinsics.h"

#include <glib.h>

static int add(TermList *list, MeaningTerm term)
{
    list->is_full |= list->count == MAX_TERMS;
    if (list->is_full)
        return 0;
    list->items[list->count] = term;
    return list->count++;
}

static TermType type_of(const TermList *list, int term)
{
    return list->items[term].type;
}

TermType term_type_of_bits(int bits, bool is_signed)
{
    return bits == 1 ? TYPE_INT32 : (TermType)(2 * g_bit_nth_msf(bits / 8, -1) + !is_signed);
}

int terms_source(TermList *list, int source)
{
    return add(list, (MeaningTerm){TERM_SOURCE, TYPE_INT32, .value = (uint64_t)source});
}

int terms_constant(TermList *list, TermType type, uint64_t value)
{
    return add(list, (MeaningTerm){TERM_CONSTANT, type, .value = term_wrap(type, value)});
}

int terms_convert(TermList *list, int x, TermType type)
{
    const MeaningTerm *term = &list->items[x];
    if (term->type == type)
        return x;
    if (term->kind == TERM_CONSTANT)
        return terms_constant(list, type, term->value);
    // A change of sign alone makes no difference to a later conversion to the same width or less.
    if (term->kind == TERM_CONVERT && term_type_bits(type) <= term_type_bits(term->type) &&
        term_type_bits(type_of(list, term->operands[0])) == term_type_bits(term->type))
        return terms_convert(list, term->operands[0], type);
    return add(list, (MeaningTerm){TERM_CONVERT, type, .operands = {x}});
}

int terms_apply(TermList *list, TermKind kind, int x, int y)
{
    const TermType type = type_of(list, x);
    y = term_operand_count(kind) == 2 ? terms_convert(list, y, type) : 0;
    return add(list,
               (MeaningTerm){kind, term_compares(kind) ? TYPE_INT32 : type, .operands = {x, y}});
}

static int with_sign(TermList *list, int x, bool is_signed)
{
    return terms_convert(list, x, term_type_of_bits(term_type_bits(type_of(list, x)), is_signed));
}

static int with_constant(TermList *list, TermKind kind, int x, uint64_t value)
{
    return terms_apply(list, kind, x, terms_constant(list, type_of(list, x), value));
}

static int negate(TermList *list, int x)
{
    return terms_apply(list, TERM_SUB, terms_constant(list, type_of(list, x), 0), x);
}

static int choose(TermList *list, int condition, int if_true, int if_false)
{
    const TermType type = type_of(list, if_true);
    if_false = terms_convert(list, if_false, type);
    return add(list, (MeaningTerm){TERM_SELECT, type, .operands = {condition, if_true, if_false}});
}

int terms_either_poison(TermList *list, int left, int right)
{
    return left == NO_TERM    ? right
           : right == NO_TERM ? left
                              : terms_apply(list, TERM_OR, left, right);
}

static int compare(TermList *list, LLVMIntPredicate test, int x, int y)
{
    if (test == LLVMIntEQ || test == LLVMIntNE)
        return terms_apply(list, test == LLVMIntEQ ? TERM_EQ : TERM_NE, x, y);
    const bool is_mirrored =
        test == LLVMIntUGT || test == LLVMIntUGE || test == LLVMIntSGT || test == LLVMIntSGE;
    const bool is_strict =
        test == LLVMIntUGT || test == LLVMIntULT || test == LLVMIntSGT || test == LLVMIntSLT;
    const int left = with_sign(list, is_mirrored ? y : x, test >= LLVMIntSGT);
    return terms_apply(list, is_strict ? TERM_LT : TERM_LE, left, is_mirrored ? x : y);
}

// The upper half of x:y << count, or the lower half of x:y >> count.
static int funnel(TermList *list, bool is_left, int x, int y, int count)
{
    const int bits = term_type_bits(type_of(list, x));
    y = with_sign(list, y, false);
    if (list->items[count].kind == TERM_CONSTANT) {
        const int given = (int)(list->items[count].value % bits);
        const int up = is_left ? given : bits - given;
        if (given == 0)
            return is_left ? x : y;
        const int upper = with_constant(list, TERM_SHL, x, up);
        return terms_apply(list, TERM_OR, upper, with_constant(list, TERM_SHR, y, bits - up));
    }
    const int rest = with_constant(list, TERM_XOR, count, UINT64_MAX);
    const int upper = terms_apply(list, TERM_SHL, is_left ? x : with_constant(list, TERM_SHL, x, 1),
                                  is_left ? count : rest);
    const int lower = terms_apply(list, TERM_SHR, is_left ? with_constant(list, TERM_SHR, y, 1) : y,
                                  is_left ? rest : count);
    return terms_apply(list, TERM_OR, upper, lower);
}

// Swaps halves, then the halves of those, and so on down to pieces of `smallest` bits.
static int reverse(TermList *list, int x, int smallest)
{
    x = with_sign(list, x, false);
    for (int piece = term_type_bits(type_of(list, x)) / 2; piece >= smallest; piece /= 2) {
        const uint64_t lower_pieces = UINT64_MAX / ((UINT64_C(1) << piece) + 1);
        const int up =
            with_constant(list, TERM_SHL, with_constant(list, TERM_AND, x, lower_pieces), piece);
        const int down =
            with_constant(list, TERM_AND, with_constant(list, TERM_SHR, x, piece), lower_pieces);
        x = terms_apply(list, TERM_OR, up, down);
    }
    return x;
}

static int saturate(TermList *list, TermKind kind, bool is_signed, int x, int y)
{
    const int bits = term_type_bits(type_of(list, x));
    const TermType wide = bits < 32 ? TYPE_INT32 : TYPE_INT64;
    const uint64_t highest = (UINT64_C(1) << (bits - is_signed)) - 1;
    x = terms_convert(list, with_sign(list, x, is_signed), wide);
    const int exact = terms_apply(list, kind, x, with_sign(list, y, is_signed));
    const int raised = with_constant(list, TERM_MAX, exact, is_signed ? ~highest : 0);
    return terms_convert(list, with_constant(list, TERM_MIN, raised, highest),
                         term_type_of_bits(bits, is_signed));
}

static int order(TermList *list, bool is_signed, int x, int y, TermType type)
{
    const int above = compare(list, is_signed ? LLVMIntSGT : LLVMIntUGT, x, y);
    const int below = compare(list, is_signed ? LLVMIntSLT : LLVMIntULT, x, y);
    return terms_convert(list, terms_apply(list, TERM_SUB, above, below), type);
}

static int of_intrinsic(TermList *list, LLVMValueRef call, int x, int y, int z)
{
    const ConeIntrinsic which = cone_intrinsic_of(call, term_type_bits(type_of(list, x)));
    switch (which) {
    case CONE_SMIN:
    case CONE_UMIN:
        return terms_apply(list, TERM_MIN, with_sign(list, x, which == CONE_SMIN), y);
    case CONE_SMAX:
    case CONE_UMAX:
        return terms_apply(list, TERM_MAX, with_sign(list, x, which == CONE_SMAX), y);
    case CONE_ABS:
        x = with_sign(list, x, true);
        return terms_apply(list, TERM_MAX, x, negate(list, x));
    case CONE_CTLZ:
    case CONE_CTPOP:
        return terms_apply(list, which == CONE_CTLZ ? TERM_CLZ : TERM_POPCOUNT, x, 0);
    case CONE_CTTZ:
        y = with_constant(list, TERM_SUB, x, 1);
        return terms_apply(
            list, TERM_POPCOUNT,
            terms_apply(list, TERM_AND, y, with_constant(list, TERM_XOR, x, UINT64_MAX)), 0);
    case CONE_FSHL:
    case CONE_FSHR:
        return funnel(list, which == CONE_FSHL, x, y, z);
    case CONE_BSWAP:
    case CONE_BITREVERSE:
        return reverse(list, x, which == CONE_BSWAP ? 8 : 1);
    case CONE_SCMP:
    case CONE_UCMP:
        return order(list, which == CONE_SCMP, x, y,
                     term_type_of_bits(type_element_bits(LLVMTypeOf(call)), true));
    default:
        return saturate(list,
                        which == CONE_SADD_SAT || which == CONE_UADD_SAT ? TERM_ADD : TERM_SUB,
                        which <= CONE_SSUB_SAT, x, y);
    }
}

static int of_cast(TermList *list, LLVMValueRef cast, int x)
{
    const int bits = type_element_bits(LLVMTypeOf(cast));
    const bool is_signed = ir_is(cast, LLVMSExt);
    if (bits == 1)
        return terms_convert(list, with_constant(list, TERM_AND, x, 1), TYPE_INT32);
    if (type_element_bits(LLVMTypeOf(LLVMGetOperand(cast, 0))) == 1)
        x = is_signed ? negate(list, x) : x;
    else if (!ir_is(cast, LLVMTrunc))
        x = with_sign(list, x, is_signed);
    return terms_convert(list, x, term_type_of_bits(bits, true));
}

static int value_of(TermList *list, LLVMValueRef instruction, int x, int y, int z)
{
    const LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    // clang-format off
    switch (opcode) {
    case LLVMAdd: return terms_apply(list, TERM_ADD, x, y);
    case LLVMSub: return terms_apply(list, TERM_SUB, x, y);
    case LLVMMul: return terms_apply(list, TERM_MUL, x, y);
    case LLVMAnd: return terms_apply(list, TERM_AND, x, y);
    case LLVMOr: return terms_apply(list, TERM_OR, x, y);
    case LLVMXor: return terms_apply(list, TERM_XOR, x, y);
    case LLVMShl: return terms_apply(list, TERM_SHL, x, y);
    case LLVMLShr: case LLVMAShr:
        return terms_apply(list, TERM_SHR, with_sign(list, x, opcode == LLVMAShr), y);
    case LLVMUDiv: case LLVMSDiv:
        return terms_apply(list, TERM_DIV, with_sign(list, x, opcode == LLVMSDiv), y);
    case LLVMURem: case LLVMSRem:
        return terms_apply(list, TERM_REM, with_sign(list, x, opcode == LLVMSRem), y);
    case LLVMICmp: return compare(list, LLVMGetICmpPredicate(instruction), x, y);
    case LLVMSelect: return choose(list, x, y, z);
    case LLVMFreeze: return x;
    case LLVMCall: return of_intrinsic(list, instruction, x, y, z);
    default: return of_cast(list, instruction, x);
    }
    // clang-format on
}

// Where a flag of the instruction is broken, or a shift goes too far. With these, (x + y) >> 1 is
// an average and 1 << (n - 1) is half of 1 << n. To pass over one is always safe.
static int broken_flags(TermList *list, LLVMValueRef instruction, int x, int y, int result)
{
    const bool adds = ir_is(instruction, LLVMAdd);
    if (ir_is(instruction, LLVMOr) && LLVMGetIsDisjoint(instruction))
        return with_constant(list, TERM_NE, terms_apply(list, TERM_AND, x, y), 0);
    if ((ir_is(instruction, LLVMShl) || ir_is(instruction, LLVMLShr) ||
         ir_is(instruction, LLVMAShr)) &&
        list->items[y].kind != TERM_CONSTANT)
        return compare(list, LLVMIntUGE, y,
                       terms_constant(list, type_of(list, y), term_type_bits(type_of(list, y))));
    if (!adds && !ir_is(instruction, LLVMSub))
        return NO_TERM;
    int broken = NO_TERM;
    if (LLVMGetNUW(instruction))
        broken = compare(list, LLVMIntULT, adds ? result : x, y);
    if (LLVMGetNSW(instruction)) {
        const int falls = compare(list, adds ? LLVMIntSLT : LLVMIntSGT, result, x);
        const int is_negative = with_constant(list, TERM_LT, with_sign(list, y, true), 0);
        broken = terms_either_poison(list, broken, terms_apply(list, TERM_XOR, falls, is_negative));
    }
    return broken;
}

// Only the side that a select takes can poison it.
static int poison_of_select(TermList *list, const TermValue *operands)
{
    if (operands[1].poison == NO_TERM && operands[2].poison == NO_TERM)
        return operands[0].poison;
    const int never = terms_constant(list, TYPE_INT32, 0);
    const int taken =
        choose(list, operands[0].term, operands[1].poison == NO_TERM ? never : operands[1].poison,
               operands[2].poison == NO_TERM ? never : operands[2].poison);
    return terms_either_poison(list, operands[0].poison, taken);
}

TermValue terms_of_instruction(TermList *list, LLVMValueRef instruction, const TermValue *operands)
{
    const int term =
        value_of(list, instruction, operands[0].term, operands[1].term, operands[2].term);
    if (ir_is(instruction, LLVMSelect))
        return (TermValue){term, poison_of_select(list, operands)};
    int poison = broken_flags(list, instruction, operands[0].term, operands[1].term, term);
    for (int i = 0; i < MEANING_SOURCES && !ir_is(instruction, LLVMFreeze); i++)
        poison = terms_either_poison(list, poison, operands[i].poison);
    return (TermValue){term, poison};
}
