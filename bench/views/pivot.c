#include "bench/views/pivot.h"

#include <math.h>

typedef struct Mean {
    double sum;
    int count;
    double last;
} Mean;

typedef struct Grid {
    IntArray lines;
    Mean *cells;
    MeanKind kind;
    int benchmarks; // those with a figure anywhere
} Grid;

static void mean_add(Mean *mean, MeanKind kind, double value)
{
    if (isnan(value))
        return;
    mean->sum += kind == MEAN_GEOMETRIC ? log(value) : value;
    mean->count++;
    mean->last = value;
}

static double mean_of_all(const Mean *mean, MeanKind kind, int expected)
{
    if (mean->count != expected || expected == 0)
        return NAN;
    if (expected == 1)
        return mean->last;
    return kind == MEAN_GEOMETRIC ? exp(mean->sum / expected) : mean->sum / expected;
}

static int count_benchmarks(const Selection *selection, const double *values)
{
    const Facet *bench = &selection->results->runs.facets.items[AXIS_BENCH];
    g_autofree bool *seen = g_new0(bool, bench->values.count);
    int count = 0;
    for (int i = 0; i < selection->rows.count; i++) {
        bool *was_seen = &seen[bench->codes.items[selection->rows.items[i]]];
        count += !*was_seen && !isnan(values[i]);
        *was_seen = *was_seen || !isnan(values[i]);
    }
    return count;
}

static void add_mean_line(const Grid *grid, int first, int end, Pivot *pivot)
{
    ARRAY_PUSH(&pivot->lines, (PivotLine){grid->lines.items[first], true});
    for (int column = 0; column < pivot->columns.count; column++) {
        Mean mean = {0};
        for (int line = first; line < end; line++)
            mean_add(
                &mean, grid->kind,
                mean_of_all(&grid->cells[line * pivot->columns.count + column], grid->kind, 1));
        ARRAY_PUSH(&pivot->values, mean_of_all(&mean, grid->kind, grid->benchmarks));
    }
}

static void add_lines(const Selection *selection, const Grid *grid, Pivot *pivot)
{
    const IntArray *x = &selection->x;
    const bool has_means =
        x->count > 0 && x->items[x->count - 1] == AXIS_BENCH && grid->benchmarks > 1;
    const IntArray group = {x->items, x->count - 1, 0};
    const int expected = MAX(pivot->averaged_in_cells, 1);
    for (int line = 0, first = 0; line < grid->lines.count; line++) {
        const int *rows = grid->lines.items;
        ARRAY_PUSH(&pivot->lines, (PivotLine){rows[line], false});
        for (int column = 0; column < pivot->columns.count; column++)
            ARRAY_PUSH(&pivot->values,
                       mean_of_all(&grid->cells[line * pivot->columns.count + column], grid->kind,
                                   expected));
        if (has_means &&
            (line + 1 == grid->lines.count ||
             rows_compare(&selection->results->runs, &group, rows[line], rows[line + 1]) != 0)) {
            add_mean_line(grid, first, line + 1, pivot);
            first = line + 1;
        }
    }
}

static bool has_a_value(const Pivot *pivot)
{
    for (int i = 0; i < pivot->values.count; i++)
        if (!isnan(pivot->values.items[i]))
            return true;
    return false;
}

bool pivot_make(const Selection *selection, const double *values, MeanKind mean, Pivot *pivot,
                Error *error)
{
    const Dataset *runs = &selection->results->runs;
    const Location where = {runs->sheet.path, 0};
    g_auto(IntArray) lines = rows_distinct(runs, &selection->x, &selection->rows);
    *pivot =
        (Pivot){.columns = rows_distinct(runs, &selection->series, &selection->rows), .mean = mean};
    if ((gint64)lines.count * pivot->columns.count > MAX_PIVOT_CELLS)
        return error_at(error, EXIT_FAILED, where,
                        "a table of %d by %d cells is too large; narrow it with --where",
                        lines.count, pivot->columns.count);

    g_autofree Mean *cells = g_new0(Mean, (size_t)lines.count * pivot->columns.count);
    const Grid grid = {lines, cells, mean, count_benchmarks(selection, values)};
    for (int i = 0; i < selection->rows.count; i++) {
        const int row = selection->rows.items[i];
        const int line = rows_find(runs, &selection->x, &lines, row);
        const int column = rows_find(runs, &selection->series, &pivot->columns, row);
        mean_add(&cells[line * pivot->columns.count + column], mean, values[i]);
    }
    pivot->averaged_in_cells = selection_shows(selection, AXIS_BENCH) ? 0 : grid.benchmarks;
    add_lines(selection, &grid, pivot);
    return has_a_value(pivot) ||
           error_at(error, EXIT_FAILED, where, "%s",
                    grid.benchmarks ? "no cell has a figure for every benchmark; show them apart "
                                      "with --series bench, or choose some with --where"
                                    : "no run has that figure, or a baseline to go with it");
}

bool pivot_of_measure(const Selection *selection, const Measure *measure, Pivot *pivot,
                      Error *error)
{
    g_autofree double *values = measure_values(measure, selection);
    bool is_geometric = measure->style != CELL_PERCENT;
    for (int i = 0; i < selection->rows.count; i++)
        is_geometric = is_geometric && !(values[i] <= 0);
    return pivot_make(selection, values, is_geometric ? MEAN_GEOMETRIC : MEAN_ARITHMETIC, pivot,
                      error);
}

double pivot_value(const Pivot *pivot, int line, int column)
{
    return pivot->values.items[line * pivot->columns.count + column];
}

void pivot_free(Pivot *pivot)
{
    ARRAY_FREE(&pivot->lines);
    ARRAY_FREE(&pivot->columns);
    ARRAY_FREE(&pivot->values);
}
