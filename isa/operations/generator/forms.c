// Writes the table of built-in operations, which isa/machine/operations.c includes.
#include "isa/operations/generator/records.h"

#include <inttypes.h>

static void write_field(GString *text, const RecordField *field)
{
    static const char *const kinds[] = {[FIELD_SCALAR] = "SCALAR",
                                        [FIELD_VECTOR] = "VECTOR",
                                        [FIELD_IMMEDIATE] = "IMMEDIATE",
                                        [FIELD_LANE] = "LANE",
                                        [FIELD_TARGET] = "TARGET"};
    g_string_append_printf(text, "{\"%s\", OPERAND_%s, %d, %d, %s, 0, 0}, ", field->name,
                           kinds[field->kind], field->position, field->width,
                           field->is_signed ? "true" : "false");
}

// The sources of a load or store stand at the index of their role.
static void write_sources(GString *text, const OperationRecord *record)
{
    g_string_append(text, ".sources = {");
    for (int index = 0; index < RECORD_MAX_SOURCES && record->sources[index].name; index++) {
        const RecordField *field = &record->sources[index];
        if (record->access_bytes > 0) {
            write_constant(text, "[ACCESS_", strcmp(field->name, "offset") ? field->name : "index");
            g_string_append(text, "] = ");
        }
        write_field(text, field);
    }
    g_string_append(text, "}");
}

static void write_form(GString *text, const OperationRecord *record)
{
    g_string_append_printf(
        text,
        "    {.name = \"%s\", .mnemonic = \"%s\", .text = \"%s\", .mask = 0x%" PRIx64 ", "
        ".match = 0x%" PRIx64 ", .access_bytes = %d, .sign_extends = %d",
        record->name, record->mnemonic, record->text, record->mask, record->match,
        record->access_bytes, record->sign_extends);
    g_string_append_printf(text, ", .is_speculative = %d, .options = 0", record->is_speculative);
    g_auto(GStrv) options = g_strsplit(record->options, " ", -1);
    for (char **option = options; *option; option++)
        write_constant(text, " | 1u << OPTION_", *option);
    write_constant(text, ", .action = ACTION_", record->action);
    write_constant(text, ", .unit = UNIT_", record->unit);
    if (record->meaning) {
        write_constant(text, ", .meaning = &builtin_meanings[MEANING_", record->meaning->name);
        g_string_append_c(text, ']');
    }
    g_string_append(text, ", ");
    if (record->result.name) {
        g_string_append(text, ".result = ");
        write_field(text, &record->result);
    }
    if (record->sources[0].name)
        write_sources(text, record);
    g_string_append(text, "},\n");
}

static void write_meaning(GString *text, const RecordMeaning *meaning, int number)
{
    const Meaning *compiled = meaning->compiled;
    g_string_append_printf(text, "    {\"%s\", %d, (const MeaningTerm[]){", compiled->text,
                           compiled->term_count);
    for (const MeaningTerm *term = compiled->terms; term < compiled->terms + compiled->term_count;
         term++)
        g_string_append_printf(text, "{%d, %d, {%d, %d, %d}, 0x%" PRIx64 "}, ", term->kind,
                               term->type, term->operands[0], term->operands[1], term->operands[2],
                               term->value);
    g_string_append_printf(text, "}, %d, %d", compiled->gives_mask, number);
    write_constant(text, ", meaning_", meaning->name);
    g_string_append(text, "},\n");
}

// Of the record's last operand that is no register.
static int immediate_width(const InstructionSet *set, const char *name)
{
    int width = 0;
    for (const OperationRecord *record = set->records; record < set->records + set->count; record++)
        for (int index = 0; g_str_equal(record->name, name) && index < RECORD_MAX_SOURCES; index++)
            if (record->sources[index].kind >= FIELD_IMMEDIATE)
                width = record->sources[index].width;
    return width;
}

void write_forms(const InstructionSet *set, GString *text)
{
    g_string_append(text, "const Meaning builtin_meanings[BUILTIN_MEANINGS] = {\n");
    for (int index = 0; index < set->meaning_count; index++)
        write_meaning(text, &set->meanings[index], index);
    g_string_append(text, "};\n\nstatic const OperationForm forms[] = {\n");
    for (int index = 0; index < set->count; index++)
        write_form(text, &set->records[index]);
    g_string_append(text, "};\n\n");
    g_string_append_printf(
        text,
        "const OperationTable builtin_operations = {\n"
        "    .count = %d, .forms = forms,\n"
        "    .widths = {.constant = %d, .add = %d, .offset = %d, .conditional_offset = %d,\n"
        "               .branch = %d}};\n",
        set->count, immediate_width(set, "LI"), immediate_width(set, "ADDri"),
        immediate_width(set, "LWri"), immediate_width(set, "LWric"), immediate_width(set, "BEQrr"));
}
