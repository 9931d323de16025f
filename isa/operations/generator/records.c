#include "isa/operations/generator/records.h"

#include <stdio.h>

static const char *string_in(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static int integer_in(const json_t *object, const char *key)
{
    return (int)json_integer_value(json_object_get(object, key));
}

static FieldKind kind_of(const char *type)
{
    if (strcmp(type, "GPR") == 0)
        return FIELD_SCALAR;
    if (strcmp(type, "VR") == 0)
        return FIELD_VECTOR;
    if (strcmp(type, "lane") == 0)
        return FIELD_LANE;
    return g_str_has_prefix(type, "target") ? FIELD_TARGET : FIELD_IMMEDIATE;
}

// An operand's bits must lie side by side and in order. The type of an immediate may be narrower
// than its field.
static bool read_field(const json_t *root, const json_t *bits, const json_t *operand,
                       RecordField *field)
{
    *field = (RecordField){.type = string_in(json_array_get(operand, 0), "def"),
                           .name = json_string_value(json_array_get(operand, 1))};
    field->kind = kind_of(field->type);
    field->is_signed =
        field->kind == FIELD_TARGET || integer_in(json_object_get(root, field->type), "Signed");
    for (int index = 0; index < (int)json_array_size(bits); index++) {
        const json_t *bit = json_array_get(bits, index);
        if (g_strcmp0(string_in(bit, "var"), field->name) != 0)
            continue;
        if (field->width == 0)
            field->position = index;
        if (integer_in(bit, "index") != field->width || index != field->position + field->width)
            return false;
        field->width++;
    }
    return field->width > 0;
}

static bool read_fields(const json_t *root, const json_t *operation, const char *key,
                        RecordField *fields, size_t limit)
{
    const json_t *operands = json_object_get(json_object_get(operation, key), "args");
    bool ok = json_array_size(operands) <= limit;
    for (size_t index = 0; ok && index < json_array_size(operands); index++)
        ok = read_field(root, json_object_get(operation, "Inst"), json_array_get(operands, index),
                        &fields[index]);
    return ok;
}

static bool read_record(const json_t *root, const char *name, OperationRecord *record)
{
    const json_t *operation = json_object_get(root, name);
    *record = (OperationRecord){.name = name,
                                .mnemonic = string_in(operation, "Mnemonic"),
                                .text = string_in(operation, "Text"),
                                .action = string_in(operation, "Action"),
                                .unit = string_in(operation, "Unit"),
                                .summary = string_in(operation, "Summary"),
                                .options = string_in(operation, "Option"),
                                .is_speculative = integer_in(operation, "Speculative"),
                                .access_bytes = integer_in(operation, "AccessBytes"),
                                .sign_extends = integer_in(operation, "SignExtends")};
    const json_t *bits = json_object_get(operation, "Inst");
    for (size_t index = 0; index < json_array_size(bits); index++) {
        const json_t *bit = json_array_get(bits, index);
        record->mask |= (uint64_t)json_is_integer(bit) << index;
        record->match |= (uint64_t)json_integer_value(bit) << index;
    }
    if (read_fields(root, operation, "Results", &record->result, 1) &&
        read_fields(root, operation, "Sources", record->sources, RECORD_MAX_SOURCES))
        return true;
    fprintf(stderr, "error: %s has too many operands, or one whose bits are not in one run\n",
            name);
    return false;
}

static bool check_distinct(const OperationRecord *records, int count)
{
    for (const OperationRecord *a = records; a < records + count; a++) {
        for (const OperationRecord *b = records; b < a; b++) {
            if (((a->match ^ b->match) & a->mask & b->mask) == 0) {
                fprintf(stderr, "error: %s and %s share an encoding\n", a->name, b->name);
                return false;
            }
        }
    }
    return true;
}

static int compare_records(const void *left, const void *right)
{
    const OperationRecord *a = left;
    const OperationRecord *b = right;
    return (a->match > b->match) - (a->match < b->match);
}

static bool compile_meaning(const json_t *operation, const OperationRecord *record,
                            RecordMeaning *meaning)
{
    static const char *const of_values[] = {"a", "b", "c", NULL};
    static const char *const of_lanes[] = {"i", "N", "k", NULL};
    Error error;
    *meaning = (RecordMeaning){
        record->mnemonic, record->action,
        meaning_compile(string_in(operation, "Expression"),
                        g_str_equal(record->action, "Permute") ? of_lanes : of_values,
                        (Location){record->name, 0}, &error)};
    if (meaning->compiled)
        meaning->compiled->gives_mask = integer_in(operation, "GivesMask");
    else
        error_report(&error);
    return meaning->compiled != NULL;
}

static bool is_meaning_of(const RecordMeaning *meaning, const json_t *operation)
{
    return g_str_equal(meaning->action, string_in(operation, "Action")) &&
           g_str_equal(meaning->compiled->text, string_in(operation, "Expression")) &&
           meaning->compiled->gives_mask == integer_in(operation, "GivesMask");
}

static bool read_meaning(const json_t *root, InstructionSet *set, OperationRecord *record)
{
    const json_t *operation = json_object_get(root, record->name);
    if (!*string_in(operation, "Expression"))
        return true;
    RecordMeaning *meaning = set->meanings;
    while (meaning < set->meanings + set->meaning_count && !is_meaning_of(meaning, operation))
        meaning++;
    if (meaning == set->meanings + set->meaning_count) {
        if (!compile_meaning(operation, record, meaning))
            return false;
        set->meaning_count++;
    }
    if (strlen(record->mnemonic) < strlen(meaning->name))
        meaning->name = record->mnemonic;
    record->meaning = meaning;
    for (int index = 0;
         !g_str_equal(record->action, "Permute") && index < meaning->compiled->term_count;
         index++) {
        const MeaningTerm *term = &meaning->compiled->terms[index];
        if (term->kind == TERM_SOURCE && !record->sources[term->value].name) {
            fprintf(stderr, "error: '%s' reads more sources than %s has\n", meaning->compiled->text,
                    record->name);
            return false;
        }
    }
    return true;
}

bool instruction_set_read(const json_t *root, InstructionSet *set)
{
    const json_t *names = json_object_get(json_object_get(root, "!instanceof"), "Operation");
    const int count = (int)json_array_size(names);
    *set = (InstructionSet){.records = g_new0(OperationRecord, count + 1),
                            .count = count,
                            .meanings = g_new0(RecordMeaning, count + 1)};
    for (int index = 0; index < count; index++)
        if (!read_record(root, json_string_value(json_array_get(names, index)),
                         &set->records[index]))
            return false;
    qsort(set->records, count, sizeof *set->records, compare_records);
    for (int index = 0; index < count; index++)
        if (!read_meaning(root, set, &set->records[index]))
            return false;
    return check_distinct(set->records, count);
}

void instruction_set_free(InstructionSet *set)
{
    for (int index = 0; index < set->meaning_count; index++)
        g_free(set->meanings[index].compiled);
    g_free(set->meanings);
    g_free(set->records);
}

void write_constant(GString *text, const char *prefix, const char *name)
{
    g_string_append(text, prefix);
    for (const char *letter = name; *letter; letter++) {
        if (letter > name && g_ascii_isupper(*letter))
            g_string_append_c(text, '_');
        g_string_append_c(text, g_ascii_toupper(*letter));
    }
}
