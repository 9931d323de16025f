// From the syntax tree to terms. Each step gives the index of its term, and equal terms are shared:
//
//     (uint8_t)a > b      0: source 0    1: uint8_t of 0    2: source 1    3: int32_t of 1
//                         4: 2 < 3
#include "isa/operations/meaning.h"

#include "isa/operations/term_values.h"
#include "support/expression.h"
#include "support/text.h"

// Only the first error counts. The steps go on after it with term 0, so none has to check another.
typedef struct TermBuilder {
    const char *const *sources;
    MeaningTerm terms[MAX_TERMS];
    int count;
    bool failed;
    Location where;
    Error *error;
} TermBuilder;

typedef enum MeaningCall {
    CALL_MIN,
    CALL_MAX,
    CALL_ABS, // from here on, they take one argument
    CALL_CLZ,
    CALL_POPCOUNT,
    CALL_SQRT,
    CALL_AS_FLOAT,
    CALL_FMA, // this takes three
} MeaningCall;

static const char *const call_names[] = {"min",  "max",      "abs", "clz", "popcount",
                                         "sqrt", "as_float", "fma", NULL};

static const char *const type_names[] = {"int8_t",   "uint8_t", "int16_t",  "uint16_t", "int32_t",
                                         "uint32_t", "int64_t", "uint64_t", "float",    NULL};

static int build(TermBuilder *builder, const Expression *expression);

static int refuse(TermBuilder *builder, const char *cause)
{
    if (!builder->failed)
        error_at(builder->error, EXIT_BAD_INPUT, builder->where, "%s", cause);
    builder->failed = true;
    return 0;
}

static int refuse_name(TermBuilder *builder, const char *what, const char *name,
                       const char *const *choices)
{
    if (!builder->failed) {
        error_at(builder->error, EXIT_BAD_INPUT, builder->where, "there is no %s '%s'", what, name);
        error_suggest(builder->error, name, choices);
    }
    builder->failed = true;
    return 0;
}

static int add_term(TermBuilder *builder, MeaningTerm term)
{
    for (int index = 0; index < builder->count; index++) {
        const MeaningTerm *known = &builder->terms[index];
        if (known->kind == term.kind && known->type == term.type && known->value == term.value &&
            memcmp(known->operands, term.operands, sizeof term.operands) == 0)
            return index;
    }
    if (builder->count == MAX_TERMS) {
        g_autofree char *cause =
            g_strdup_printf("an operation computes at most %d terms", MAX_TERMS);
        return refuse(builder, cause);
    }
    builder->terms[builder->count] = term;
    return builder->count++;
}

static TermType type_of(const TermBuilder *builder, int term)
{
    return builder->terms[term].type;
}

static int constant(TermBuilder *builder, TermType type, uint64_t value)
{
    return add_term(
        builder,
        (MeaningTerm){.kind = TERM_CONSTANT, .type = type, .value = term_wrap(type, value)});
}

static int apply(TermBuilder *builder, TermKind kind, TermType type, int x, int y)
{
    return add_term(builder, (MeaningTerm){.kind = kind, .type = type, .operands = {x, y}});
}

static int convert(TermBuilder *builder, int x, TermType type)
{
    const MeaningTerm *term = &builder->terms[x];
    if (term->type == type)
        return x;
    if (term->kind == TERM_CONSTANT)
        return constant(builder, type,
                        term_apply(TERM_CONVERT, type, term->type, term->value, 0, 0));
    return apply(builder, TERM_CONVERT, type, x, 0);
}

static TermType common_type(const TermBuilder *builder, int x, int y)
{
    const TermType wider = MAX(type_of(builder, x), type_of(builder, y));
    return MAX(wider, TYPE_INT32);
}

// Promoted as in C.
static int whole(TermBuilder *builder, int x)
{
    if (type_of(builder, x) == TYPE_FLOAT)
        return refuse(builder, "a float can only be cast, compared, chosen, added, subtracted, "
                               "multiplied, divided or given to sqrt or fma");
    return convert(builder, x, common_type(builder, x, x));
}

static int combine(TermBuilder *builder, TermKind kind, int x, int y)
{
    const bool takes_floats = (kind >= TERM_ADD && kind <= TERM_DIV) || term_compares(kind);
    if (!takes_floats) {
        x = whole(builder, x);
        y = whole(builder, y);
    }
    const bool shifts = kind == TERM_SHL || kind == TERM_SHR;
    const TermType type = shifts ? type_of(builder, x) : common_type(builder, x, y);
    x = convert(builder, x, type);
    y = convert(builder, y, type);
    return apply(builder, kind, term_compares(kind) ? TYPE_INT32 : type, x, y);
}

static int with_constant(TermBuilder *builder, TermKind kind, int x, int32_t value)
{
    x = whole(builder, x);
    return combine(builder, kind, x, constant(builder, TYPE_INT32, (uint64_t)value));
}

static int negate(TermBuilder *builder, int x)
{
    x = whole(builder, x);
    const MeaningTerm *term = &builder->terms[x];
    return term->kind == TERM_CONSTANT
               ? constant(builder, term->type, -term->value)
               : combine(builder, TERM_SUB, constant(builder, TYPE_INT32, 0), x);
}

// The first type that holds it, as in C with a 32-bit long.
static int build_number(TermBuilder *builder, const Numeral *numeral)
{
    if (numeral->is_real)
        return constant(builder, TYPE_FLOAT, bits_of_float((float)numeral->real));
    TermType type = numeral->is_long_long ? TYPE_INT64 : TYPE_INT32;
    for (; type < TYPE_UINT64; type++) {
        const bool is_signed = term_type_is_signed(type);
        const bool is_allowed =
            is_signed ? !numeral->is_unsigned : numeral->is_unsigned || numeral->is_hexadecimal;
        if (is_allowed && numeral->whole >> (term_type_bits(type) - is_signed) == 0)
            break;
    }
    return constant(builder, type, numeral->whole);
}

static int build_source(TermBuilder *builder, const char *name)
{
    const int source = text_find(name, builder->sources);
    return source < 0 ? refuse_name(builder, "source", name, builder->sources)
                      : add_term(builder,
                                 (MeaningTerm){TERM_SOURCE, TYPE_INT32, .value = (uint64_t)source});
}

static int apply_call(TermBuilder *builder, MeaningCall call, int x, int y)
{
    if (call == CALL_SQRT)
        return apply(builder, TERM_SQRT, TYPE_FLOAT, convert(builder, x, TYPE_FLOAT), 0);
    x = whole(builder, x);
    const TermType type = type_of(builder, x);
    switch (call) {
    case CALL_MIN:
    case CALL_MAX:
        return combine(builder, call == CALL_MIN ? TERM_MIN : TERM_MAX, x, y);
    case CALL_ABS:
        return term_type_is_signed(type) ? combine(builder, TERM_MAX, x, negate(builder, x)) : x;
    case CALL_AS_FLOAT:
        return apply(builder, TERM_AS_FLOAT, TYPE_FLOAT, convert(builder, x, TYPE_INT32), 0);
    default:
        return convert(builder,
                       apply(builder, call == CALL_CLZ ? TERM_CLZ : TERM_POPCOUNT, type, x, 0),
                       TYPE_INT32);
    }
}

static int fuse(TermBuilder *builder, const int arguments[3])
{
    MeaningTerm term = {.kind = TERM_FMA, .type = TYPE_FLOAT};
    for (int i = 0; i < 3; i++)
        term.operands[i] = (uint8_t)convert(builder, arguments[i], TYPE_FLOAT);
    return add_term(builder, term);
}

static int build_call(TermBuilder *builder, const Expression *expression)
{
    const int call = text_find(expression->name, call_names);
    if (call < 0)
        return refuse_name(builder, "function", expression->name, call_names);
    static const char *const counts[] = {NULL, "one argument", "two arguments", "three arguments"};
    const int count = call < CALL_ABS ? 2 : call == CALL_FMA ? 3 : 1;
    if (expression_list_length(expression->operands) != count) {
        g_autofree char *cause = g_strdup_printf("%s takes %s", expression->name, counts[count]);
        return refuse(builder, cause);
    }
    int arguments[3] = {0};
    int *next = arguments;
    for (const Expression *argument = expression->operands; argument; argument = argument->next)
        *next++ = build(builder, argument);
    return call == CALL_FMA ? fuse(builder, arguments)
                            : apply_call(builder, call, arguments[0], arguments[1]);
}

static int build_choice(TermBuilder *builder, const Expression *condition)
{
    const int test = whole(builder, build(builder, condition));
    int if_true = build(builder, condition->next);
    int if_false = build(builder, condition->next->next);
    const TermType type = common_type(builder, if_true, if_false);
    if_true = convert(builder, if_true, type);
    if_false = convert(builder, if_false, type);
    return add_term(builder,
                    (MeaningTerm){TERM_SELECT, type, .operands = {test, if_true, if_false}});
}

static int build_binary(TermBuilder *builder, const Expression *expression)
{
    static const TermKind kinds[] = {
        [EXPRESSION_EITHER] = TERM_OR,      [EXPRESSION_BOTH] = TERM_AND,
        [EXPRESSION_EQUAL] = TERM_EQ,       [EXPRESSION_UNEQUAL] = TERM_NE,
        [EXPRESSION_LESS] = TERM_LT,        [EXPRESSION_AT_MOST] = TERM_LE,
        [EXPRESSION_GREATER] = TERM_LT,     [EXPRESSION_AT_LEAST] = TERM_LE,
        [EXPRESSION_ADD] = TERM_ADD,        [EXPRESSION_SUBTRACT] = TERM_SUB,
        [EXPRESSION_MULTIPLY] = TERM_MUL,   [EXPRESSION_DIVIDE] = TERM_DIV,
        [EXPRESSION_REMAINDER] = TERM_REM,  [EXPRESSION_OR] = TERM_OR,
        [EXPRESSION_XOR] = TERM_XOR,        [EXPRESSION_AND] = TERM_AND,
        [EXPRESSION_SHIFT_LEFT] = TERM_SHL, [EXPRESSION_SHIFT_RIGHT] = TERM_SHR};
    const ExpressionKind kind = expression->kind;
    int left = build(builder, expression->operands);
    int right = build(builder, expression->operands->next);
    // No term can fault, so both sides of && and || are computed.
    if (kind == EXPRESSION_EITHER || kind == EXPRESSION_BOTH) {
        left = with_constant(builder, TERM_NE, left, 0);
        right = with_constant(builder, TERM_NE, right, 0);
    }
    const bool is_mirrored = kind == EXPRESSION_GREATER || kind == EXPRESSION_AT_LEAST;
    return combine(builder, kinds[kind], is_mirrored ? right : left, is_mirrored ? left : right);
}

static int build(TermBuilder *builder, const Expression *expression)
{
    const Expression *operand = expression->operands;
    switch (expression->kind) {
    case EXPRESSION_NUMBER:
        return build_number(builder, &expression->numeral);
    case EXPRESSION_NAME:
        return build_source(builder, expression->name);
    case EXPRESSION_CALL:
        return build_call(builder, expression);
    case EXPRESSION_CAST:
        return convert(builder, build(builder, operand), text_find(expression->name, type_names));
    case EXPRESSION_CHOICE:
        return build_choice(builder, operand);
    case EXPRESSION_NOT:
        return with_constant(builder, TERM_EQ, build(builder, operand), 0);
    case EXPRESSION_NEGATE:
        return negate(builder, build(builder, operand));
    case EXPRESSION_COMPLEMENT:
        return with_constant(builder, TERM_XOR, build(builder, operand), -1);
    default:
        return build_binary(builder, expression);
    }
}

// Copies the terms that `result` needs, which leaves it last. Returns how many there are.
static int keep_needed(const TermBuilder *builder, int result, MeaningTerm *kept)
{
    bool is_needed[MAX_TERMS] = {false};
    is_needed[result] = true;
    for (int index = result; index >= 0; index--)
        for (int i = 0; is_needed[index] && i < term_operand_count(builder->terms[index].kind); i++)
            is_needed[builder->terms[index].operands[i]] = true;
    uint8_t places[MAX_TERMS] = {0};
    int count = 0;
    for (int index = 0; index <= result; index++) {
        if (!is_needed[index])
            continue;
        kept[count] = builder->terms[index];
        for (int i = 0; i < term_operand_count(kept[count].kind); i++)
            kept[count].operands[i] = places[kept[count].operands[i]];
        places[index] = (uint8_t)count++;
    }
    return count;
}

Meaning *meaning_compile(const char *text, const char *const *sources, Location where, Error *error)
{
    static const ExpressionSyntax syntax = {.types = type_names};
    g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
    Scanner scanner = {text, where, memory, error};
    const Expression *expression = expression_parse(&scanner, &syntax);
    if (!expression || !scanner_expect_end(&scanner))
        return NULL;
    TermBuilder builder = {.sources = sources, .where = where, .error = error};
    const int result = build(&builder, expression);
    if (builder.failed)
        return NULL;
    // One block holds the meaning, its terms and its text.
    const size_t text_size = strlen(text) + 1;
    Meaning *meaning = g_malloc(sizeof *meaning + builder.count * sizeof(MeaningTerm) + text_size);
    MeaningTerm *terms = (MeaningTerm *)(meaning + 1);
    *meaning = (Meaning){.text = memcpy(terms + builder.count, text, text_size),
                         .term_count = keep_needed(&builder, result, terms),
                         .terms = terms,
                         .builtin = NOT_BUILTIN};
    return meaning;
}

uint32_t meaning_interpret(const Meaning *meaning, uint32_t a, uint32_t b, uint32_t c)
{
    const uint32_t sources[MEANING_SOURCES] = {a, b, c};
    uint64_t values[MAX_TERMS];
    uint64_t value = 0;
    for (int index = 0; index < meaning->term_count; index++) {
        const MeaningTerm *term = &meaning->terms[index];
        const uint8_t *operands = term->operands;
        if (term->kind == TERM_SOURCE)
            value = term_wrap(term->type, sources[term->value]);
        else if (term->kind == TERM_CONSTANT)
            value = term->value;
        else
            // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): operands are earlier terms
            value = term_apply(term->kind, term->type, meaning->terms[operands[0]].type,
                               values[operands[0]], values[operands[1]], values[operands[2]]);
        values[index] = value;
    }
    return term_result(meaning->terms[meaning->term_count - 1].type, value);
}
