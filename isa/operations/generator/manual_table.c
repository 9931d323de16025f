// Writes the table of docs/instruction-set.md: a row for each mnemonic, with all of its forms.
#include "isa/operations/generator/records.h"

#include <inttypes.h>

static const RecordField *field_at(const OperationRecord *record, const char *text)
{
    for (int index = -1; index < RECORD_MAX_SOURCES; index++) {
        const RecordField *field = index < 0 ? &record->result : &record->sources[index];
        if (field->name && g_str_has_prefix(text, field->name) &&
            !g_ascii_isalpha(text[strlen(field->name)]))
            return field;
    }
    return NULL;
}

// The operands with their types for names: "r, [r + simm14]".
static void write_operands(GString *text, const OperationRecord *record)
{
    const char *rest = record->text + strlen(record->mnemonic);
    if (*rest == '\0')
        return;
    g_string_append_c(text, '`');
    for (rest++; *rest; rest++) {
        const RecordField *field = *rest == '$' ? field_at(record, rest + 1) : NULL;
        if (!field) {
            g_string_append_c(text, *rest);
            continue;
        }
        g_string_append(text, field->kind == FIELD_SCALAR   ? "r"
                              : field->kind == FIELD_VECTOR ? "v"
                                                            : field->type);
        rest += strlen(field->name);
    }
    g_string_append(text, "` ");
}

static bool is_first_of_mnemonic(const OperationRecord *records, int index)
{
    for (int earlier = 0; earlier < index; earlier++)
        if (strcmp(records[earlier].mnemonic, records[index].mnemonic) == 0)
            return false;
    return true;
}

static void write_row(GString *text, const OperationRecord *first, const OperationRecord *end)
{
    g_string_append_printf(text, "| `%s` | %s | %s", first->mnemonic, first->unit, first->summary);
    if (first->meaning) {
        g_autoptr(GString) expression = g_string_new(first->meaning->compiled->text);
        g_string_replace(expression, "|", "\\|", 0);
        g_string_append_printf(text, "%s`%s`", *first->summary ? " " : "", expression->str);
    }
    if (*first->options)
        g_string_append_printf(text, " (`%s`)", first->options);
    g_string_append(text, " | ");
    for (const OperationRecord *record = first; record < end; record++) {
        if (strcmp(record->mnemonic, first->mnemonic) != 0)
            continue;
        g_string_append(text, record == first ? "" : "<br>");
        write_operands(text, record);
        g_string_append_printf(text, "%08" PRIx64, record->match);
        if (!g_str_equal(record->options, first->options))
            g_string_append_printf(text, " (`%s`)", record->options);
    }
    g_string_append(text, " |\n");
}

void write_manual_table(const InstructionSet *set, GString *text)
{
    const OperationRecord *records = set->records;
    const int count = set->count;
    static const char *const units[] = {"none",   "alu", "mul", "load", "store",
                                        "branch", "div", "fpu", "copy"};
    g_string_append(text,
                    "| mnemonic | unit | meaning | operands, and the bits with all operands 0 |\n"
                    "|---|---|---|---|\n");
    for (size_t unit = 0; unit < G_N_ELEMENTS(units); unit++)
        for (int index = 0; index < count; index++)
            if (strcmp(records[index].unit, units[unit]) == 0 &&
                is_first_of_mnemonic(records, index))
                write_row(text, &records[index], records + count);
}
