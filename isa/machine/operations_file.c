#include "isa/machine/operations_file.h"

#include "isa/machine/operation_table.h"
#include "support/text.h"

#include <string.h>

typedef enum OperationKey { KEY_COMPUTES, KEY_UNIT, KEY_LATENCY, KEY_LANES, KEY_WARN } OperationKey;

static const char *const operation_keys[] = {"computes", "unit", "latency", "lanes", "warn", NULL};

// What the assembler reads besides the mnemonics of the table; see Instructions.td.
static const char *const aliases[] = {"mov",  "vmov", "ret", "bgt", "ble",
                                      "bgtu", "bleu", "if",  NULL};

// The NAME of [operation NAME], or NULL for another section.
static const char *name_in_section(const char *section)
{
    static const char word[] = "operation";
    const char *rest = section + MIN(strlen(section), strlen(word));
    if (g_ascii_strncasecmp(section, word, strlen(word)) != 0 || (*rest && !g_ascii_isspace(*rest)))
        return NULL;
    return rest + strspn(rest, " \t");
}

static OperationSection *find_section(const OperationsReader *reader, const char *name)
{
    for (int i = 0; i < reader->sections.count; i++)
        if (text_equal(reader->sections.items[i].name, name))
            return &reader->sections.items[i];
    return NULL;
}

bool operations_reader_takes(const OperationsReader *reader, const char *section)
{
    return name_in_section(section) || find_section(reader, section);
}

static bool add_section(OperationsReader *reader, const char *name, Location where, Error *error)
{
    const size_t length = strlen(name);
    if (!g_ascii_isalpha(*name) || length >= OPERATION_NAME_SIZE ||
        strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_") != length)
        return error_at(error, EXIT_BAD_INPUT, where,
                        "an operation's name is a letter and up to %d more letters, digits or '_', "
                        "as in [operation mix]",
                        OPERATION_NAME_SIZE - 2);
    if (reader->sections.count == MAX_OWN_OPERATIONS)
        return error_at(error, EXIT_BAD_INPUT, where,
                        "a machine has at most %d operations of its own", MAX_OWN_OPERATIONS);
    ARRAY_PUSH(
        &reader->sections,
        (OperationSection){.name = g_strdup(name), .by_lane = true, .warns = true, .where = where});
    return true;
}

static bool read_expression(OperationSection *operation, const IniEntry *entry, Error *error)
{
    g_autofree Meaning *meaning =
        meaning_compile(entry->value, operation_source_names, entry->where, error);
    if (!meaning)
        return false;
    if (meaning_source_count(meaning) == 0)
        return error_at(error, EXIT_BAD_INPUT, entry->where,
                        "'%s' computes a constant; use at least one of the sources a, b and c",
                        operation->name);
    g_free(operation->computes);
    operation->computes = g_strdup(entry->value);
    return true;
}

static bool read_switch(const IniEntry *entry, bool *value, Error *error)
{
    return text_to_bool(entry->value, value) ||
           error_at(error, EXIT_BAD_INPUT, entry->where, "%s must be yes or no, not '%s'",
                    entry->key, entry->value);
}

static bool read_entry(OperationSection *operation, const IniEntry *entry, Error *error)
{
    switch (text_find(entry->key, operation_keys)) {
    case KEY_COMPUTES:
        return read_expression(operation, entry, error);
    case KEY_UNIT:
        g_free(operation->unit);
        operation->unit = g_strdup(entry->value);
        operation->unit_given = entry->where;
        return true;
    case KEY_LATENCY:
        return ini_entry_number(entry, 1, MAX_LATENCY, &operation->latency, error);
    case KEY_LANES:
        return read_switch(entry, &operation->by_lane, error);
    case KEY_WARN:
        return read_switch(entry, &operation->warns, error);
    default:
        error_at(error, EXIT_BAD_INPUT, entry->where, "[operation %s] has no key '%s'",
                 operation->name, entry->key);
        return error_suggest(error, entry->key, operation_keys);
    }
}

bool operations_reader_read(OperationsReader *reader, const IniSection *section, Error *error)
{
    const char *name =
        name_in_section(section->name) ? name_in_section(section->name) : section->name;
    const OperationSection *known = find_section(reader, name);
    if (known && known->where.line > 0 && known->where.file == section->where.file)
        return error_at(error, EXIT_BAD_INPUT, section->where,
                        "[operation %s] already stands on line %d; rename one of the two", name,
                        known->where.line);
    if (!known && !add_section(reader, name, section->where, error))
        return false;
    OperationSection *operation = find_section(reader, name);
    for (int i = 0; i < section->entries.count; i++)
        if (!read_entry(operation, &section->entries.items[i], error))
            return false;
    return true;
}

void operations_reader_adopt(OperationsReader *reader, Location where)
{
    operations_reader_clear(reader);
    OperationDefinition own[MAX_OWN_OPERATIONS];
    const int count = machine_own_operations(reader->machine, own);
    for (const OperationDefinition *definition = own; definition < own + count; definition++)
        ARRAY_PUSH(
            &reader->sections,
            (OperationSection){.name = g_strdup(definition->name),
                               .computes = g_strdup(definition->computes),
                               .unit = g_strdup(reader->machine->unit_names[definition->unit]),
                               .latency = definition->latency,
                               .by_lane = definition->by_lane,
                               .warns = !definition->is_quiet,
                               .where = {where.file, 0},
                               .unit_given = where});
}

static bool find_unit(const Machine *machine, const OperationSection *operation, Unit *unit,
                      Error *error)
{
    const char *names[MAX_UNITS + 1];
    machine_list_units(machine, names);
    const int found = operation->unit ? text_find(operation->unit, names) : UNIT_ALU;
    *unit = (Unit)found;
    if (found < 0) {
        error_at(error, EXIT_BAD_INPUT, operation->unit_given,
                 "there is no unit '%s'; add a section [unit %s]", operation->unit,
                 operation->unit);
        return error_suggest(error, operation->unit, names);
    }
    if (found == UNIT_LOAD || found == UNIT_STORE || found == UNIT_BRANCH || found == UNIT_COPY)
        return error_at(error, EXIT_BAD_INPUT, operation->unit_given,
                        "the %s unit does not compute; choose alu, mul, div, fpu or a [unit NAME]",
                        names[found]);
    return !operation->unit || machine_has_unit(machine, *unit) ||
           error_at(error, EXIT_BAD_INPUT, operation->unit_given,
                    "the machine has no %s unit; give [%s] its slots", names[found], names[found]);
}

// The machine has the table without its own operations.
static bool check_mnemonic(const OperationsReader *reader, const OperationSection *operation,
                           const char *mnemonic, Error *error)
{
    const OperationTable *table = reader->machine->operations;
    bool is_built_in = text_find(mnemonic, aliases) >= 0;
    for (int index = 0; index < table->mnemonic_count; index++)
        is_built_in |= text_equal(mnemonic, table->mnemonics[index]);
    if (is_built_in)
        return error_at(error, EXIT_BAD_INPUT, operation->where,
                        "the machine already has an operation '%s'; choose another name", mnemonic);
    const OperationSection *other = find_section(reader, mnemonic);
    return !other || other == operation ||
           error_at(error, EXIT_BAD_INPUT, MAX(other, operation)->where,
                    "'%s' is also the vector form of '%s'; rename one of the two", other->name,
                    operation->name);
}

static bool check_section(const OperationsReader *reader, const OperationSection *operation,
                          Error *error)
{
    if (!operation->computes)
        return error_at(error, EXIT_BAD_INPUT, operation->where,
                        "[operation %s] does not say what it computes; add a line such as "
                        "'computes = a + b + c'",
                        operation->name);
    g_autofree char *by_lane = g_strconcat("v", operation->name, NULL);
    return check_mnemonic(reader, operation, operation->name, error) &&
           (!operation->by_lane || check_mnemonic(reader, operation, by_lane, error));
}

bool operations_reader_finish(const OperationsReader *reader, Error *error)
{
    OperationDefinition own[MAX_OWN_OPERATIONS];
    machine_define_operations(reader->machine, NULL, 0);
    for (int i = 0; i < reader->sections.count; i++) {
        const OperationSection *operation = &reader->sections.items[i];
        own[i] = (OperationDefinition){operation->name,    operation->computes, UNIT_ALU,
                                       operation->latency, operation->by_lane,  !operation->warns};
        if (!check_section(reader, operation, error) ||
            !find_unit(reader->machine, operation, &own[i].unit, error))
            return false;
    }
    machine_define_operations(reader->machine, own, reader->sections.count);
    return true;
}

void operations_reader_clear(OperationsReader *reader)
{
    for (int i = 0; i < reader->sections.count; i++) {
        g_free(reader->sections.items[i].name);
        g_free(reader->sections.items[i].computes);
        g_free(reader->sections.items[i].unit);
    }
    ARRAY_FREE(&reader->sections);
}

void operation_append_text(const OperationDefinition *definition, const Machine *machine,
                           GString *text)
{
    g_string_append_printf(text, "[operation %s]\n", definition->name);
    ini_append_entry(text, "computes", definition->computes);
    ini_append_entry(text, "unit", machine->unit_names[definition->unit]);
    if (definition->latency)
        g_string_append_printf(text, "latency = %d\n", definition->latency);
    if (!definition->by_lane)
        g_string_append(text, "lanes = no\n");
    if (definition->is_quiet)
        g_string_append(text, "warn = no\n");
}

void operations_append_text(const Machine *machine, GString *text)
{
    OperationDefinition own[MAX_OWN_OPERATIONS];
    const int count = machine_own_operations(machine, own);
    for (int i = 0; i < count; i++)
        operation_append_text(&own[i], machine, g_string_append_c(text, '\n'));
}
