#include "bench/sweep/outcome.h"

#include "bench/sweep/further_figures.h"
#include "support/text.h"

#include <string.h>

// An array becomes its items, and an object its NAME=VALUE pairs, with spaces between.
static void append_json(GString *cell, const json_t *value)
{
    const char *name;
    json_t *item;
    size_t index;
    const json_type type = value ? json_typeof(value) : JSON_NULL;
    switch (type) {
    case JSON_STRING:
        g_string_append(cell, json_string_value(value));
        break;
    case JSON_INTEGER:
        g_string_append_printf(cell, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
        break;
    case JSON_REAL:
        g_string_append_printf(cell, "%.6f", json_real_value(value));
        break;
    case JSON_TRUE:
    case JSON_FALSE:
        g_string_append(cell, json_is_true(value) ? "true" : "false");
        break;
    case JSON_ARRAY:
        json_array_foreach(value, index, item)
        {
            g_string_append(cell, index ? " " : "");
            append_json(cell, item);
        }
        break;
    case JSON_OBJECT:
        json_object_foreach((json_t *)value, name, item)
        {
            g_string_append_printf(cell, "%s%s=", cell->len ? " " : "", name);
            append_json(cell, item);
        }
        break;
    case JSON_NULL:
        break;
    }
}

static char *cell_of(const json_t *object, const char *name)
{
    GString *cell = g_string_new(NULL);
    append_json(cell, json_object_get(object, name));
    return g_string_free(cell, FALSE);
}

bool outcome_read_stats(Outcome *outcome, const json_t *stats)
{
    const char *check = json_string_value(json_object_get(stats, "check"));
    const int verdict = check ? text_find(check, check_names) : -1;
    if (verdict < 0 || !json_is_integer(json_object_get(stats, "cycles")))
        return false;
    outcome->check = (Check)verdict;
    for (RunColumn column = 0; column <= RUN_REFERENCE; column++)
        if (column != RUN_CHECK)
            outcome->cells[column] = cell_of(stats, run_columns[column].name);
    outcome->further_figures = further_figures_from_stats(stats);
    for (AxisKind axis = AXIS_WG; axis < FIXED_AXIS_COUNT; axis++)
        outcome->chosen[axis] = cell_of(stats, axis_names[axis]);

    const json_t *loops = json_object_get(stats, "loops");
    for (size_t i = 0; i < json_array_size(loops); i++)
        for (LoopColumn column = 0; column < LOOP_COLUMN_COUNT; column++)
            ARRAY_PUSH(&outcome->loop_cells,
                       cell_of(json_array_get(loops, i), loop_columns[column].name));
    return true;
}

void outcome_reject(Outcome *outcome, Check check, const char *reason)
{
    outcome->check = check;
    for (RunColumn column = 0; column < RUN_REFERENCE; column++)
        g_clear_pointer(&outcome->cells[column], g_free);
    g_clear_pointer(&outcome->cells[RUN_OUTPUT], g_free);
    g_clear_pointer(&outcome->further_figures, g_free);
    words_free(&outcome->loop_cells);
    g_free(outcome->cells[RUN_REASON]);
    outcome->cells[RUN_REASON] = g_strdup(reason);
}

enum { TEXT_FIELD_COUNT = 3 + FIXED_AXIS_COUNT + RUN_COLUMN_COUNT, LIST_FIELD_COUNT = 4 };

// The names of an outcome's members in the journal. A list's name is repeated for each item.
typedef struct Fields {
    const char *text_names[TEXT_FIELD_COUNT], *list_names[LIST_FIELD_COUNT];
    char **texts[TEXT_FIELD_COUNT];
    Words *lists[LIST_FIELD_COUNT];
} Fields;

static Fields fields_of(Outcome *outcome)
{
    Fields fields = {.text_names = {"stamp", "printed", "figures"},
                     .texts = {&outcome->stamp, &outcome->output_digest, &outcome->further_figures},
                     .list_names = {"loop", "source", "data", "warning"},
                     .lists = {&outcome->loop_cells, &outcome->sources, &outcome->data_files,
                               &outcome->warnings}};
    int next = 3;
    for (AxisKind axis = 0; axis < FIXED_AXIS_COUNT; axis++, next++) {
        fields.text_names[next] = axis_names[axis];
        fields.texts[next] = &outcome->chosen[axis];
    }
    for (RunColumn column = 0; column < RUN_COLUMN_COUNT; column++, next++) {
        fields.text_names[next] = run_columns[column].name;
        fields.texts[next] = &outcome->cells[column];
    }
    return fields;
}

static void encode_field(GString *line, const char *name, const char *text)
{
    g_autofree char *escaped = g_strescape(text, NULL);
    g_string_append_printf(line, "\t%s=%s", name, escaped);
}

void outcome_encode(const Outcome *outcome, GString *line)
{
    Outcome view = *outcome;
    const Fields fields = fields_of(&view);
    g_string_append(line, check_names[outcome->check]);
    for (int i = 0; i < TEXT_FIELD_COUNT; i++)
        if (*fields.texts[i] && **fields.texts[i])
            encode_field(line, fields.text_names[i], *fields.texts[i]);
    for (int i = 0; i < LIST_FIELD_COUNT; i++)
        for (int j = 0; j < fields.lists[i]->count; j++)
            encode_field(line, fields.list_names[i], fields.lists[i]->items[j]);
}

static void decode_field(const Fields *fields, char *field)
{
    char *value = strchr(field, '=');
    if (!value)
        return;
    *value++ = '\0';
    for (int i = 0; i < LIST_FIELD_COUNT; i++)
        if (strcmp(field, fields->list_names[i]) == 0) {
            ARRAY_PUSH(fields->lists[i], g_strcompress(value));
            return;
        }
    for (int i = 0; i < TEXT_FIELD_COUNT; i++)
        if (!*fields->texts[i] && strcmp(field, fields->text_names[i]) == 0) {
            *fields->texts[i] = g_strcompress(value);
            return;
        }
}

bool outcome_decode(const char *line, Outcome *outcome)
{
    g_autofree char *copy = g_strdup(line);
    char *rest = copy;
    const int verdict = text_find(strsep(&rest, "\t"), check_names);
    *outcome = (Outcome){.check = (Check)MAX(verdict, 0)};
    const Fields fields = fields_of(outcome);
    while (rest)
        decode_field(&fields, strsep(&rest, "\t"));
    if (verdict >= 0 && outcome->loop_cells.count % LOOP_COLUMN_COUNT == 0)
        return true;
    outcome_free(outcome);
    return false;
}

void outcome_free(Outcome *outcome)
{
    const Fields fields = fields_of(outcome);
    for (int i = 0; i < TEXT_FIELD_COUNT; i++)
        g_free(*fields.texts[i]);
    for (int i = 0; i < LIST_FIELD_COUNT; i++)
        words_free(fields.lists[i]);
    *outcome = (Outcome){0};
}
