#include "bench/data/dataset.h"

#include "bench/data/csv_text.h"
#include "support/text.h"

#include <math.h>
#include <string.h>

enum { MAX_KEYWORDS = 64 }; // of one axis, which keeps the time linear

int dataset_row_count(const Dataset *dataset)
{
    return sheet_row_count(&dataset->sheet);
}

int dataset_column(const Dataset *dataset, const char *name)
{
    return words_find(&dataset->sheet.columns, name);
}

int dataset_facet(const Dataset *dataset, const char *name)
{
    for (int i = 0; i < dataset->facets.count; i++)
        if (text_equal(dataset->facets.items[i].column, name))
            return i;
    for (int i = 0; i < dataset->facets.count; i++)
        if (text_equal(axis_short_name(dataset->facets.items[i].column), name))
            return i;
    return -1;
}

bool dataset_find_facet(const Dataset *dataset, const char *name, Location where, int *facet,
                        Error *error)
{
    *facet = dataset_facet(dataset, name);
    if (*facet >= 0)
        return true;
    g_auto(Words) names = {0};
    for (int i = 0; i < dataset->facets.count; i++)
        words_add(&names, axis_short_name(dataset->facets.items[i].column));
    error_at(error, EXIT_BAD_INPUT, where, "the sweep has no axis '%s'", name);
    return error_suggest(error, name, words_vector(&names));
}

const char *dataset_label(const Dataset *dataset, int row, int facet)
{
    const Facet *axis = &dataset->facets.items[facet];
    return axis->values.items[axis->codes.items[row]];
}

double dataset_number(const Dataset *dataset, int row, int column)
{
    double value;
    return csv_text_to_number(sheet_cell(&dataset->sheet, row, column), dataset->decimal_mark,
                              &value)
               ? value
               : NAN;
}

Check dataset_check(const Dataset *dataset, int row)
{
    if (dataset->check_column < 0)
        return CHECK_NONE;
    return (Check)text_find(sheet_cell(&dataset->sheet, row, dataset->check_column), check_names);
}

Variant dataset_variant(const Dataset *dataset, int row)
{
    return row < dataset->variants.count ? dataset->variants.items[row] : (Variant){0};
}

const char *dataset_text(const Dataset *dataset, int row, RunColumn column)
{
    return sheet_cell(&dataset->sheet, row, dataset_column(dataset, run_columns[column].name));
}

// An occupancy is at most 1, so a mark in it cannot be one that groups digits.
static char find_decimal_mark(const Dataset *dataset)
{
    const int column = dataset_column(dataset, run_columns[RUN_OCCUPANCY].name);
    for (int row = 0; row < dataset_row_count(dataset); row++) {
        const char *mark = strpbrk(sheet_cell(&dataset->sheet, row, column), ".,");
        if (mark)
            return *mark;
    }
    return dataset->sheet.separator == ';' ? ',' : '.';
}

static Location row_location(const Dataset *dataset, int row)
{
    return (Location){dataset->sheet.path, dataset->sheet.lines.items[row]};
}

static bool check_numbers(const Dataset *dataset, const Column *meaning, Error *error)
{
    const int column = dataset_column(dataset, meaning->name);
    const bool is_count = meaning->type == COLUMN_COUNT, is_real = meaning->type == COLUMN_REAL;
    for (int row = 0; meaning->type != COLUMN_TEXT && row < dataset_row_count(dataset); row++) {
        const char *text = sheet_cell(&dataset->sheet, row, column);
        const double value = dataset_number(dataset, row, column);
        if (*text && !(value >= 0 && (is_count ? value == floor(value) : is_real || value <= 1)))
            return error_at(error, EXIT_BAD_INPUT, row_location(dataset, row),
                            "%s must be %s, not '%s' (this file's decimal mark is '%c')",
                            meaning->name,
                            is_count  ? "a whole number"
                            : is_real ? "a number from 0 up"
                                      : "a number from 0 to 1",
                            text, dataset->decimal_mark);
    }
    return true;
}

static bool check_run(const Dataset *dataset, int row, int cycles, int format, Error *error)
{
    const Location where = row_location(dataset, row);
    if (dataset_number(dataset, row, format) > RESULTS_FORMAT_VERSION)
        return error_at(error, EXIT_BAD_INPUT, where,
                        "format version %s needs a newer Slotwise; this one reads up to %d",
                        sheet_cell(&dataset->sheet, row, format), RESULTS_FORMAT_VERSION);
    const char *check = sheet_cell(&dataset->sheet, row, dataset->check_column);
    if (text_find(check, check_names) < 0) {
        error_at(error, EXIT_BAD_INPUT, where, "check cannot be '%s'", check);
        return error_suggest(error, check, check_names);
    }
    return !check_has_figures(dataset_check(dataset, row)) ||
           *sheet_cell(&dataset->sheet, row, cycles) ||
           error_at(error, EXIT_BAD_INPUT, where, "check is '%s', but cycles is empty", check);
}

static bool require_column(const Dataset *dataset, const char *name, Error *error)
{
    return dataset_column(dataset, name) >= 0 ||
           error_at(error, EXIT_BAD_INPUT,
                    (Location){dataset->sheet.path, dataset->sheet.header_line},
                    "the column '%s' is missing", name);
}

static bool check_cells(const Dataset *dataset, DatasetKind kind, Error *error)
{
    bool ok = require_column(dataset, run_columns[RUN_CYCLES].name, error);
    for (AxisKind axis = 0; ok && axis < FIXED_AXIS_COUNT; axis++)
        ok = require_column(dataset, axis_names[axis], error);
    if (kind == DATASET_LOOPS) {
        for (LoopColumn column = 0; ok && column < LOOP_COLUMN_COUNT; column++)
            ok = check_numbers(dataset, &loop_columns[column], error);
        return ok;
    }
    ok = ok && require_column(dataset, run_columns[RUN_CHECK].name, error);
    const int cycles = dataset_column(dataset, run_columns[RUN_CYCLES].name);
    const int format = dataset_column(dataset, FORMAT_COLUMN);
    for (int row = 0; ok && row < dataset_row_count(dataset); row++)
        ok = check_run(dataset, row, cycles, format, error);
    for (RunColumn column = 0; ok && column < RUN_COLUMN_COUNT; column++)
        ok = check_numbers(dataset, &run_columns[column], error);
    return ok;
}

typedef struct FacetValue {
    const char *text;
    double number;
    int first_code;
} FacetValue;

static int compare_by_size(const void *left, const void *right)
{
    const FacetValue *first = left, *second = right;
    if (first->number == second->number)
        return first->first_code - second->first_code;
    return first->number < second->number ? -1 : 1;
}

// A spreadsheet may have turned 8 into 8.00, or 1000 into 1,000. What Slotwise wrote stays as it
// is.
static void add_value(Facet *facet, const FacetValue *value)
{
    if (facet->is_numeric && *value->text && value->number == floor(value->number))
        words_addf(&facet->values, "%.0f", value->number);
    else
        words_add(&facet->values, value->text);
}

// A spreadsheet gives a capital letter to a cell that is typed again. Other axes' names have case.
static int find_keyword(AxisKind kind, const FacetValue *values, int count, const char *text)
{
    const bool has_keywords =
        kind == AXIS_METHOD || kind == AXIS_SCHED || kind == AXIS_ASSIGN || kind == AXIS_PRESET;
    for (int i = 0; has_keywords && i < MIN(count, MAX_KEYWORDS); i++)
        if (text_equal(values[i].text, text))
            return i;
    return -1;
}

static Facet read_facet(const Dataset *dataset, AxisKind kind, int column)
{
    const Sheet *sheet = &dataset->sheet;
    Facet facet = {.kind = kind, .column = sheet->columns.items[column]};
    ARRAY(FacetValue) values = {0};
    g_autofree int *seen = g_new0(int, sheet->texts.count); // a text's first code, plus 1
    bool is_numeric = kind == AXIS_WG || kind >= AXIS_SET;
    for (int row = 0; row < sheet_row_count(sheet); row++) {
        int *code = &seen[sheet_text_number(sheet, row, column)];
        const char *text = sheet_cell(sheet, row, column);
        if (!*code)
            *code = find_keyword(kind, values.items, values.count, text) + 1;
        if (!*code) {
            const double number = *text ? dataset_number(dataset, row, column) : -INFINITY;
            is_numeric = is_numeric && !isnan(number);
            ARRAY_PUSH(&values, (FacetValue){text, number, values.count});
            *code = values.count;
        }
        ARRAY_PUSH(&facet.codes, *code - 1);
    }
    facet.is_numeric = is_numeric;
    if (is_numeric && values.count > 1)
        qsort(values.items, values.count, sizeof *values.items, compare_by_size);
    g_autofree int *final_codes = g_new(int, values.count + 1);
    for (int i = 0; i < values.count; i++) {
        if (i == 0 || !is_numeric || values.items[i].number != values.items[i - 1].number)
            add_value(&facet, &values.items[i]);
        final_codes[values.items[i].first_code] = facet.values.count - 1;
    }
    for (int row = 0; row < facet.codes.count; row++)
        facet.codes.items[row] = final_codes[facet.codes.items[row]];
    ARRAY_FREE(&values);
    return facet;
}

static bool decides(const Facet *leader, const Facet *facet)
{
    if (leader->kind == AXIS_BENCH)
        return facet->kind != AXIS_BENCH;
    return (leader->kind == AXIS_MACHINE || leader->kind == AXIS_PRESET) &&
           (facet->kind == AXIS_METHOD || facet->kind == AXIS_SCHED);
}

static bool facet_varies(const Dataset *dataset, const Facet *facet)
{
    g_autoptr(GHashTable) codes = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (int row = 0; facet->values.count > 1 && row < facet->codes.count; row++) {
        if (!*facet->values.items[facet->codes.items[row]])
            continue;
        guint64 group = 0;
        for (const Facet *leader = dataset->facets.items;
             leader < dataset->facets.items + dataset->facets.count; leader++)
            if (decides(leader, facet))
                group = group * leader->values.count + leader->codes.items[row];
        gpointer code;
        if (!g_hash_table_lookup_extended(codes, &group, NULL, &code))
            g_hash_table_insert(codes, g_memdup2(&group, sizeof group),
                                GINT_TO_POINTER(facet->codes.items[row]));
        else if (GPOINTER_TO_INT(code) != facet->codes.items[row])
            return true;
    }
    return false;
}

bool dataset_read(const char *path, DatasetKind kind, Dataset *dataset, Error *error)
{
    *dataset = (Dataset){0};
    if (!sheet_read(path, &dataset->sheet, error))
        return false;
    dataset->decimal_mark = find_decimal_mark(dataset);
    dataset->check_column =
        kind == DATASET_RUNS ? dataset_column(dataset, run_columns[RUN_CHECK].name) : -1;
    if (!check_cells(dataset, kind, error))
        return false;
    for (AxisKind wanted = 0; wanted < AXIS_KIND_COUNT; wanted++)
        for (int column = 0; column < dataset->sheet.columns.count; column++) {
            AxisKind found;
            if (axis_of_column(dataset->sheet.columns.items[column], &found) && found == wanted)
                ARRAY_PUSH(&dataset->facets, read_facet(dataset, found, column));
        }
    for (int i = 0; i < dataset->facets.count; i++)
        dataset->facets.items[i].varies = facet_varies(dataset, &dataset->facets.items[i]);
    return true;
}

void dataset_free(Dataset *dataset)
{
    for (int i = 0; i < dataset->facets.count; i++) {
        words_free(&dataset->facets.items[i].values);
        ARRAY_FREE(&dataset->facets.items[i].codes);
    }
    ARRAY_FREE(&dataset->facets);
    ARRAY_FREE(&dataset->variants);
    sheet_free(&dataset->sheet);
}
