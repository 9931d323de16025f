#include "bench/views/selection.h"

#include "support/text.h"

#include <string.h>

const char *facet_title(const Facet *facet)
{
    static const char *const titles[AXIS_SET] = {"benchmark",    "machine",   "work-group size",
                                                 "method",       "scheduler", "preset",
                                                 "disabled pass"};
    return facet->kind < AXIS_SET ? titles[facet->kind] : axis_short_name(facet->column);
}

char *facets_label(const Dataset *dataset, const IntArray *facets, int row, bool names_numbers)
{
    g_auto(Words) parts = {0};
    for (int i = 0; i < facets->count; i++) {
        const Facet *facet = &dataset->facets.items[facets->items[i]];
        const char *value = dataset_label(dataset, row, facets->items[i]);
        const bool says_little = facet->kind == AXIS_WG || facet->kind >= AXIS_PRESET;
        if (*value && says_little && (names_numbers || facets->count > 1))
            words_addf(&parts, "%s=%s", axis_short_name(facet->column), value);
        else if (*value)
            words_add(&parts, value);
    }
    return words_join(&parts, ", ");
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

static int count_distinct(const Dataset *runs, const IntArray *facets, const IntArray *rows)
{
    g_auto(IntArray) distinct = rows_distinct(runs, facets, rows);
    return distinct.count;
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

static void place_other_facets(Selection *selection, int max_series, IntArray *rows)
{
    const Dataset *runs = &selection->results->runs;
    for (int facet = AXIS_MACHINE; facet < runs->facets.count; facet++) {
        const IntArray alone = {&facet, 1, 1};
        if (selection_shows(selection, facet) || !runs->facets.items[facet].varies ||
            count_distinct(runs, &alone, rows) < 2)
            continue;
        if (facet != AXIS_MACHINE && facet < FIXED_AXIS_COUNT) {
            ARRAY_PUSH(&selection->contested, facet);
            continue;
        }
        ARRAY_PUSH(&selection->series, facet);
        if (count_distinct(runs, &selection->series, rows) > max_series) {
            selection->series.count--;
            hold_at_first_value(selection, facet, rows);
        }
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

// The values that all the runs share are named too, so that a caption stands on its own.
static void add_constants(const Selection *selection, Filter *constants)
{
    const Dataset *runs = &selection->results->runs;
    for (int facet = 0; facet < runs->facets.count; facet++) {
        const IntArray alone = {&facet, 1, 1};
        const char *column = runs->facets.items[facet].column;
        const char *value = dataset_label(runs, selection->rows.items[0], facet);
        if (*value && !selection_shows(selection, facet) &&
            !facets_include(&selection->contested, facet) && !filter_mentions(constants, column) &&
            count_distinct(runs, &alone, &selection->rows) == 1)
            filter_require(constants, column, value);
    }
}

char *selection_describe(const Selection *selection)
{
    g_auto(Filter) constants = {0};
    for (int i = 0; i < selection->filter.count; i++)
        filter_add(&constants, &selection->filter.items[i]);
    add_constants(selection, &constants);
    GString *text = g_string_new(NULL);
    if (constants.count > 0) {
        g_autofree char *list = filter_describe(&constants);
        g_string_append_printf(text, " With %s.", list);
    }
    const IntArray *contested = &selection->contested;
    for (int i = 0; i < contested->count; i++)
        g_string_append_printf(
            text, "%s%s%s",
            i == 0                     ? " Each figure is of the fastest "
            : i + 1 < contested->count ? ", "
                                       : " and ",
            facet_title(&selection->results->runs.facets.items[contested->items[i]]),
            i + 1 == contested->count ? "." : "");
    return g_string_free(text, FALSE);
}

void selection_free(Selection *selection)
{
    filter_free(&selection->filter);
    ARRAY_FREE(&selection->x);
    ARRAY_FREE(&selection->series);
    ARRAY_FREE(&selection->contested);
    ARRAY_FREE(&selection->rows);
}
