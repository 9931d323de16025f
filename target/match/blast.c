#include "target/match/blast.h"

#include <string.h>

// A product is multiplied out over the parts of its factors, up to this many pairs.
enum { WORD_BITS = 32, MAX_PARTIAL_PRODUCTS = 4096 };

// Each form is made when it is first needed.
typedef struct BlastedTerm {
    Wires wires; // of width 0 until then
    bool has_sum;
    WireSum sum;
    int needed; // how many of its low bits are read; the others may be wrong
} BlastedTerm;

typedef struct Blast {
    Blaster *blaster;
    Netlist *circuit;
    const MeaningTerm *terms;
    const Wires *sources;
    BlastedTerm *done;
    int last;
} Blast;

static const Wires *wires_of(Blast *blast, int index);
static const WireSum *sum_of(Blast *blast, int index);

void blaster_free(Blaster *blaster)
{
    circuit_free(&blaster->circuit);
    ARRAY_FREE(&blaster->quotients);
    ARRAY_FREE(&blaster->words);
}

Wires wires_constant(uint64_t value, int width)
{
    Wires wires = {.width = width};
    for (int bit = 0; bit < width; bit++)
        wires.bits[bit] = value >> bit & 1;
    return wires;
}

static bool is_constant(const Wires *wires, uint64_t *value)
{
    *value = 0;
    for (int bit = 0; bit < wires->width; bit++) {
        if (wires->bits[bit] > WIRE_TRUE)
            return false;
        *value |= (uint64_t)wires->bits[bit] << bit;
    }
    return true;
}

static Wire top_of(const Wires *wires)
{
    return wires->bits[wires->width - 1];
}

static Wires resize(const Wires *wires, int width, bool is_signed)
{
    Wires resized = {.width = width};
    for (int bit = 0; bit < width; bit++)
        resized.bits[bit] = bit < wires->width ? wires->bits[bit]
                            : is_signed        ? top_of(wires)
                                               : WIRE_FALSE;
    return resized;
}

Wire wires_any(Netlist *circuit, const Wires *wires)
{
    Wire any = WIRE_FALSE;
    for (int bit = 0; bit < wires->width; bit++)
        any = circuit_or(circuit, any, wires->bits[bit]);
    return any;
}

static Wires choose(Netlist *circuit, Wire condition, const Wires *if_true, const Wires *if_false)
{
    Wires chosen = {.width = if_true->width};
    for (int bit = 0; bit < chosen.width; bit++)
        chosen.bits[bit] =
            circuit_choose(circuit, condition, if_true->bits[bit], if_false->bits[bit]);
    return chosen;
}

static Wires bitwise(Netlist *circuit, TermKind kind, const Wires *x, const Wires *y)
{
    Wires result = {.width = x->width};
    for (int bit = 0; bit < x->width; bit++)
        result.bits[bit] = (kind == TERM_AND  ? circuit_and
                            : kind == TERM_OR ? circuit_or
                                              : circuit_xor)(circuit, x->bits[bit], y->bits[bit]);
    return result;
}

// The sign of the exact difference, whose carries are those of any subtraction of the two.
static Wire borrows(Netlist *circuit, const Wires *x, const Wires *y, bool is_signed)
{
    const int width = x->width + 1;
    const Wires left = resize(x, width, is_signed), right = resize(y, width, is_signed);
    WireSum difference = {0};
    for (int bit = 0; bit < width; bit++) {
        wire_sum_add_wire(&difference, left.bits[bit], UINT64_C(1) << bit);
        wire_sum_add_wire(&difference, right.bits[bit], -(UINT64_C(1) << bit));
    }
    wire_sum_normalize(&difference, width);
    const Wires exact = wire_sum_bits(&difference, circuit, width);
    ARRAY_FREE(&difference.parts);
    return top_of(&exact);
}

static Wire is_less(Netlist *circuit, const Wires *x, const Wires *y, bool is_signed)
{
    uint64_t constant;
    if (x->width < MAX_WIRES && !is_constant(x, &constant) && !is_constant(y, &constant))
        return borrows(circuit, x, y, is_signed);
    // The highest bit in which they differ decides.
    Wire less = WIRE_FALSE;
    for (int bit = 0; bit < x->width; bit++) {
        const Wire decides = is_signed && bit == x->width - 1 ? x->bits[bit] : y->bits[bit];
        less = circuit_choose(circuit, circuit_xor(circuit, x->bits[bit], y->bits[bit]), decides,
                              less);
    }
    return less;
}

// The operands go in a fixed order, so that min(x, y) and min(y, x) are one circuit.
static Wires extreme(Netlist *circuit, TermKind kind, const Wires *x, const Wires *y,
                     bool is_signed)
{
    const bool swaps = memcmp(x->bits, y->bits, x->width * sizeof(Wire)) > 0;
    const Wires *first = swaps ? y : x, *second = swaps ? x : y;
    const Wire less = is_less(circuit, first, second, is_signed);
    return choose(circuit, kind == TERM_MIN ? less : wire_not(less), first, second);
}

static Wires shift_by(const Wires *x, int up, bool is_signed)
{
    Wires shifted = {.width = x->width};
    for (int bit = 0; bit < x->width; bit++) {
        const int from = bit - up;
        shifted.bits[bit] = from < 0          ? WIRE_FALSE
                            : from < x->width ? x->bits[from]
                            : is_signed       ? top_of(x)
                                              : WIRE_FALSE;
    }
    return shifted;
}

static Wires shift(Netlist *circuit, TermKind kind, const Wires *x, const Wires *count,
                   bool is_signed)
{
    Wires result = *x;
    for (int bit = 0; 1 << bit < x->width; bit++) {
        const Wires moved = shift_by(&result, kind == TERM_SHL ? 1 << bit : -(1 << bit), is_signed);
        result = choose(circuit, count->bits[bit], &moved, &result);
    }
    return result;
}

static Wires leading_zeros(Netlist *circuit, const Wires *x)
{
    Wires count = wires_constant(x->width, x->width);
    for (int bit = 0; bit < x->width; bit++) {
        const Wires here = wires_constant(x->width - 1 - bit, x->width);
        count = choose(circuit, x->bits[bit], &here, &count);
    }
    return count;
}

// A negative dividend is first raised by the divisor less 1, so that the shift cuts towards zero.
static Wires divide_by_power(Netlist *circuit, const Wires *x, uint64_t divisor, bool is_signed)
{
    WireSum sum = {0};
    wire_sum_add_wires(&sum, x);
    wire_sum_add_wire(&sum, is_signed ? top_of(x) : WIRE_FALSE, divisor - 1);
    wire_sum_normalize(&sum, x->width);
    const Wires raised = wire_sum_bits(&sum, circuit, x->width);
    ARRAY_FREE(&sum.parts);
    return shift_by(&raised, -__builtin_ctzll(divisor), is_signed);
}

static Wires divide(Blaster *blaster, const Wires *x, const Wires *y, bool is_signed)
{
    is_signed &= top_of(x) != WIRE_FALSE || top_of(y) != WIRE_FALSE;
    uint64_t divisor;
    const bool is_positive = is_constant(y, &divisor) && divisor != 0 && top_of(y) == WIRE_FALSE;
    if (is_positive && (divisor & (divisor - 1)) == 0)
        return divide_by_power(&blaster->circuit, x, divisor, is_signed);
    // By a positive constant, a quotient needs no more bits than its dividend, and is the same in
    // any width that holds both.
    int width = x->width;
    while (is_positive && !is_signed && width > 1 && x->bits[width - 1] == WIRE_FALSE)
        width--;
    const int compared = is_positive ? MAX_WIRES : x->width;
    Quotient quotient = {is_signed,
                         resize(x, compared, is_signed),
                         resize(y, compared, is_signed),
                         {.width = width}};
    for (const Quotient *known = blaster->quotients.items;
         known < blaster->quotients.items + blaster->quotients.count; known++)
        if (known->is_signed == is_signed &&
            memcmp(&known->dividend, &quotient.dividend, sizeof(Wires)) == 0 &&
            memcmp(&known->divisor, &quotient.divisor, sizeof(Wires)) == 0)
            return resize(&known->result, x->width, is_signed);
    for (int bit = 0; bit < width; bit++)
        quotient.result.bits[bit] =
            circuit_input(&blaster->circuit, (bit + 1) * UINT64_C(0x9e3779b97f4a7c15));
    ARRAY_PUSH(&blaster->quotients, quotient);
    return resize(&quotient.result, x->width, is_signed);
}

static WireSum sum_of_wires(const Wires *wires)
{
    WireSum sum = {0};
    wire_sum_add_wires(&sum, wires);
    wire_sum_normalize(&sum, wires->width);
    return sum;
}

static void add_product_of_wires(Blast *blast, WireSum *sum, const Wires *x, const Wires *y,
                                 uint64_t sign)
{
    WireSum left = sum_of_wires(x), right = sum_of_wires(y), product = {0};
    wire_sum_add_product(&product, blast->circuit, &left, &right, x->width);
    wire_sum_add(sum, &product, sign);
    ARRAY_FREE(&left.parts);
    ARRAY_FREE(&right.parts);
    ARRAY_FREE(&product.parts);
}

static void add_product(Blast *blast, WireSum *sum, int x, int y, int width)
{
    const WireSum *left = sum_of(blast, x), *right = sum_of(blast, y);
    const int pairs = left->parts.count * right->parts.count;
    if (pairs == 0 || (pairs <= MAX_PARTIAL_PRODUCTS && !blast->blaster->keeps_factors)) {
        wire_sum_add_product(sum, blast->circuit, left, right, width);
        return;
    }
    const Wires *first = wires_of(blast, x);
    add_product_of_wires(blast, sum, first, wires_of(blast, y), 1);
}

static void add_remainder(Blast *blast, WireSum *sum, int x, int y, bool is_signed)
{
    const Wires *dividend = wires_of(blast, x), *divisor = wires_of(blast, y);
    const Wires quotient = divide(blast->blaster, dividend, divisor, is_signed);
    wire_sum_add_wires(sum, dividend);
    add_product_of_wires(blast, sum, &quotient, divisor, UINT64_MAX);
}

// False, with the sum untouched, for a term that is no sum of others.
static bool add_as_sum(Blast *blast, WireSum *sum, int index)
{
    const MeaningTerm *term = &blast->terms[index];
    const int x = term->operands[0], y = term->operands[1];
    const int width = term_type_bits(term->type);
    uint64_t constant;
    switch (term->kind) {
    case TERM_ADD:
    case TERM_SUB:
        wire_sum_add(sum, sum_of(blast, x), 1);
        wire_sum_add(sum, sum_of(blast, y), term->kind == TERM_ADD ? 1 : UINT64_MAX);
        return true;
    case TERM_MUL:
        add_product(blast, sum, x, y, width);
        return true;
    case TERM_REM:
        add_remainder(blast, sum, x, y, term_type_is_signed(term->type));
        return true;
    case TERM_POPCOUNT:
        for (int bit = 0; bit < width; bit++)
            wire_sum_add_wire(sum, wires_of(blast, x)->bits[bit], 1);
        return true;
    case TERM_SHL:
        if (!is_constant(wires_of(blast, y), &constant))
            return false;
        wire_sum_add(sum, sum_of(blast, x), UINT64_C(1) << constant % width);
        return true;
    case TERM_XOR: // ~x is -x - 1
        if (!is_constant(wires_of(blast, y), &constant) || __builtin_popcountll(constant) != width)
            return false;
        wire_sum_add(sum, sum_of(blast, x), UINT64_MAX);
        sum->constant--;
        return true;
    case TERM_CONVERT:
        if (MIN(width, blast->done[index].needed) > term_type_bits(blast->terms[x].type))
            return false;
        wire_sum_add(sum, sum_of(blast, x), 1);
        return true;
    default:
        return false;
    }
}

static const WireSum *sum_of(Blast *blast, int index)
{
    BlastedTerm *done = &blast->done[index];
    if (done->has_sum)
        return &done->sum;
    if (!add_as_sum(blast, &done->sum, index))
        wire_sum_add_wires(&done->sum, wires_of(blast, index));
    wire_sum_normalize(&done->sum, term_type_bits(blast->terms[index].type));
    done->has_sum = true;
    return &done->sum;
}

static Wire comparison(Netlist *circuit, TermKind kind, const Wires *x, const Wires *y,
                       bool is_signed)
{
    if (kind == TERM_LT || kind == TERM_LE)
        return kind == TERM_LT ? is_less(circuit, x, y, is_signed)
                               : wire_not(is_less(circuit, y, x, is_signed));
    const Wires differences = bitwise(circuit, TERM_XOR, x, y);
    return wires_any(circuit, &differences) ^ (kind == TERM_EQ);
}

static Wires of_operands(Blast *blast, const MeaningTerm *term)
{
    Netlist *circuit = blast->circuit;
    const bool is_signed = term_type_is_signed(blast->terms[term->operands[0]].type);
    const Wires *x = wires_of(blast, term->operands[0]);
    const Wires *y = term_operand_count(term->kind) > 1 ? wires_of(blast, term->operands[1]) : x;
    switch (term->kind) {
    case TERM_CONVERT:
        return resize(x, term_type_bits(term->type), is_signed);
    case TERM_CLZ:
        return leading_zeros(circuit, x);
    case TERM_DIV:
        return divide(blast->blaster, x, y, is_signed);
    case TERM_AND:
    case TERM_OR:
    case TERM_XOR:
        return bitwise(circuit, term->kind, x, y);
    case TERM_SHL:
    case TERM_SHR:
        return shift(circuit, term->kind, x, y, is_signed);
    case TERM_MIN:
    case TERM_MAX:
        return extreme(circuit, term->kind, x, y, is_signed);
    case TERM_SELECT: {
        const Wires *otherwise = wires_of(blast, term->operands[2]);
        return choose(circuit, wires_any(circuit, x), y, otherwise);
    }
    default:
        g_assert(term_compares(term->kind));
        return (Wires){WORD_BITS, {comparison(circuit, term->kind, x, y, is_signed)}};
    }
}

// NULL if there is none, or if the wires are those of a kept word already.
static const Wires *word_like(const Blaster *blaster, const Wires *wires)
{
    const Wires *like = NULL;
    for (const Wires *word = blaster->words.items;
         word < blaster->words.items + blaster->words.count; word++) {
        int bit = 0;
        while (bit < wires->width && circuit_pattern(&blaster->circuit, word->bits[bit]) ==
                                         circuit_pattern(&blaster->circuit, wires->bits[bit]))
            bit++;
        if (memcmp(word->bits, wires->bits, wires->width * sizeof(Wire)) == 0)
            return NULL;
        like = bit == wires->width && !like ? word : like;
    }
    return like;
}

static void merge_with_kept_word(Blaster *blaster, Wires *wires)
{
    Netlist *circuit = &blaster->circuit;
    const Wires *word = word_like(blaster, wires);
    if (!word)
        return;
    blaster->merges_left--;
    const Wires differences = bitwise(circuit, TERM_XOR, wires, word);
    const Wire differs =
        circuit_and(circuit, wires_any(circuit, &differences), wire_not(blaster->ignored));
    if (circuit_is_never(circuit, differs, blaster->conflicts))
        *wires = resize(word, wires->width, false);
}

static const Wires *wires_of(Blast *blast, int index)
{
    const MeaningTerm *term = &blast->terms[index];
    const TermKind kind = term->kind;
    Wires *wires = &blast->done[index].wires;
    if (wires->width > 0)
        return wires;
    if (kind == TERM_SOURCE)
        *wires = blast->sources[term->value];
    else if (kind == TERM_CONSTANT)
        *wires = wires_constant(term->value, term_type_bits(term->type));
    else if (kind == TERM_ADD || kind == TERM_SUB || kind == TERM_MUL || kind == TERM_REM ||
             kind == TERM_POPCOUNT)
        *wires = wire_sum_bits(sum_of(blast, index), blast->circuit, term_type_bits(term->type));
    else
        *wires = of_operands(blast, term);
    if (blast->blaster->keeps_words && kind != TERM_CONSTANT)
        ARRAY_PUSH(&blast->blaster->words,
                   resize(wires, MAX_WIRES, term_type_is_signed(term->type)));
    // The result itself is left to the caller, for whom only some of its bits may matter.
    if (blast->blaster->merges_left > 0 && term_operand_count(kind) > 0 && index < blast->last)
        merge_with_kept_word(blast->blaster, wires);
    return wires;
}

// The low bits of sums, products and logic follow from the low bits of their operands.
static void find_needed_bits(const Meaning *meaning, BlastedTerm *done)
{
    done[meaning->term_count - 1].needed = WORD_BITS;
    for (int index = meaning->term_count - 1; index >= 0; index--) {
        const MeaningTerm *term = &meaning->terms[index];
        const TermKind kind = term->kind;
        const int own = MIN(done[index].needed, term_type_bits(term->type));
        for (int i = 0; own > 0 && i < term_operand_count(kind); i++) {
            const bool follows = kind == TERM_CONVERT || (kind >= TERM_ADD && kind <= TERM_MUL) ||
                                 (kind >= TERM_AND && kind <= TERM_XOR) ||
                                 (kind == TERM_SHL && i == 0) || (kind == TERM_SELECT && i > 0);
            int *needed = &done[term->operands[i]].needed;
            *needed = MAX(*needed, follows ? own : MAX_WIRES);
        }
    }
}

Wires blast_meaning(Blaster *blaster, const Meaning *meaning, const Wires sources[MEANING_SOURCES])
{
    g_autofree BlastedTerm *done = g_new0(BlastedTerm, meaning->term_count);
    const int last = meaning->term_count - 1;
    find_needed_bits(meaning, done);
    Blast blast = {blaster, &blaster->circuit, meaning->terms, sources, done, last};
    const Wires result =
        resize(wires_of(&blast, last), WORD_BITS, term_type_is_signed(meaning->terms[last].type));
    for (int index = 0; index <= last; index++)
        ARRAY_FREE(&done[index].sum.parts);
    return result;
}
