#include "target/packed/dots.h"

#include "target/packed/terms.h"
#include "target/packed/windows.h"

enum { MAX_CHAIN = 6 }; // of dot products that wait for each other

// Some of a sum: `total` is finished, and `chain` is still being added to.
typedef struct Tally {
    LLVMValueRef total;
    LLVMValueRef chain;
    int length;
} Tally;

typedef struct DotWriter {
    WordBuilder *words;
    Windows *windows;
    Tally tallies[2]; // of what is added, and of what is subtracted
    int dots;
} DotWriter;

// Summands for one operation, each in the part of its word that `x` says.
typedef struct Dot {
    const Summand *summands[WORD_BYTES];
    Field x[WORD_BYTES];
    int count;
    int bytes; // of a part
} Dot;

static bool is_subtracted(const Summand *summand)
{
    return summand->kind != SUMMAND_WEIGHTED && summand->scale < 0;
}

static bool all_fit(const Dot *dot, bool of_y, bool is_signed)
{
    for (int i = 0; i < dot->count; i++)
        if (!interval_fits((of_y ? &dot->summands[i]->y : &dot->summands[i]->x)->range, dot->bytes,
                           is_signed))
            return false;
    return true;
}

// NULL if no operation fits. `swaps` is set if it takes y first.
static const char *operation_for(const Dot *dot, bool *swaps)
{
    bool signs_agree = true;
    for (int i = 0; i < dot->count; i++) {
        signs_agree &= is_subtracted(dot->summands[i]) == is_subtracted(dot->summands[0]);
        if ((dot->summands[i]->kind == SUMMAND_DISTANCE) !=
            (dot->summands[0]->kind == SUMMAND_DISTANCE))
            return NULL;
    }
    const bool are_signed = all_fit(dot, false, true) && all_fit(dot, true, true);
    const bool are_unsigned = all_fit(dot, false, false) && all_fit(dot, true, false);
    *swaps = false;
    if (dot->summands[0]->kind == SUMMAND_DISTANCE)
        return signs_agree && dot->bytes == 1 ? "sadu8" : NULL;
    if (dot->bytes == 2 && are_signed)
        return signs_agree ? "dot16" : "dotre16";
    if (!signs_agree || dot->bytes == 2)
        return signs_agree && are_unsigned ? "dotu16" : NULL;
    if (are_signed || are_unsigned)
        return are_signed ? "dot8" : "dotu8";
    *swaps = all_fit(dot, false, true) && all_fit(dot, true, false);
    return *swaps || (all_fit(dot, false, false) && all_fit(dot, true, true)) ? "dotus8" : NULL;
}

static void accumulate(DotWriter *writer, bool subtracts, const char *name, LLVMValueRef a,
                       LLVMValueRef b)
{
    Tally *tally = &writer->tallies[subtracts];
    if (tally->length == MAX_CHAIN)
        *tally = (Tally){words_plain(writer->words, COMPUTES_ADD, tally->total, tally->chain),
                         words_constant(writer->words, 0), 0};
    tally->chain = words_packed(writer->words, name, a, b, tally->chain);
    tally->length++;
    writer->dots++;
}

static bool is_half_of(Field field, LLVMValueRef word, int offset)
{
    return field.word == word && field.offset == offset && field.bytes == 2 &&
           element_bits(word) == WORD_BITS;
}

// If `in_place`, the first factors are fields of one word, and stay where they are. Its other
// parts then meet zeros.
static void write_dot(DotWriter *writer, const Dot *dot, bool in_place)
{
    WordBuilder *words = writer->words;
    bool swaps;
    const char *name = operation_for(dot, &swaps);
    Field partners[WORD_BYTES], x[WORD_BYTES] = {0}, y[WORD_BYTES] = {0};
    for (int i = 0; i < dot->count; i++)
        partners[i] = dot->summands[i]->y.field;
    windows_unite(writer->windows, words, partners, dot->count);
    bool subtracts = is_subtracted(dot->summands[0]); // as the lowest part is
    for (int i = 0; i < dot->count; i++) {
        const int part = in_place ? dot->x[i].offset / dot->bytes : i;
        x[part] = dot->x[i];
        y[part] = partners[i];
        subtracts = part == 0 ? is_subtracted(dot->summands[i]) : subtracts;
    }
    LLVMValueRef a = in_place && dot->summands[0]->kind != SUMMAND_DISTANCE
                         ? words_extend(words, dot->x[0].word, dot->x[0].is_signed)
                         : fields_assemble(words, x, dot->bytes, dot->bytes);
    LLVMValueRef whole = partners[0].word;
    const bool of_halves = g_str_equal(name, "dot16");
    if (of_halves && is_half_of(y[0], whole, 2) && is_half_of(y[1], whole, 0)) {
        accumulate(writer, subtracts, "dotim16", a, whole);
    } else if (of_halves && dot->count == 1 && is_half_of(partners[0], whole, dot->x[0].offset)) {
        accumulate(writer, subtracts, dot->x[0].offset ? "machi16" : "maclo16", a, whole);
    } else {
        LLVMValueRef b = fields_assemble(words, y, dot->bytes, dot->bytes);
        accumulate(writer, subtracts, name, swaps ? b : a, swaps ? a : b);
    }
}

static Dot dot_of(const Summand *const *summands, int count, int bytes)
{
    Dot dot = {.count = count, .bytes = bytes};
    for (int i = 0; i < count; i++) {
        dot.summands[i] = summands[i];
        dot.x[i] = summands[i]->x.field;
    }
    return dot;
}

// Whether an operation fits, and the first factors can be had in different parts of one word.
static bool unite(DotWriter *writer, Dot *dot)
{
    bool swaps;
    for (int i = 0; i < dot->count; i++)
        if (dot->x[i].bytes != dot->bytes)
            return false;
    if (!operation_for(dot, &swaps) ||
        !windows_unite(writer->windows, writer->words, dot->x, dot->count))
        return false;
    unsigned taken = 0;
    for (int i = 0; i < dot->count; i++) {
        if (dot->x[i].offset % dot->bytes != 0 || taken >> dot->x[i].offset & 1)
            return false;
        taken |= 1u << dot->x[i].offset;
    }
    return true;
}

// Writes the first few as one operation if their first factors share a word; returns how many.
static int write_neighbours(DotWriter *writer, const Summand *const *summands, int count)
{
    const int bytes = summands[0]->x.field.bytes;
    for (count = MIN(count, WORD_BYTES / bytes); count > 1; count--) {
        Dot dot = dot_of(summands, count, bytes);
        if (unite(writer, &dot)) {
            write_dot(writer, &dot, true);
            return count;
        }
    }
    return 0;
}

static bool multiplies(const Summand *summand)
{
    return summand->kind == SUMMAND_PRODUCT || ABS(summand->scale) != 1;
}

static bool write_pair(DotWriter *writer, const Summand *first, const Summand *second)
{
    Dot dot = dot_of((const Summand *[]){first, second}, 2, 2);
    bool swaps;
    if (!multiplies(first) || !multiplies(second) || !operation_for(&dot, &swaps))
        return false;
    windows_unite(writer->windows, writer->words, dot.x, dot.count);
    write_dot(writer, &dot, false);
    return true;
}

// A lone product still spares taking its factor out of a word.
static bool write_alone(DotWriter *writer, const Summand *summand)
{
    Dot dot = dot_of(&summand, 1, summand->x.field.bytes);
    if (!multiplies(summand) || !summand->x.is_extracted || !unite(writer, &dot))
        return false;
    write_dot(writer, &dot, true);
    return true;
}

// What goes round a loop is added last, and the rest first, where a dot product takes it along.
static void write_plainly(DotWriter *writer, const Summand *summand)
{
    WordBuilder *words = writer->words;
    LLVMValueRef value = summand->value;
    value = words_extend(words, without_splat(value), true);
    if (ABS(summand->scale) != 1)
        value = words_plain(words, COMPUTES_MUL, value, words_constant(words, ABS(summand->scale)));
    Tally *tally = &writer->tallies[summand->scale < 0];
    LLVMValueRef *sum =
        tally->length == 0 && !LLVMIsAPHINode(summand->value) ? &tally->chain : &tally->total;
    *sum = words_plain(words, COMPUTES_ADD, *sum, value);
}

// Where a factor comes from. Neighbours in memory or in a word get neighbouring places.
typedef struct Origin {
    int source;
    int64_t offset;
} Origin;

typedef struct PlacedSummand {
    Origin origin;
    const Summand *summand;
} PlacedSummand;

// `sources` numbers the families and words of a block as they first appear.
static Origin origin_of(const Windows *windows, PointerIndex *sources, int *source_count,
                        Field field)
{
    int family;
    Origin origin = {0, field.offset};
    LLVMValueRef key = windows_locate(windows, field, &family, &origin.offset)
                           ? windows->all.items[family].load
                           : field.word;
    if (pointer_index_get(sources, key) < 0)
        pointer_index_set(sources, key, (*source_count)++);
    origin.source = pointer_index_get(sources, key);
    return origin;
}

static gint by_origin(gconstpointer first, gconstpointer second, gpointer unused)
{
    (void)unused;
    const Origin *left = first, *right = second;
    return left->source != right->source
               ? left->source - right->source
               : (left->offset > right->offset) - (left->offset < right->offset);
}

typedef struct BlockDots {
    WordBuilder words;
    Windows windows;
    Ranges ranges;
    PointerIndex sources;
    int source_count;
} BlockDots;

// The first factor is the one that differs by lane, or else the one from the earlier source.
static Origin orient(BlockDots *block, Summand *summand)
{
    Origin origins[2];
    for (int i = 0; i < 2; i++)
        origins[i] = origin_of(&block->windows, &block->sources, &block->source_count,
                               (i ? &summand->y : &summand->x)->field);
    const int x_lanes = element_count(summand->x.field.word);
    const int y_lanes = element_count(summand->y.field.word);
    const bool swaps =
        !LLVMIsAConstant(summand->y.field.word) &&
        (x_lanes != y_lanes ? x_lanes < y_lanes : origins[1].source < origins[0].source);
    if (swaps) {
        const Factor first = summand->x;
        summand->x = summand->y;
        summand->y = first;
    }
    return origins[swaps];
}

static void write_products(DotWriter *writer, const Summand **sorted, int count)
{
    int left_over = 0;
    for (int next = 0; next < count;) {
        const int taken = write_neighbours(writer, sorted + next, count - next);
        if (taken == 0)
            sorted[left_over++] = sorted[next];
        next += MAX(taken, 1);
    }
    for (int next = 0; next < left_over; next++) {
        if (next + 1 < left_over && write_pair(writer, sorted[next], sorted[next + 1]))
            next++;
        else if (!write_alone(writer, sorted[next]))
            write_plainly(writer, sorted[next]);
    }
}

// NULL if the sum has no dot product.
static LLVMValueRef rewrite_sum(BlockDots *block, LLVMValueRef sum)
{
    WordBuilder *words = &block->words;
    words_move_before(words, sum);
    SummandArray summands = summands_of(words, &block->ranges, sum);
    ARRAY(PlacedSummand) placed = {0};
    for (Summand *summand = summands.items; summand < summands.items + summands.count; summand++)
        if (summand->kind != SUMMAND_OTHER)
            ARRAY_PUSH(&placed, (PlacedSummand){orient(block, summand), summand});
    g_qsort_with_data(placed.items, placed.count, sizeof *placed.items, by_origin, NULL);
    g_autofree const Summand **sorted = g_new(const Summand *, placed.count + 1);
    for (int i = 0; i < placed.count; i++)
        sorted[i] = placed.items[i].summand;

    LLVMValueRef zero = words_constant(words, 0);
    DotWriter writer = {words, &block->windows, {{zero, zero, 0}, {zero, zero, 0}}, 0};
    for (int i = 0; i < summands.count && placed.count > 0; i++)
        if (summands.items[i].kind == SUMMAND_OTHER)
            write_plainly(&writer, &summands.items[i]);
    write_products(&writer, sorted, placed.count);
    ARRAY_FREE(&placed);
    ARRAY_FREE(&summands);
    if (writer.dots == 0)
        return NULL;
    const Tally *added = &writer.tallies[false], *subtracted = &writer.tallies[true];
    LLVMValueRef result =
        words_plain(words, COMPUTES_SUB, added->chain,
                    words_plain(words, COMPUTES_ADD, subtracted->chain, subtracted->total));
    result = words_plain(words, COMPUTES_ADD, result, added->total);
    return LLVMBuildTrunc(words->builder, words_spread(words, result, element_count(sum)),
                          LLVMTypeOf(sum), "");
}

typedef struct OperandChange {
    LLVMValueRef user;
    int operand;
    LLVMValueRef before;
} OperandChange;

typedef ARRAY(OperandChange) ChangeArray;

static void redirect(LLVMValueRef sum, LLVMValueRef replacement, ChangeArray *changes)
{
    ValueArray users = ir_users(sum);
    for (int i = 0; i < users.count; i++) {
        for (int operand = 0; operand < LLVMGetNumOperands(users.items[i]); operand++) {
            if (LLVMGetOperand(users.items[i], operand) != sum)
                continue;
            LLVMSetOperand(users.items[i], operand, replacement);
            ARRAY_PUSH(changes, (OperandChange){users.items[i], operand, sum});
        }
    }
    ARRAY_FREE(&users);
}

bool form_dot_products(const Sketch *sketch, LLVMBasicBlockRef block, const CostModel *model,
                       Analyses *analyses)
{
    const int lanes = model->machine->lanes;
    BlockDots dots = {.words = word_builder_create(model->machine, LLVMGetBasicBlockParent(block)),
                      .windows = {.analyses = analyses}};
    const double before = sketch_cycles(sketch, model, block);
    ValueArray instructions = {0}, pairs = {0};
    FOR_EACH_INSTRUCTION (instruction, block)
        ARRAY_PUSH(&instructions, instruction);
    for (int i = 0; i < instructions.count; i++) {
        LLVMValueRef instruction = instructions.items[i];
        windows_note(&dots.windows, instruction);
        if (!sketch_has(sketch, instruction) || !ends_sum(instruction) ||
            (ir_is_vector(LLVMTypeOf(instruction)) &&
             (lanes == 1 || element_count(instruction) != lanes)))
            continue;
        LLVMValueRef replacement = rewrite_sum(&dots, instruction);
        if (replacement) {
            ARRAY_PUSH(&pairs, instruction);
            ARRAY_PUSH(&pairs, replacement);
        }
    }
    ChangeArray changes = {0};
    for (int i = 0; i < pairs.count; i += 2)
        redirect(pairs.items[i], pairs.items[i + 1], &changes);
    const double gain = heuristic_real(model->heuristics, HEURISTIC_PACKING_GAIN);
    const bool pays =
        changes.count > 0 && sketch_cycles(sketch, model, block) < before * (1 - gain);
    for (int i = 0; i < changes.count && !pays; i++)
        LLVMSetOperand(changes.items[i].user, changes.items[i].operand, changes.items[i].before);
    sketch_erase_unused(sketch, block);

    ARRAY_FREE(&changes);
    ARRAY_FREE(&pairs);
    ARRAY_FREE(&instructions);
    word_builder_free(&dots.words);
    windows_free(&dots.windows);
    ranges_free(&dots.ranges);
    pointer_index_free(&dots.sources);
    return pays;
}
