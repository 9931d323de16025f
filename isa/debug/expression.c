// Expressions over registers, global variables, buffers and memory:
//
//     comparison = sum [("==" | "!=" | "<=" | ">=" | "<" | ">") sum]
//     sum        = product {("+" | "-") product}
//     product    = unary {"*" unary}
//     unary      = ("-" | "*" | "&") unary | primary {"[" comparison "]"}
//     primary    = number | "$" register | name | "(" comparison ")"
//
// A variable or buffer has the type of element that the compiler recorded, which says nothing of
// its sign. Other memory is read as signed 32-bit words.
#include "isa/debug/session.h"

#include "isa/sim/core/lanes.h"
#include "support/text.h"

#define NAME_LETTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_."

enum { MAX_NESTING = 200 };

typedef struct Parser {
    Session *session;
    const char *rest;
    int depth;
} Parser;

static bool parse_comparison(Parser *parser, Value *value);

static Value plain(int64_t number)
{
    return (Value){
        .number = number, .size = sizeof(uint32_t), .vector = -1, .lane = -1, .scalar = -1};
}

static bool accept(Parser *parser, const char *token)
{
    parser->rest += strspn(parser->rest, " \t");
    if (!g_str_has_prefix(parser->rest, token))
        return false;
    parser->rest += strlen(token);
    return true;
}

static bool expect(Parser *parser, const char *token)
{
    return accept(parser, token) ||
           session_error(parser->session, "expected '%s' before '%s'", token, parser->rest);
}

bool session_read_memory(Session *session, uint32_t address, int size, int64_t *number)
{
    const uint8_t *bytes = address_space_bytes(session->core->options.space, address, size);
    if (!bytes)
        return session_error(session, "there is no memory at 0x%08x", address);
    if (size == sizeof *number)
        memcpy(number, bytes, sizeof *number);
    else
        *number = (int32_t)lane_load(bytes, size, true);
    return true;
}

static bool in_memory(Parser *parser, uint32_t address, int size, Value *value)
{
    *value = plain(0);
    value->size = size;
    value->place = (AddressRange){address, address + size};
    return session_read_memory(parser->session, address, size, &value->number);
}

static bool numbered(const char *name, char letter, int count, int *number)
{
    int64_t value;
    if (g_ascii_tolower(name[0]) != letter || !text_to_integer(name + 1, 0, count - 1, &value))
        return false;
    *number = (int)value;
    return true;
}

static bool read_register(Parser *parser, const char *name, Value *value)
{
    const Simulator *core = parser->session->core;
    *value = plain(core->pc);
    if (text_equal(name, "sp") || text_equal(name, "lr")) {
        value->scalar = text_equal(name, "sp") ? REGISTER_SP : REGISTER_LR;
    } else if (text_equal(name, "cycles")) {
        value->number = (int64_t)core->cycles;
        value->size = sizeof core->cycles;
    } else if (!text_equal(name, "pc") &&
               !numbered(name, 'r', core->machine.registers, &value->scalar) &&
               !numbered(name, 'v', core->machine.vector_registers, &value->vector)) {
        return session_error(parser->session, "%s has no register $%s", core->machine.name, name);
    }
    if (value->scalar >= 0)
        value->number = (int32_t)core->scalars[value->scalar];
    return true;
}

// `type` is such as "i16" or "v4f32", whose components count one by one. The others leave words.
static void take_element_type(Value *value, const char *type)
{
    int64_t bits;
    const char *kind = type ? strpbrk(type, "if") : NULL;
    if (!kind || !text_to_integer(kind + 1, CHAR_BIT, sizeof(int64_t) * CHAR_BIT, &bits) ||
        (bits & (bits - 1)))
        return;
    value->size = (int)bits / CHAR_BIT;
    value->is_float = *kind == 'f' && value->size >= (int)sizeof(float);
}

static bool read_element(Parser *parser, int64_t index, Value *value)
{
    const Value type = value->is_array ? *value : plain(0);
    if (!in_memory(parser, (uint32_t)value->number + (uint32_t)index * (uint32_t)type.size,
                   type.size, value))
        return false;
    value->is_float = type.is_float;
    return true;
}

static bool read_name(Parser *parser, const char *name, Value *value)
{
    const Simulator *core = parser->session->core;
    const ProgramSymbol *symbol = program_find_symbol(core->program, name);
    const Buffer *buffer = address_space_buffer_named(core->options.space, name);
    if (!symbol && !buffer)
        return session_error(
            parser->session,
            "there is no function, global variable or buffer '%s'; local variables are "
            "in the registers ($r1, $v0) and on the stack ($sp)",
            name);
    const AddressRange range = buffer ? buffer->range : symbol->range;
    const VariableInfo *variable = variables_find(parser->session->variables, range.begin);
    *value = plain(range.begin);
    value->place = range;
    value->is_array = buffer || !symbol->is_function;
    take_element_type(value, buffer ? buffer->type : variable ? variable->type : NULL);
    const bool is_single =
        !buffer && value->is_array && range.end - range.begin == (uint32_t)value->size;
    return !is_single || read_element(parser, 0, value);
}

static bool parse_primary(Parser *parser, Value *value)
{
    if (accept(parser, "("))
        return parse_comparison(parser, value) && expect(parser, ")");
    const bool is_register = accept(parser, "$");
    g_autofree char *word = g_strndup(parser->rest, strspn(parser->rest, NAME_LETTERS));
    parser->rest += strlen(word);
    if (*word == '\0')
        return session_error(parser->session,
                             "expected a number, a name or a $register before '%s'", parser->rest);
    if (is_register || !g_ascii_isdigit(*word))
        return (is_register ? read_register : read_name)(parser, word, value);
    *value = plain(0);
    return text_to_integer(word, 0, INT64_MAX, &value->number) ||
           session_error(parser->session, "'%s' is not a number", word);
}

static bool require_number(Parser *parser, const Value *value)
{
    if (value->is_float && !value->is_array)
        return session_error(
            parser->session,
            "a floating-point value can be shown, watched and set, but not computed with");
    return value->vector < 0 || value->lane >= 0 ||
           session_error(parser->session, "choose a lane of the vector, as in $v%d[0]",
                         value->vector);
}

static bool parse_index(Parser *parser, Value *value)
{
    const Simulator *core = parser->session->core;
    Value index;
    if (!parse_comparison(parser, &index) || !require_number(parser, &index) ||
        !expect(parser, "]"))
        return false;
    if (value->vector < 0 || value->lane >= 0)
        return read_element(parser, index.number, value);
    if (index.number < 0 || index.number >= core->machine.lanes)
        return session_error(parser->session, "the lanes are 0 to %d", core->machine.lanes - 1);
    value->lane = (int)index.number;
    value->number = (int32_t)core->vectors[value->vector][value->lane];
    return true;
}

static bool apply_prefix(Parser *parser, char prefix, Value *value)
{
    if (prefix != '&' && !require_number(parser, value))
        return false;
    if (prefix == '*')
        return read_element(parser, 0, value);
    if (prefix == '&' && value->place.begin == 0)
        return session_error(parser->session, "only what is in memory has an address");
    *value = plain(prefix == '&' ? value->place.begin : (int64_t)(0 - (uint64_t)value->number));
    return true;
}

static bool parse_unary(Parser *parser, Value *value)
{
    if (++parser->depth > MAX_NESTING)
        return session_error(parser->session, "the expression is nested more than %d deep",
                             MAX_NESTING);
    bool ok;
    if (accept(parser, "-") || accept(parser, "*") || accept(parser, "&")) {
        const char prefix = parser->rest[-1];
        ok = parse_unary(parser, value) && apply_prefix(parser, prefix, value);
    } else {
        ok = parse_primary(parser, value);
        while (ok && accept(parser, "["))
            ok = parse_index(parser, value);
    }
    parser->depth--;
    return ok;
}

static bool parse_second(Parser *parser, bool (*parse)(Parser *, Value *), const Value *first,
                         Value *second)
{
    return require_number(parser, first) && parse(parser, second) && require_number(parser, second);
}

static bool parse_product(Parser *parser, Value *value)
{
    bool ok = parse_unary(parser, value);
    for (Value right; ok && accept(parser, "*");) {
        ok = parse_second(parser, parse_unary, value, &right);
        if (ok)
            *value = plain((int64_t)((uint64_t)value->number * (uint64_t)right.number));
    }
    return ok;
}

static bool parse_sum(Parser *parser, Value *value)
{
    bool ok = parse_product(parser, value);
    for (Value right; ok && (accept(parser, "+") || accept(parser, "-"));) {
        const uint64_t sign = parser->rest[-1] == '+' ? 1 : UINT64_MAX;
        ok = parse_second(parser, parse_product, value, &right);
        if (ok)
            *value = plain((int64_t)((uint64_t)value->number + sign * (uint64_t)right.number));
    }
    return ok;
}

static bool parse_comparison(Parser *parser, Value *value)
{
    static const struct {
        const char *token;
        bool below, equal, above;
    } comparisons[] = {{"==", false, true, false}, {"!=", true, false, true},
                       {"<=", true, true, false},  {">=", false, true, true},
                       {"<", true, false, false},  {">", false, false, true}};
    if (!parse_sum(parser, value))
        return false;
    for (size_t index = 0; index < G_N_ELEMENTS(comparisons); index++) {
        Value right;
        if (!accept(parser, comparisons[index].token))
            continue;
        if (!parse_second(parser, parse_sum, value, &right))
            return false;
        // So that a register equals both -1 and 0xffffffff.
        const bool is_wide = MAX(value->size, right.size) > (int)sizeof(uint32_t);
        const int64_t a = is_wide ? value->number : (int32_t)value->number;
        const int64_t b = is_wide ? right.number : (int32_t)right.number;
        *value = plain(a < b   ? comparisons[index].below
                       : a > b ? comparisons[index].above
                               : comparisons[index].equal);
        break;
    }
    return true;
}

bool session_evaluate(Session *session, const char *text, Value *value)
{
    Parser parser = {session, text, 0};
    return parse_comparison(&parser, value) &&
           (*parser.rest == '\0' ||
            session_error(session, "'%s' does not belong to the expression", parser.rest));
}
