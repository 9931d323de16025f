// The values of expressions over registers, global variables, buffers and memory.
//
// A variable or buffer has the type of element that the compiler recorded, which says nothing of
// its sign. Other memory is read as signed 32-bit words.
#include "isa/debug/session.h"

#include "isa/sim/core/elements.h"
#include "support/expression.h"
#include "support/text.h"

static bool evaluate(DebugSession *session, const Expression *expression, DebugValue *value);

static DebugValue plain(int64_t number)
{
    return (DebugValue){
        .number = number, .size = sizeof(uint32_t), .vector = -1, .lane = -1, .scalar = -1};
}

bool session_read_memory(DebugSession *session, uint32_t address, int size, int64_t *number)
{
    const uint8_t *bytes = address_space_bytes(session->core->options.space, address, size);
    if (!bytes)
        return session_error(session, "there is no memory at 0x%08x", address);
    if (size == sizeof *number)
        memcpy(number, bytes, sizeof *number);
    else
        *number = (int32_t)element_load(bytes, size, true);
    return true;
}

static bool in_memory(DebugSession *session, uint32_t address, int size, DebugValue *value)
{
    *value = plain(0);
    value->size = size;
    value->place = (AddressRange){address, address + size};
    return session_read_memory(session, address, size, &value->number);
}

static bool numbered(const char *name, char letter, int count, int *number)
{
    int64_t value;
    if (g_ascii_tolower(name[0]) != letter || !text_to_integer(name + 1, 0, count - 1, &value))
        return false;
    *number = (int)value;
    return true;
}

// Returns what follows a prefix such as "c1.", if the machine has that cluster.
static const char *skip_cluster(const Machine *machine, const char *name, int *cluster)
{
    const bool has_prefix = g_ascii_tolower(name[0]) == 'c' && name[1] >= '0' &&
                            name[1] < '0' + machine->clusters && name[2] == '.';
    *cluster = has_prefix ? name[1] - '0' : 0;
    return has_prefix ? name + 3 : name;
}

static bool read_register(DebugSession *session, const char *full_name, DebugValue *value)
{
    const Simulator *core = session->core;
    int cluster;
    const char *name = skip_cluster(&core->machine, full_name, &cluster);
    *value = plain(core->pc);
    if (text_equal(name, "sp") || text_equal(name, "lr")) {
        value->scalar = text_equal(name, "sp") ? REGISTER_SP : REGISTER_LR;
    } else if (text_equal(name, "cycles")) {
        value->number = (int64_t)core->cycles;
        value->size = sizeof core->cycles;
    } else if (!text_equal(name, "pc") &&
               !numbered(name, 'r', core->machine.registers, &value->scalar) &&
               !numbered(name, 'v', core->machine.vector_registers, &value->vector)) {
        return session_error(session, "%s has no register $%s", core->machine.name, full_name);
    }
    if (value->vector >= 0)
        value->vector = operand_in_cluster((Operand){OPERAND_VECTOR, value->vector}, cluster).value;
    if (value->scalar > 0)
        value->scalar = operand_in_cluster((Operand){OPERAND_SCALAR, value->scalar}, cluster).value;
    if (value->scalar >= 0)
        value->number = (int32_t)core->scalars[value->scalar];
    return true;
}

// `type` is such as "i16" or "v4f32", of which each component counts as an element. Any other type,
// or none, leaves the value to be read as 32-bit words.
static void take_element_type(DebugValue *value, const char *type)
{
    int64_t bits;
    const char *kind = type ? strpbrk(type, "if") : NULL;
    if (!kind || !text_to_integer(kind + 1, CHAR_BIT, sizeof(int64_t) * CHAR_BIT, &bits) ||
        (bits & (bits - 1)))
        return;
    value->size = (int)bits / CHAR_BIT;
    value->is_float = *kind == 'f' && value->size >= (int)sizeof(float);
}

static bool read_element(DebugSession *session, int64_t index, DebugValue *value)
{
    const DebugValue type = value->is_array ? *value : plain(0);
    if (!in_memory(session, (uint32_t)value->number + (uint32_t)index * (uint32_t)type.size,
                   type.size, value))
        return false;
    value->is_float = type.is_float;
    return true;
}

static bool read_name(DebugSession *session, const char *name, DebugValue *value)
{
    const Simulator *core = session->core;
    const ProgramSymbol *symbol = program_find_symbol(core->program, name);
    const Buffer *buffer = address_space_buffer_named(core->options.space, name);
    if (!symbol && !buffer)
        return session_error(
            session,
            "there is no function, global variable or buffer '%s'; local variables are "
            "in the registers ($r1, $v0) and on the stack ($sp)",
            name);
    const AddressRange range = buffer ? buffer->range : symbol->range;
    const VariableInfo *variable = variables_find(session->variables, range.begin);
    *value = plain(range.begin);
    value->place = range;
    value->is_array = buffer || !symbol->is_function;
    take_element_type(value, buffer ? buffer->type : variable ? variable->type : NULL);
    const bool is_single =
        !buffer && value->is_array && range.end - range.begin == (uint32_t)value->size;
    return !is_single || read_element(session, 0, value);
}

static bool require_number(DebugSession *session, const DebugValue *value)
{
    if (value->is_float && !value->is_array)
        return session_error(
            session, "a floating-point value can be shown, watched and set, but not computed with");
    return value->vector < 0 || value->lane >= 0 ||
           session_error(session, "choose a lane of the vector, as in $v%d[0]", value->vector);
}

static bool evaluate_number(DebugSession *session, const Expression *expression, DebugValue *value)
{
    return evaluate(session, expression, value) && require_number(session, value);
}

static bool evaluate_index(DebugSession *session, const Expression *expression, DebugValue *value)
{
    const Simulator *core = session->core;
    DebugValue index;
    if (!evaluate(session, expression->operands, value) ||
        !evaluate_number(session, expression->operands->next, &index))
        return false;
    if (value->vector < 0 || value->lane >= 0)
        return read_element(session, index.number, value);
    if (index.number < 0 || index.number >= core->machine.lanes)
        return session_error(session, "the lanes are 0 to %d", core->machine.lanes - 1);
    value->lane = (int)index.number;
    value->number = (int32_t)core->vectors[value->vector][value->lane];
    return true;
}

static bool evaluate_address(DebugSession *session, const Expression *operand, DebugValue *value)
{
    if (!evaluate(session, operand, value))
        return false;
    if (value->place.begin == 0)
        return session_error(session, "only what is in memory has an address");
    *value = plain(value->place.begin);
    return true;
}

// Below, at or above zero. Only the low 32 bits of most values count, so that a register equals
// both -1 and 0xffffffff.
static int compare(const DebugValue *left, const DebugValue *right)
{
    const bool is_wide = MAX(left->size, right->size) > (int)sizeof(uint32_t);
    const int64_t a = is_wide ? left->number : (int32_t)left->number;
    const int64_t b = is_wide ? right->number : (int32_t)right->number;
    return (a > b) - (a < b);
}

// Arithmetic wraps at 64 bits. The divisor is not zero.
static uint64_t apply(ExpressionKind kind, const DebugValue *left, const DebugValue *right)
{
    const uint64_t a = (uint64_t)left->number, b = (uint64_t)right->number;
    // clang-format off
    switch (kind) {
    case EXPRESSION_NOT: return !a;
    case EXPRESSION_NEGATE: return -a;
    case EXPRESSION_COMPLEMENT: return ~a;
    case EXPRESSION_EQUAL: return compare(left, right) == 0;
    case EXPRESSION_UNEQUAL: return compare(left, right) != 0;
    case EXPRESSION_LESS: return compare(left, right) < 0;
    case EXPRESSION_AT_MOST: return compare(left, right) <= 0;
    case EXPRESSION_GREATER: return compare(left, right) > 0;
    case EXPRESSION_AT_LEAST: return compare(left, right) >= 0;
    case EXPRESSION_ADD: return a + b;
    case EXPRESSION_SUBTRACT: return a - b;
    case EXPRESSION_MULTIPLY: return a * b;
    case EXPRESSION_DIVIDE: return (uint64_t)((__int128)left->number / right->number);
    case EXPRESSION_REMAINDER: return (uint64_t)((__int128)left->number % right->number);
    case EXPRESSION_OR: return a | b;
    case EXPRESSION_XOR: return a ^ b;
    case EXPRESSION_AND: return a & b;
    case EXPRESSION_SHIFT_LEFT: return a << b % 64;
    case EXPRESSION_SHIFT_RIGHT: return (uint64_t)(left->number >> b % 64);
    default: return b != 0; // && or ||, where the left side did not decide
    }
    // clang-format on
}

static bool evaluate_operator(DebugSession *session, const Expression *expression,
                              DebugValue *value)
{
    const ExpressionKind kind = expression->kind;
    const Expression *second = expression->operands->next;
    DebugValue left, right = plain(0);
    if (!evaluate_number(session, expression->operands, &left))
        return false;
    if (kind == EXPRESSION_CHOICE)
        return evaluate(session, left.number ? second : second->next, value);
    if (kind == (left.number ? EXPRESSION_EITHER : EXPRESSION_BOTH)) {
        *value = plain(left.number != 0);
        return true;
    }
    if (second && !evaluate_number(session, second, &right))
        return false;
    if ((kind == EXPRESSION_DIVIDE || kind == EXPRESSION_REMAINDER) && right.number == 0)
        return session_error(session, "division by zero");
    *value = plain((int64_t)apply(kind, &left, &right));
    return true;
}

static bool evaluate(DebugSession *session, const Expression *expression, DebugValue *value)
{
    *value = plain((int64_t)expression->numeral.whole);
    switch (expression->kind) {
    case EXPRESSION_NUMBER:
        return !expression->numeral.is_real ||
               session_error(session, "an expression takes whole numbers only");
    case EXPRESSION_NAME:
        return expression->name[0] == '$' ? read_register(session, expression->name + 1, value)
                                          : read_name(session, expression->name, value);
    case EXPRESSION_CALL:
        return session_error(session, "the debugger cannot call '%s'", expression->name);
    case EXPRESSION_DEREFERENCE:
        return evaluate_number(session, expression->operands, value) &&
               read_element(session, 0, value);
    case EXPRESSION_ADDRESS:
        return evaluate_address(session, expression->operands, value);
    case EXPRESSION_INDEX:
        return evaluate_index(session, expression, value);
    default:
        return evaluate_operator(session, expression, value);
    }
}

bool session_evaluate(DebugSession *session, const char *text, DebugValue *value)
{
    static const ExpressionSyntax syntax = {.names = NAMES_OF_SYMBOLS, .has_pointers = true};
    g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
    Scanner scanner = {text, session->where, memory, &session->error};
    const Expression *expression = expression_parse(&scanner, &syntax);
    return expression && scanner_expect_end(&scanner) && evaluate(session, expression, value);
}
