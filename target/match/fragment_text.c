// Terms of 8 and 16 bits are promoted as in C, so each of those is cast back to its type.
#include "target/match/fragment_text.h"

#include <inttypes.h>

enum { MAX_TEXT_LENGTH = 600, WORD_BITS = 32, LARGEST_DECIMAL = 4095 };

typedef struct Writer {
    const MeaningTerm *terms;
    GString *text;
    int source_count; // the fragment's
    int freed_count;
    int most_freed;
    uint64_t freed[MEANING_SOURCES]; // the constants that have become sources
} Writer;

static const char *const type_names[] = {"int8_t",  "uint8_t",  "int16_t", "uint16_t",
                                         "int32_t", "uint32_t", "int64_t", "uint64_t"};

static const char *const operators[TERM_KINDS] = {
    [TERM_ADD] = "+", [TERM_SUB] = "-", [TERM_MUL] = "*", [TERM_DIV] = "/",  [TERM_REM] = "%",
    [TERM_AND] = "&", [TERM_OR] = "|",  [TERM_XOR] = "^", [TERM_SHL] = "<<", [TERM_SHR] = ">>",
    [TERM_EQ] = "==", [TERM_NE] = "!=", [TERM_LT] = "<",  [TERM_LE] = "<="};

static const char *const functions[TERM_KINDS] = {
    [TERM_CLZ] = "clz", [TERM_POPCOUNT] = "popcount", [TERM_MIN] = "min", [TERM_MAX] = "max"};

static void write_term(Writer *writer, int index, bool needs_brackets);

// 0 and -1 stay, since they mostly belong to a negation or a complement.
static bool write_as_source(Writer *writer, const MeaningTerm *constant)
{
    const uint32_t word = (uint32_t)constant->value;
    if (term_type_bits(constant->type) != WORD_BITS || word == 0 || word == UINT32_MAX)
        return false;
    int place = 0;
    while (place < writer->freed_count && writer->freed[place] != word)
        place++;
    if (place == writer->most_freed)
        return false;
    writer->freed[place] = word;
    writer->freed_count = MAX(writer->freed_count, place + 1);
    g_string_append(writer->text, operation_source_names[writer->source_count + place]);
    return true;
}

// Beside an operand of the right type, a constant needs no type of its own.
static void write_constant(Writer *writer, const MeaningTerm *constant, bool needs_type)
{
    const int64_t value = (int64_t)constant->value;
    const bool is_small = value >= -LARGEST_DECIMAL && value <= LARGEST_DECIMAL;
    const bool is_int = value > INT32_MIN && value <= INT32_MAX;
    if ((needs_type && constant->type > TYPE_INT32) ||
        (!is_int && term_type_is_signed(constant->type)))
        g_string_append_printf(writer->text, "(%s)", type_names[constant->type]);
    if (write_as_source(writer, constant))
        return;
    if (is_small || (is_int && value < 0))
        g_string_append_printf(writer->text, "%" PRId64, value);
    else
        g_string_append_printf(writer->text, "0x%" PRIx64,
                               term_type_bits(constant->type) > WORD_BITS
                                   ? constant->value
                                   : (uint32_t)constant->value);
}

static void write_second(Writer *writer, int index, bool needs_brackets)
{
    if (writer->terms[index].kind == TERM_CONSTANT)
        write_constant(writer, &writer->terms[index], false);
    else
        write_term(writer, index, needs_brackets);
}

static void write_operation(Writer *writer, const MeaningTerm *term)
{
    GString *text = writer->text;
    if (functions[term->kind]) {
        g_string_append_printf(text, "%s(", functions[term->kind]);
        write_term(writer, term->operands[0], false);
        if (term_operand_count(term->kind) == 2) {
            g_string_append(text, ", ");
            write_second(writer, term->operands[1], false);
        }
        g_string_append_c(text, ')');
        return;
    }
    write_term(writer, term->operands[0], true);
    g_string_append_printf(text, " %s ", term->kind == TERM_SELECT ? "?" : operators[term->kind]);
    if (term->kind == TERM_SELECT) {
        write_term(writer, term->operands[1], true);
        g_string_append(text, " : ");
    }
    write_second(writer, term->operands[term->kind == TERM_SELECT ? 2 : 1], true);
}

static void write_term(Writer *writer, int index, bool needs_brackets)
{
    const MeaningTerm *term = &writer->terms[index];
    GString *text = writer->text;
    if (text->len > MAX_TEXT_LENGTH)
        return;
    if (term->kind == TERM_SOURCE) {
        g_string_append(text, operation_source_names[term->value]);
    } else if (term->kind == TERM_CONSTANT) {
        write_constant(writer, term, true);
    } else if (term->kind == TERM_CONVERT) {
        if (term->type != TYPE_INT32 || writer->terms[term->operands[0]].type > TYPE_INT32)
            g_string_append_printf(text, "(%s)", type_names[term->type]);
        write_term(writer, term->operands[0], true);
    } else {
        const bool counts_bits = term_operand_count(term->kind) == 1;
        const bool needs_cast =
            term->type < TYPE_INT32 || (counts_bits && term->type != TYPE_INT32);
        const bool has_brackets = (needs_brackets || needs_cast) && !functions[term->kind];
        if (needs_cast)
            g_string_append_printf(text, "(%s)", type_names[term->type]);
        g_string_append(text, has_brackets ? "(" : "");
        write_operation(writer, term);
        g_string_append(text, has_brackets ? ")" : "");
    }
}

char *fragment_text(const Fragment *fragment, bool frees_constants)
{
    Writer writer = {.terms = fragment->terms.items,
                     .text = g_string_new(NULL),
                     .source_count = fragment->source_count,
                     .most_freed = frees_constants ? MEANING_SOURCES - fragment->source_count : 0};
    // A conversion of the result changes none of the bits that matter.
    int result = fragment->result.term;
    while (writer.terms[result].kind == TERM_CONVERT &&
           fragment->demanded >> (MIN(term_type_bits(writer.terms[result].type), WORD_BITS) - 1) <=
               1)
        result = writer.terms[result].operands[0];
    write_term(&writer, result, false);
    return g_string_free(writer.text, writer.text->len > MAX_TEXT_LENGTH ||
                                          (frees_constants && writer.freed_count == 0));
}
