#include "isa/decode/generator/records.h"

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
static bool read_field(const json_t *root, const json_t *bits, const json_t *operand, Field *field)
{
    *field = (Field){.type = string_in(json_array_get(operand, 0), "def"),
                     .name = json_string_value(json_array_get(operand, 1))};
    field->kind = kind_of(field->type);
    field->is_signed =
        field->kind == FIELD_TARGET || integer_in(json_object_get(root, field->type), "Signed");
    for (int index = 0; index < RECORD_BITS; index++) {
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

static bool read_fields(const json_t *root, const json_t *operation, const char *key, Field *fields,
                        size_t limit)
{
    const json_t *operands = json_object_get(json_object_get(operation, key), "args");
    bool ok = json_array_size(operands) <= limit;
    for (size_t index = 0; ok && index < json_array_size(operands); index++)
        ok = read_field(root, json_object_get(operation, "Inst"), json_array_get(operands, index),
                        &fields[index]);
    return ok;
}

static bool read_record(const json_t *root, const char *name, Record *record)
{
    const json_t *operation = json_object_get(root, name);
    *record = (Record){.name = name,
                       .mnemonic = string_in(operation, "Mnemonic"),
                       .text = string_in(operation, "Text"),
                       .action = string_in(operation, "Action"),
                       .unit = string_in(operation, "Unit"),
                       .summary = string_in(operation, "Summary"),
                       .access_bytes = integer_in(operation, "AccessBytes"),
                       .sign_extends = integer_in(operation, "SignExtends")};
    for (int index = 0; index < RECORD_BITS; index++) {
        const json_t *bit = json_array_get(json_object_get(operation, "Inst"), index);
        record->mask |= (uint32_t)json_is_integer(bit) << index;
        record->match |= (uint32_t)json_integer_value(bit) << index;
    }
    if (read_fields(root, operation, "Results", &record->result, 1) &&
        read_fields(root, operation, "Sources", record->sources, RECORD_MAX_SOURCES))
        return true;
    fprintf(stderr, "error: %s has too many operands, or one whose bits are not in one run\n",
            name);
    return false;
}

static bool check_distinct(const Record *records, size_t count)
{
    for (const Record *a = records; a < records + count; a++) {
        for (const Record *b = records; b < a; b++) {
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
    const Record *a = left;
    const Record *b = right;
    return (a->match > b->match) - (a->match < b->match);
}

Record *records_read(const json_t *root, size_t *count)
{
    const json_t *names = json_object_get(json_object_get(root, "!instanceof"), "Operation");
    *count = json_array_size(names);
    g_autofree Record *records = g_new0(Record, *count + 1);
    for (size_t index = 0; index < *count; index++)
        if (!read_record(root, json_string_value(json_array_get(names, index)), &records[index]))
            return NULL;
    qsort(records, *count, sizeof *records, compare_records);
    return check_distinct(records, *count) ? g_steal_pointer(&records) : NULL;
}
