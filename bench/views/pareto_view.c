// Cycles against code size. Each configuration is a point, averaged over the benchmarks; the table
// lists those on the Pareto front, which no other beats in both.
#include "bench/views/kinds.h"

#include <math.h>
#include <stdlib.h>

typedef struct Candidate {
    double size, cycles;
    int line, column;
} Candidate;

typedef ARRAY(Candidate) Candidates;

static int compare_candidates(const void *left, const void *right)
{
    const Candidate *first = left, *second = right;
    if (first->size != second->size)
        return first->size < second->size ? -1 : 1;
    if (first->cycles != second->cycles)
        return first->cycles < second->cycles ? -1 : 1;
    return first->line != second->line ? first->line - second->line
                                       : first->column - second->column;
}

// Every axis that varies tells configurations apart: one as the series, and the rest as x.
static ViewRequest spell_out(const Dataset *runs, const ViewRequest *request)
{
    ViewRequest full = *request;
    const char *series = request->values[VIEW_SERIES];
    if (!series)
        series = axis_names[runs->facets.items[AXIS_MACHINE].varies ? AXIS_MACHINE : AXIS_METHOD];
    g_auto(Words) others = {0};
    for (int i = AXIS_MACHINE; i < runs->facets.count; i++)
        if ((runs->facets.items[i].varies || i == AXIS_MACHINE) && dataset_facet(runs, series) != i)
            words_add(&others, runs->facets.items[i].column);
    if (others.count == 0)
        words_add(&others, axis_names[AXIS_SCHED]);
    full.values[VIEW_SERIES] = (char *)series;
    full.values[VIEW_X] = words_join(&others, ",");
    return full;
}

static bool pivot_column(const Selection *selection, RunColumn column, Pivot *pivot, Error *error)
{
    g_auto(Measure) measure = {0};
    if (!measure_of_column(&selection->results->runs, column, &measure, error))
        return false;
    g_autofree double *values = measure_values(&measure, selection);
    return pivot_make(selection, values, MEAN_GEOMETRIC, pivot, error);
}

static void tabulate_front(Table *table, const Selection *selection, const Pivot *pivot,
                           Candidates *candidates)
{
    const Dataset *runs = &selection->results->runs;
    words_add_vector(&table->header, (char *[]){"configuration", "code_size", "cycles", NULL});
    qsort(candidates->items, candidates->count, sizeof(Candidate), compare_candidates);
    double fewest = INFINITY;
    for (const Candidate *candidate = candidates->items;
         candidate < candidates->items + candidates->count; candidate++) {
        if (candidate->cycles >= fewest)
            continue;
        fewest = candidate->cycles;
        g_autofree char *series =
            facets_label(runs, &selection->series, pivot->columns.items[candidate->column], true);
        g_autofree char *rest =
            facets_label(runs, &selection->x, pivot->lines.items[candidate->line].row, true);
        g_autofree char *label = g_strjoin(", ", series, rest, NULL);
        table_add_text(table, label);
        table_add_number(table, candidate->size, CELL_COUNT);
        table_add_number(table, candidate->cycles, CELL_COUNT);
    }
}

static Candidates plot_points(Chart *chart, const Selection *selection, const Pivot *sizes,
                              const Pivot *cycles)
{
    Candidates candidates = {0};
    for (int column = 0; column < cycles->columns.count; column++) {
        const int before = candidates.count;
        for (int line = 0; line < cycles->lines.count; line++) {
            const Candidate candidate = {pivot_value(sizes, line, column),
                                         pivot_value(cycles, line, column), line, column};
            if (isnan(candidate.size) || isnan(candidate.cycles))
                continue;
            ARRAY_PUSH(&candidates, candidate);
            ARRAY_PUSH(&chart->points,
                       (Point){chart->series.count, candidate.size, candidate.cycles});
        }
        if (candidates.count > before)
            ARRAY_PUSH(&chart->series, facets_label(&selection->results->runs, &selection->series,
                                                    cycles->columns.items[column], true));
    }
    return candidates;
}

bool view_make_pareto(const Results *results, const ViewRequest *request, View *view, Error *error)
{
    const ViewRequest full = spell_out(&results->runs, request);
    g_autofree char *x G_GNUC_UNUSED = full.values[VIEW_X];
    g_auto(Selection) selection = {0};
    g_auto(Pivot) sizes = {0};
    g_auto(Pivot) cycles = {0};
    if (!selection_make(results, &full, MAX_CHART_SERIES, &selection, error) ||
        !pivot_column(&selection, RUN_CODE_SIZE, &sizes, error) ||
        !pivot_column(&selection, RUN_CYCLES, &cycles, error))
        return false;

    view->chart = (Chart){.kind = CHART_POINTS,
                          .guide = GUIDE_FRONT,
                          .may_be_logarithmic = true,
                          .x_label = g_strdup("Code size in bytes"),
                          .y_label = g_strdup("Cycles")};
    Candidates candidates = plot_points(&view->chart, &selection, &sizes, &cycles);
    const bool has_points = candidates.count > 0;
    if (has_points)
        tabulate_front(&view->table, &selection, &cycles, &candidates);
    ARRAY_FREE(&candidates);
    if (view->chart.series.count > MAX_CHART_SERIES)
        chart_free(&view->chart);
    view->caption =
        view_caption("Cycles against code size for each configuration, and the Pareto front",
                     &selection, &cycles, CELL_COUNT);
    return has_points || error_at(error, EXIT_FAILED, (Location){results->runs.sheet.path, 0},
                                  "no configuration has a code size for every benchmark");
}
