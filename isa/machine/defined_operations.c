// A defined operation is encoded like the built-in ones with as many sources, in the codes that
// Formats.td sets aside. Those of three sources are scarce. So every operation first gets its
// scalar form and its form on vectors alone, and the forms that mix the two take what is left.
#include "isa/machine/defined_operations.h"

#include "support/text.h"

const char *const operation_source_names[MEANING_SOURCES + 1] = {"a", "b", "c", NULL};

typedef struct OptionOperation {
    OptionSet options;
    OperationDefinition definition;
} OptionOperation;

static const OptionOperation option_operations[] = {
#define OPERATION(option, name, unit, computes)                                                    \
    {1u << OPTION_##option, {name, computes, UNIT_##unit, 0, true, true}},
#include "isa/machine/option_operations.def"
#undef OPERATION
#define PACKED(option, name, unit, computes)                                                       \
    {1u << OPTION_PACKED | 1u << OPTION_##option, {name, computes, UNIT_##unit, 0, true, true}},
#include "isa/machine/packed_operations.def"
#undef PACKED
};

enum {
    REGISTER_BITS = 5,
    FUNCTION_SHIFT = 15,         // in an operation of one or two sources,
    TERNARY_FUNCTION_SHIFT = 20, // and in one of three
    TERNARY_FUNCTIONS = 16,
    FIRST_OPTION_FUNCTION = 96,
    FIRST_OWN_FUNCTION = 384,
    OPCODE_BINARY =
        0x01,            // then come those on vector and vector, vector and scalar, and the reverse
    OPCODE_UNARY = 0x05, // and that on a vector
};

static const uint8_t ternary_opcodes[] = {0x2f, 0x3c, 0x78, 0x79, 0x7a, 0x7b, 0x7c,
                                          0x7d, 0x7e, 0x7f, 0x68, 0x69, 0x6a};

enum { TERNARY_CODES = G_N_ELEMENTS(ternary_opcodes) * TERNARY_FUNCTIONS };

typedef struct FormList {
    OperationTable *table;
    OperationForm *forms;
    int ternary_codes; // taken so far
} FormList;

int meaning_source_count(const Meaning *meaning)
{
    int count = 0;
    for (int index = 0; index < meaning->term_count; index++)
        if (meaning->terms[index].kind == TERM_SOURCE)
            count = MAX(count, (int)meaning->terms[index].value + 1);
    return count;
}

const DefinedOperation *machine_find_defined(const Machine *machine, const char *name)
{
    const OperationTable *table = machine->operations;
    for (int index = 0; index < table->defined_count; index++)
        if (text_equal(table->defined[index].definition.name, name))
            return &table->defined[index];
    return NULL;
}

int machine_own_operations(const Machine *machine, OperationDefinition own[MAX_OWN_OPERATIONS])
{
    const OperationTable *table = machine->operations;
    int count = 0;
    for (int index = 0; table && index < table->defined_count; index++)
        if (table->defined[index].is_own)
            own[count++] = table->defined[index].definition;
    return count;
}

static OperationBits code_of(FormList *list, int sources, int function, bool by_lane,
                             SourceSet scalars)
{
    if (sources == MEANING_SOURCES) {
        const int code = list->ternary_codes++;
        return (OperationBits)ternary_opcodes[code / TERNARY_FUNCTIONS] << OPCODE_SHIFT |
               (OperationBits)(code % TERNARY_FUNCTIONS) << TERNARY_FUNCTION_SHIFT;
    }
    static const int binary_offsets[] = {[0] = 1, [1 << 1] = 2, [1 << 0] = 3};
    const int opcode = sources == 1 ? OPCODE_UNARY + by_lane
                                    : OPCODE_BINARY + (by_lane ? binary_offsets[scalars] : 0);
    return (OperationBits)opcode << OPCODE_SHIFT | (OperationBits)function << FUNCTION_SHIFT;
}

static OperandField register_field(const char *name, int place, bool is_vector)
{
    return (OperandField){.name = name,
                          .kind = is_vector ? OPERAND_VECTOR : OPERAND_SCALAR,
                          .position = (uint8_t)(place * REGISTER_BITS),
                          .width = REGISTER_BITS};
}

// Returns the form's index.
static int add_form(FormList *list, const DefinedOperation *operation, int function, bool by_lane,
                    SourceSet scalars)
{
    static const char *const operands[] = {"$d", "$d, $a", "$d, $a, $b", "$d, $a, $b, $c"};
    const int sources = operation->source_count;
    g_autofree char *name = g_ascii_strdown(operation->definition.name, -1);
    const char *mnemonic = g_strconcat(by_lane ? "v" : "", name, NULL);
    OperationForm *form = &list->forms[list->table->count];
    *form = (OperationForm){.name = by_lane ? "VDEFINED" : "DEFINED",
                            .mnemonic = mnemonic,
                            .text = g_strconcat(mnemonic, " ", operands[sources], NULL),
                            .mask = UINT32_MAX << (1 + sources) * REGISTER_BITS,
                            .match = code_of(list, sources, function, by_lane, scalars),
                            .action = ACTION_COMPUTE,
                            .meaning = operation->meaning,
                            .unit = operation->definition.unit,
                            .latency = operation->definition.latency,
                            .result = register_field("d", 0, by_lane)};
    for (int source = 0; source < sources; source++)
        form->sources[source] = register_field(operation_source_names[source], 1 + source,
                                               by_lane && !(scalars >> source & 1));
    return list->table->count++;
}

static DefinedOperation define(const OperationDefinition *definition, bool is_own)
{
    Error error;
    DefinedOperation operation = {
        .definition = *definition,
        .meaning =
            meaning_compile(definition->computes, operation_source_names, (Location){0}, &error),
        .is_own = is_own};
    g_assert(operation.meaning);
    operation.definition.name = g_strdup(definition->name);
    operation.definition.computes = operation.meaning->text;
    operation.source_count = meaning_source_count(operation.meaning);
    for (size_t scalars = 0; scalars < G_N_ELEMENTS(operation.vector_forms); scalars++)
        operation.vector_forms[scalars] = NO_FORM;
    return operation;
}

static void add_vector_forms(FormList *list, DefinedOperation *operation, int function,
                             int scalar_count)
{
    const SourceSet all = (1u << operation->source_count) - 1;
    for (SourceSet scalars = 0; operation->definition.by_lane && scalars < all; scalars++)
        if (__builtin_popcount(scalars) == scalar_count &&
            (operation->source_count < MEANING_SOURCES || list->ternary_codes < TERNARY_CODES))
            operation->vector_forms[scalars] = add_form(list, operation, function, true, scalars);
}

int defined_forms_bound(int own_count)
{
    return ((int)G_N_ELEMENTS(option_operations) + own_count) << MEANING_SOURCES;
}

void defined_forms_add(OperationTable *table, OperationForm *forms, OptionSet options,
                       const OperationDefinition *own, int own_count)
{
    enum { MOST = G_N_ELEMENTS(option_operations) + MAX_OWN_OPERATIONS };
    DefinedOperation defined[MOST];
    int functions[MOST];
    int count = 0;
    for (int index = 0; index < own_count; index++) {
        functions[count] = FIRST_OWN_FUNCTION + index;
        defined[count++] = define(&own[index], true);
    }
    for (int index = 0; index < (int)G_N_ELEMENTS(option_operations); index++) {
        const OptionSet needed = option_operations[index].options;
        if ((options & needed) != needed)
            continue;
        functions[count] = FIRST_OPTION_FUNCTION + index;
        defined[count] = define(&option_operations[index].definition, false);
        defined[count++].is_packed = needed >> OPTION_PACKED & 1;
    }
    FormList list = {.table = table, .forms = forms};
    for (int index = 0; index < count; index++) {
        defined[index].scalar_form = add_form(&list, &defined[index], functions[index], false, 0);
        table->longest_latency = MAX(table->longest_latency, defined[index].definition.latency);
    }
    for (int scalar_count = 0; scalar_count < MEANING_SOURCES; scalar_count++)
        for (int index = 0; index < count; index++)
            add_vector_forms(&list, &defined[index], functions[index], scalar_count);
    table->defined = g_memdup2(defined, count * sizeof *defined);
    table->defined_count = count;
}
