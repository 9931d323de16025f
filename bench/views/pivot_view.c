// The general view: one figure of the runs, by x and series, as a table and as bars or lines.
#include "bench/views/kinds.h"

#include "bench/common/axis_titles.h"
#include "bench/views/caption.h"
#include "support/text.h"

#include <math.h>

enum { MAX_JOINED_SERIES = 8, MAX_JOINED_COLUMNS = 12 };

static const char *mean_name(const Pivot *pivot)
{
    return pivot->mean == MEAN_GEOMETRIC ? "geomean" : "mean";
}

static void fill_table(Table *table, const Selection *selection, const Pivot *pivot,
                       const Table *series, CellStyle style)
{
    const Dataset *runs = &selection->results->runs;
    const IntArray *x = &selection->x;
    facets_add_columns(runs, x, table);
    for (int column = 0; column < series->header.count; column++)
        table_add_column(table, series->header.items[column], table_title(series, column));
    for (int line = 0; line < pivot->lines.count; line++) {
        const PivotLine *place = &pivot->lines.items[line];
        if (place->is_mean)
            table_mark_summary(table);
        for (int i = 0; i < x->count; i++)
            table_add_text(table, place->is_mean && i + 1 == x->count
                                      ? mean_name(pivot)
                                      : dataset_label(runs, place->row, x->items[i]));
        for (int column = 0; column < series->header.count; column++)
            table_add_number(table, pivot_value(pivot, line, column), style);
    }
}

static void add_categories(Chart *chart, const Selection *selection, const Pivot *pivot)
{
    const Dataset *runs = &selection->results->runs;
    for (int line = 0; line < pivot->lines.count; line++) {
        const PivotLine *place = &pivot->lines.items[line];
        const IntArray named = {selection->x.items, selection->x.count - place->is_mean, 0};
        g_autofree char *label = facets_label(runs, &named, place->row, LABEL_TIC);
        words_addf(&chart->categories, "%s%s%s", label, place->is_mean && *label ? ", " : "",
                   place->is_mean ? mean_name(pivot) : "");
    }
}

static void fill_chart(Chart *chart, const Selection *selection, const Pivot *pivot,
                       const Table *series, CellStyle style)
{
    add_categories(chart, selection, pivot);
    if (selection->x.count == 1 && selection->x.items[0] != AXIS_BENCH)
        chart->x_label = title_capitalized(
            axis_title(selection->results->runs.facets.items[selection->x.items[0]].column));
    chart->guide = style == CELL_RATIO ? GUIDE_AT_ONE : GUIDE_NONE;
    chart->may_be_logarithmic = style == CELL_COUNT || style == CELL_REAL;
    const double scale = style == CELL_PERCENT ? 100 : 1;
    for (int column = 0; column < series->header.count; column++) {
        const int points_before = chart->points.count;
        for (int line = 0; line < pivot->lines.count; line++) {
            const double value = pivot_value(pivot, line, column);
            if (!isnan(value))
                ARRAY_PUSH(&chart->points, (Point){chart->series.count, line, scale * value});
        }
        if (chart->points.count > points_before)
            words_add(&chart->series, series->header.count > 1 || selection->series.count
                                          ? table_title(series, column)
                                          : "");
    }
}

void view_fill(View *view, const Selection *selection, const Pivot *pivot, const Table *series,
               CellStyle style, ChartKind kind)
{
    fill_table(&view->table, selection, pivot, series, style);
    const bool fits = series->header.count <= MAX_CHART_SERIES &&
                      (kind == CHART_LINES || pivot->lines.count <= MAX_CHART_CATEGORIES);
    view->chart.kind = fits ? kind : CHART_NONE;
    if (view->chart.kind != CHART_NONE)
        fill_chart(&view->chart, selection, pivot, series, style);
}

char *view_caption(const char *subject, const Selection *selection, const Pivot *pivot)
{
    static const char *const means[] = {[MEAN_GEOMETRIC] = "geometric mean",
                                        [MEAN_ARITHMETIC] = "mean",
                                        [MEAN_OF_EITHER_KIND] =
                                            "one geometric and one arithmetic mean"};
    GString *caption = g_string_new(subject);
    if (pivot->averaged_in_cells > 1)
        g_string_append_printf(caption, ": %s of %d benchmarks", means[pivot->mean],
                               pivot->averaged_in_cells);
    g_autofree char *choice = selection_describe(selection);
    g_string_append_printf(caption, ".%s", choice);
    return g_string_free(caption, FALSE);
}

static ChartKind choose_chart(const Selection *selection, ViewKind kind)
{
    if (kind != VIEW_AUTOMATIC)
        return kind == VIEW_BARS ? CHART_BARS : kind == VIEW_LINES ? CHART_LINES : CHART_NONE;
    if (selection->x.count != 1)
        return CHART_BARS;
    const Facet *facet = &selection->results->runs.facets.items[selection->x.items[0]];
    return facet->is_numeric ? CHART_LINES : CHART_BARS;
}

bool view_make_pivot(const Results *results, const ViewRequest *request, ViewKind kind, View *view,
                     Error *error)
{
    g_auto(Selection) selection = {0};
    g_auto(Measure) measure = {0};
    g_auto(Pivot) pivot = {0};
    const char *name = request->values[VIEW_Y] ? request->values[VIEW_Y] : SPEEDUP;
    if (request->values[VIEW_BASELINE] && !text_equal(name, SPEEDUP))
        return error_at(error, EXIT_BAD_INPUT, view_request_location(request, VIEW_BASELINE),
                        "a baseline is for speedups, but y is '%s'; leave one of the two out",
                        name);
    if (!selection_make(results, request,
                        kind == VIEW_TABLE ? MAX_JOINED_COLUMNS : MAX_JOINED_SERIES, &selection,
                        error) ||
        !measure_make(&selection, request, VIEW_Y, name, &measure, error) ||
        !pivot_of_measure(&selection, &measure, &pivot, error))
        return false;

    g_auto(Table) series = {0};
    for (int i = 0; selection.series.count && i < pivot.columns.count; i++) {
        const int row = pivot.columns.items[i];
        ARRAY_PUSH(&series.header,
                   facets_label(&results->runs, &selection.series, row, LABEL_KEYS));
        ARRAY_PUSH(&series.titles,
                   facets_label(&results->runs, &selection.series, row, LABEL_PHRASES));
    }
    if (series.header.count == 0)
        table_add_column(&series, name, measure.title);
    view_fill(view, &selection, &pivot, &series, measure.style, choose_chart(&selection, kind));
    view->chart.y_label = measure_axis_label(&measure);
    view->caption = view_caption(measure.description, &selection, &pivot);
    return true;
}
