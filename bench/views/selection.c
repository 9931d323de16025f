#include "bench/views/selection.h"

#include "bench/common/axis_titles.h"
#include "support/text.h"

#include <string.h>

char *facets_label(const Dataset *dataset, const IntArray *facets, int row, LabelStyle style)
{
    g_auto(Words) parts = {0};
    for (int i = 0; i < facets->count; i++) {
        const Facet *facet = &dataset->facets.items[facets->items[i]];
        const char *value = dataset_label(dataset, row, facets->items[i]);
        const bool says_little = facet->kind == AXIS_WG || facet->kind >= AXIS_PRESET;
        if (!*value)
            continue;
        if (!says_little || (style == LABEL_TIC && facets->count == 1 && !strchr(value, ':')))
            words_add(&parts, value);
        else if (style == LABEL_KEYS)
            words_addf(&parts, "%s=%s", axis_short_name(facet->column), value);
        else
            ARRAY_PUSH(&parts, axis_phrase(facet->column, value));
    }
    return words_join(&parts, ", ");
}

void facets_add_columns(const Dataset *dataset, const IntArray *facets, Table *table)
{
    for (int i = 0; i < facets->count; i++) {
        const char *column = dataset->facets.items[facets->items[i]].column;
        g_autofree char *title = title_capitalized(axis_title(column));
        table_add_column(table, axis_short_name(column), title);
    }
}

bool selection_shows(const Selection *selection, int facet)
{
    return facets_include(&selection->x, facet) || facets_include(&selection->series, facet);
}

static bool read_facets(Selection *selection, const ViewRequest *request, ViewKey key, Error *error)
{
    const Location where = view_request_location(request, key);
    g_auto(GStrv) names = text_split_list(request->values[key] ? request->values[key] : "");
    for (char **name = names; *name; name++) {
        int facet;
        if (!dataset_find_facet(&selection->results->runs, *name, where, &facet, error))
            return false;
        if (selection_shows(selection, facet))
            return error_at(error, EXIT_BAD_INPUT, where, "'%s' is shown already; name it once",
                            *name);
        ARRAY_PUSH(key == VIEW_X ? &selection->x : &selection->series, facet);
    }
    return true;
}

// A C program has no group size, and so no place along that axis.
static IntArray placeable_rows(const Selection *selection, const IntArray *asked_for)
{
    const Dataset *runs = &selection->results->runs;
    IntArray rows = filter_measured_rows(&selection->filter, runs);
    int kept = 0;
    for (int i = 0; i < rows.count; i++) {
        bool has_place = true;
        for (int j = 0; j < asked_for->count; j++)
            has_place = has_place && *dataset_label(runs, rows.items[i], asked_for->items[j]);
        if (has_place)
            rows.items[kept++] = rows.items[i];
    }
    rows.count = kept;
    return rows;
}

// Rows to which the axis does not apply stay.
static void hold_at_first_value(Selection *selection, int facet, IntArray *rows)
{
    const Dataset *runs = &selection->results->runs;
    const char *first = "";
    int kept = 0;
    for (int i = 0; i < rows->count; i++) {
        const char *value = dataset_label(runs, rows->items[i], facet);
        first = *first ? first : value;
        if (!*value || value == first)
            rows->items[kept++] = rows->items[i];
    }
    rows->count = kept;
    filter_require(&selection->filter, runs->facets.items[facet].column, first);
}

// The rows of each problem's first variant.
static IntArray first_variants(const Dataset *runs, const IntArray *rows)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new(NULL, NULL);
    IntArray kept = {0};
    for (int i = 0; i < rows->count; i++) {
        const Variant variant = dataset_variant(runs, rows->items[i]);
        gpointer problem = GINT_TO_POINTER(variant.problem),
                 number = GINT_TO_POINTER(variant.number);
        if (!g_hash_table_contains(firsts, problem))
            g_hash_table_insert(firsts, problem, number);
        if (g_hash_table_lookup(firsts, problem) == number)
            ARRAY_PUSH(&kept, rows->items[i]);
    }
    return kept;
}

static bool join_series(Selection *selection, int facet, int max_series, const IntArray *rows)
{
    ARRAY_PUSH(&selection->series, facet);
    if (rows_count_distinct(&selection->results->runs, &selection->series, rows) <= max_series)
        return true;
    selection->series.count--;
    return false;
}

static void place_group_sizes(Selection *selection, int max_series, IntArray *rows)
{
    g_auto(IntArray) alike = first_variants(&selection->results->runs, rows);
    selection->holds_variants = alike.count < rows->count;
    if (selection->holds_variants && join_series(selection, AXIS_WG, max_series, rows)) {
        selection->holds_variants = false;
        return;
    }
    rows->count = 0;
    for (int i = 0; i < alike.count; i++)
        ARRAY_PUSH(rows, alike.items[i]);
    ARRAY_PUSH(&selection->contested, AXIS_WG);
}

static void place_other_facets(Selection *selection, int max_series, IntArray *rows)
{
    const Dataset *runs = &selection->results->runs;
    for (int facet = AXIS_MACHINE; facet < runs->facets.count; facet++) {
        const IntArray alone = {&facet, 1, 1};
        if (selection_shows(selection, facet) || !runs->facets.items[facet].varies ||
            rows_count_distinct(runs, &alone, rows) < 2)
            continue;
        if (facet == AXIS_WG)
            place_group_sizes(selection, max_series, rows);
        else if (facet == AXIS_METHOD || facet == AXIS_SCHED)
            ARRAY_PUSH(&selection->contested, facet);
        else if (!join_series(selection, facet, max_series, rows))
            hold_at_first_value(selection, facet, rows);
    }
}

static IntArray shown_facets(const Selection *selection)
{
    IntArray shown = {0};
    for (int i = 0; i < selection->x.count; i++)
        ARRAY_PUSH(&shown, selection->x.items[i]);
    for (int i = 0; i < selection->series.count; i++)
        ARRAY_PUSH(&shown, selection->series.items[i]);
    return shown;
}

bool selection_make(const Results *results, const ViewRequest *request, int max_series,
                    Selection *selection, Error *error)
{
    *selection = (Selection){.results = results};
    if (!read_facets(selection, request, VIEW_X, error) ||
        !read_facets(selection, request, VIEW_SERIES, error) ||
        !filter_parse(request->values[VIEW_WHERE], view_request_location(request, VIEW_WHERE),
                      results, &selection->filter, error))
        return false;
    if (selection->x.count == 0 && !selection_shows(selection, AXIS_BENCH))
        ARRAY_PUSH(&selection->x, AXIS_BENCH);

    g_auto(IntArray) asked_for = shown_facets(selection);
    g_auto(IntArray) rows = placeable_rows(selection, &asked_for);
    if (rows.count == 0)
        return error_at(error, EXIT_FAILED, (Location){results->runs.sheet.path, 0},
                        "no run%s has figures to show",
                        selection->filter.count ? " so chosen" : "");
    place_other_facets(selection, max_series, &rows);
    g_auto(IntArray) cell = shown_facets(selection);
    ARRAY_PUSH(&cell, AXIS_BENCH);
    selection->rows = rows_fastest(&results->runs, &cell, &rows);
    return true;
}

void selection_free(Selection *selection)
{
    filter_free(&selection->filter);
    ARRAY_FREE(&selection->x);
    ARRAY_FREE(&selection->series);
    ARRAY_FREE(&selection->contested);
    ARRAY_FREE(&selection->rows);
}
