#include "bench/sweep/outcome.h"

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
    for (RunColumn column = 0; column < RUN_REASON; column++)
        if (column != RUN_CHECK)
            outcome->cells[column] = cell_of(stats, run_columns[column].name);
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
    words_free(&outcome->loop_cells);
    g_free(outcome->cells[RUN_REASON]);
    outcome->cells[RUN_REASON] = g_strdup(reason);
}

static void encode_field(GString *line, const char *text)
{
    g_autofree char *escaped = g_strescape(text ? text : "", NULL);
    g_string_append_c(line, '\t');
    g_string_append(line, escaped);
}

static void encode_words(GString *line, const Words *words)
{
    g_string_append_printf(line, "\t%d", words->count);
    for (int i = 0; i < words->count; i++)
        encode_field(line, words->items[i]);
}

void outcome_encode(const Outcome *outcome, GString *line)
{
    g_string_append(line, check_names[outcome->check]);
    encode_field(line, outcome->stamp);
    encode_field(line, outcome->output_digest);
    for (AxisKind axis = 0; axis < FIXED_AXIS_COUNT; axis++)
        encode_field(line, outcome->chosen[axis]);
    for (RunColumn column = 0; column < RUN_COLUMN_COUNT; column++)
        encode_field(line, outcome->cells[column]);
    encode_words(line, &outcome->inputs);
    encode_words(line, &outcome->loop_cells);
}

// `*rest` is NULL once the line is used up, and so is the result.
static char *decode_field(const char **rest)
{
    if (!*rest)
        return NULL;
    const size_t length = strcspn(*rest, "\t");
    g_autofree char *field = g_strndup(*rest, length);
    *rest = (*rest)[length] ? *rest + length + 1 : NULL;
    return strchr(field, '\\') ? g_strcompress(field) : g_steal_pointer(&field);
}

static bool decode_words(const char **rest, Words *words)
{
    g_autofree char *field = decode_field(rest);
    int64_t count;
    if (!field || !text_to_integer(field, 0, INT32_MAX, &count))
        return false;
    while (words->count < count && *rest)
        ARRAY_PUSH(words, decode_field(rest));
    return words->count == count;
}

bool outcome_decode(const char *line, Outcome *outcome)
{
    g_autofree char *check = decode_field(&line);
    const int verdict = text_find(check, check_names);
    *outcome = (Outcome){.check = (Check)MAX(verdict, 0)};
    outcome->stamp = decode_field(&line);
    outcome->output_digest = decode_field(&line);
    for (AxisKind axis = 0; axis < FIXED_AXIS_COUNT; axis++)
        outcome->chosen[axis] = decode_field(&line);
    for (RunColumn column = 0; column < RUN_COLUMN_COUNT; column++)
        outcome->cells[column] = decode_field(&line);
    if (verdict >= 0 && decode_words(&line, &outcome->inputs) &&
        decode_words(&line, &outcome->loop_cells) &&
        outcome->loop_cells.count % LOOP_COLUMN_COUNT == 0)
        return true;
    outcome_free(outcome);
    return false;
}

void outcome_free(Outcome *outcome)
{
    g_free(outcome->stamp);
    g_free(outcome->output_digest);
    for (AxisKind axis = 0; axis < FIXED_AXIS_COUNT; axis++)
        g_free(outcome->chosen[axis]);
    for (RunColumn column = 0; column < RUN_COLUMN_COUNT; column++)
        g_free(outcome->cells[column]);
    words_free(&outcome->inputs);
    words_free(&outcome->loop_cells);
    *outcome = (Outcome){0};
}
