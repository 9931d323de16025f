#include "bench/views/measure.h"

#include "bench/common/figure_names.h"
#include "isa/machine/machine_file.h"
#include "support/text.h"

#include <math.h>

// -1 unless the runs have such a figure.
static int find_figure(const Dataset *runs, const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return figure_type(lower) == COLUMN_TEXT ? -1 : dataset_column(runs, lower);
}

bool measure_exists(const Dataset *runs, const char *name)
{
    return text_equal(name, SPEEDUP) || figure_is_known(name) || find_figure(runs, name) >= 0;
}

static bool refuse_figure(const Dataset *runs, const char *name, Location where, Error *error)
{
    if (figure_is_known(name))
        return error_at(error, EXIT_FAILED, (Location){runs->sheet.path, runs->sheet.header_line},
                        "the column '%s' is missing; its runs did not give that figure", name);
    g_auto(Words) choices = {0};
    words_add(&choices, SPEEDUP);
    for (int i = 0; i < runs->sheet.columns.count; i++)
        if (figure_type(runs->sheet.columns.items[i]) != COLUMN_TEXT)
            words_add(&choices, runs->sheet.columns.items[i]);
    const char *nearest = text_nearest(name, words_vector(&choices));
    error_at(error, EXIT_BAD_INPUT, where, "'%s' is not a figure of this sweep; ", name);
    if (nearest)
        error_append(error, "did you mean '%s'?", nearest);
    else
        error_append(error, "see the first line of %s", runs->sheet.path);
    return false;
}

bool measure_of_figure(const Dataset *runs, const char *name, Location where, Measure *measure,
                       Error *error)
{
    *measure = (Measure){.column = find_figure(runs, name)};
    if (measure->column < 0)
        return refuse_figure(runs, name, where, error);
    measure->name = g_strdup(runs->sheet.columns.items[measure->column]);
    measure->title = figure_title(measure->name);
    measure->description = g_strdup(measure->title);
    measure->style = figure_style(measure->name);
    measure->is_better_higher = figure_is_better_higher(measure->name);
    return true;
}

char *measure_axis_label(const Measure *measure)
{
    return g_strconcat(measure->title, measure->style == CELL_PERCENT ? " (%)" : "", NULL);
}

double measure_plotted(const Measure *measure, double value)
{
    return measure->style == CELL_PERCENT ? 100 * value : value;
}

static char *describe_baseline_sizes(const Results *results)
{
    g_auto(Words) own = {0};
    const Words *sizes = &results->baseline.facets.items[AXIS_WG].values;
    const Words *swept = &results->runs.facets.items[AXIS_WG].values;
    bool are_swept = true;
    for (int i = 0; i < sizes->count; i++)
        if (*sizes->items[i]) {
            words_add(&own, sizes->items[i]);
            are_swept = are_swept && words_find(swept, sizes->items[i]) >= 0;
        }
    if (are_swept && results->definition.baseline_sizes.values.count == 0)
        return g_strdup("the sweep's group sizes");
    g_autofree char *list = words_join(&own, ", ");
    return g_strconcat("the group sizes ", list, NULL);
}

static bool has_own_machines(const Dataset *runs)
{
    const Words *machines = &runs->facets.items[AXIS_MACHINE].values;
    for (int i = 0; i < machines->count; i++)
        if (!g_strv_contains(machine_builtin_names, machines->items[i]))
            return true;
    for (int i = 0; i < runs->facets.count; i++)
        if (runs->facets.items[i].kind == AXIS_SET)
            return true;
    return false;
}

// The first release ran the baseline on plain urisc, whatever was measured.
static const char *describe_equipment(const Results *results, const IntArray *rows)
{
    if (dataset_column(&results->baseline, run_columns[RUN_BASELINE].name) < 0)
        return has_own_machines(&results->runs)
                   ? ", without any memories, FPU or divider that the measured machine has"
                   : "";
    for (int i = 0; i < rows->count; i++)
        if (strstr(dataset_text(&results->baseline, rows->items[i], RUN_BASELINE), "sub-group"))
            return ", with the measured machine's memories, FPU, divider and size of sub-groups";
    for (int i = 0; i < rows->count; i++)
        if (!g_str_equal(dataset_text(&results->baseline, rows->items[i], RUN_BASELINE),
                         BASELINE_MACHINE))
            return ", with the measured machine's memories, FPU and divider";
    return "";
}

static bool use_best_scalar(const Results *results, Measure *measure, Error *error)
{
    g_auto(IntArray) rows = filter_measured_rows(&(Filter){0}, &results->baseline);
    if (rows.count == 0)
        return error_at(error, EXIT_FAILED, (Location){results->folder, 0},
                        "it has no best-scalar figures in " BASELINE_FILE
                        "; name another baseline, as in --baseline wg=1");
    g_auto(Words) shared = problem_columns(&results->runs);
    words_add(&shared, run_columns[RUN_BASELINE].name);
    words_add(&shared, VARIANT_COLUMN);
    measure->baselines = row_index_new(&results->baseline, &shared, &rows);
    measure->title = g_strdup("Speedup over best scalar");
    g_autofree char *sizes = describe_baseline_sizes(results);
    measure->description = g_strdup_printf("Speedup over the best scalar code (" BASELINE_MACHINE
                                           ", method auto, at the fastest of %s%s)",
                                           sizes, describe_equipment(results, &rows));
    return true;
}

// Such a baseline is meant to compute something else.
static bool names_other_work(const Filter *named)
{
    for (int i = 0; i < named->count; i++) {
        AxisKind kind;
        if (axis_of_column(named->items[i].column, &kind) &&
            (kind == AXIS_BENCH || kind == AXIS_WG || kind == AXIS_PARAM))
            return true;
    }
    return false;
}

// The baseline of a run is chosen as the run was, but for the values that `named` replaces.
static void use_named_rows(const Selection *selection, const Filter *named, Measure *measure)
{
    const Dataset *runs = &selection->results->runs;
    g_auto(Filter) filter = {0};
    for (int i = 0; i < named->count; i++)
        filter_add(&filter, &named->items[i]);
    for (int i = 0; i < selection->filter.count; i++)
        if (!filter_mentions(named, selection->filter.items[i].column))
            filter_add(&filter, &selection->filter.items[i]);
    g_auto(Words) shared = {0};
    for (int i = 0; i < runs->facets.count; i++) {
        const Facet *facet = &runs->facets.items[i];
        if (facet->varies && !filter_mentions(named, facet->column) &&
            !facets_include(&selection->contested, i))
            words_add(&shared, facet->column);
    }
    if (!names_other_work(named))
        words_add(&shared, VARIANT_COLUMN);
    g_auto(IntArray) rows = filter_measured_rows(&filter, runs);
    g_autofree char *name = filter_describe(named);
    measure->baselines = row_index_new(runs, &shared, &rows);
    measure->title = g_strconcat("Speedup over ", name, NULL);
    measure->description = g_strdup(measure->title);
}

static bool make_speedup(const Selection *selection, const ViewRequest *request, Measure *measure,
                         Error *error)
{
    const char *baseline = request->values[VIEW_BASELINE];
    measure->name = g_strdup(SPEEDUP);
    measure->style = CELL_RATIO;
    measure->is_better_higher = true;
    measure->column = dataset_column(&selection->results->runs, run_columns[RUN_CYCLES].name);
    if (!baseline || text_equal(baseline, BEST_SCALAR))
        return use_best_scalar(selection->results, measure, error);
    const Location where = view_request_location(request, VIEW_BASELINE);
    if (!strchr(baseline, '='))
        return error_at(error, EXIT_BAD_INPUT, where,
                        "the baseline must be " BEST_SCALAR " or AXIS=VALUE, as in wg=1 or "
                        "machine=urisc; not '%s'",
                        baseline);
    g_auto(Filter) named = {0};
    if (!filter_parse(baseline, where, selection->results, &named, error))
        return false;
    use_named_rows(selection, &named, measure);
    return true;
}

bool measure_make(const Selection *selection, const ViewRequest *request, ViewKey key,
                  const char *name, Measure *measure, Error *error)
{
    *measure = (Measure){0};
    return text_equal(name, SPEEDUP)
               ? make_speedup(selection, request, measure, error)
               : measure_of_figure(&selection->results->runs, name,
                                   view_request_location(request, key), measure, error);
}

double *measure_values(const Measure *measure, const Selection *selection)
{
    const Dataset *runs = &selection->results->runs, *baselines = measure->baselines.dataset;
    const int cycles = baselines ? dataset_column(baselines, run_columns[RUN_CYCLES].name) : -1;
    double *values = g_new(double, selection->rows.count);
    for (int i = 0; i < selection->rows.count; i++) {
        const int row = selection->rows.items[i];
        values[i] = dataset_number(runs, row, measure->column);
        if (!baselines)
            continue;
        const int baseline = row_index_find(&measure->baselines, runs, row);
        values[i] = baseline >= 0 && values[i] > 0
                        ? dataset_number(baselines, baseline, cycles) / values[i]
                        : NAN;
    }
    return values;
}

void measure_free(Measure *measure)
{
    g_clear_pointer(&measure->name, g_free);
    g_clear_pointer(&measure->title, g_free);
    g_clear_pointer(&measure->description, g_free);
    row_index_free(&measure->baselines);
}
