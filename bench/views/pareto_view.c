// Two figures against each other, usually cycles against code size. Each configuration is a point,
// averaged over the benchmarks; the table lists those on the Pareto front, which no other beats in
// both.
#include "bench/views/kinds.h"

#include "bench/data/front.h"
#include "support/text.h"

#include <math.h>

enum { LONGEST_POINT_LABEL = 18 };

// One of the two figures.
typedef struct Side {
    Measure measure;
    Pivot pivot;
} Side;

typedef struct Plane {
    Selection selection;
    Side x, y;
} Plane;

static void plane_free(Plane *plane)
{
    selection_free(&plane->selection);
    measure_free(&plane->x.measure);
    measure_free(&plane->y.measure);
    pivot_free(&plane->x.pivot);
    pivot_free(&plane->y.pivot);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plane, plane_free)

static bool list_names_facet(const Dataset *runs, const char *list, int facet)
{
    g_auto(GStrv) names = text_split_list(list ? list : "");
    for (char **name = names; *name; name++)
        if (dataset_facet(runs, *name) == facet)
            return true;
    return false;
}

// The machine or else the method, unless that is among the axes in `x`.
static const char *usual_series(const Dataset *runs, const char *x)
{
    const Facet *machines = &runs->facets.items[AXIS_MACHINE];
    AxisKind axis =
        machines->varies && machines->values.count <= MAX_CHART_SERIES ? AXIS_MACHINE : AXIS_METHOD;
    if (list_names_facet(runs, x, axis))
        axis = axis == AXIS_MACHINE ? AXIS_METHOD : AXIS_MACHINE;
    return list_names_facet(runs, x, axis) ? NULL : axis_names[axis];
}

// Unless the user names the axes that tell configurations apart, every one that varies does.
static char *other_axes(const Dataset *runs, const char *series)
{
    g_auto(Words) others = {0};
    for (int i = AXIS_MACHINE; i < runs->facets.count; i++)
        if ((runs->facets.items[i].varies || i == AXIS_MACHINE) &&
            !list_names_facet(runs, series, i))
            words_add(&others, runs->facets.items[i].column);
    if (others.count == 0 && !list_names_facet(runs, series, AXIS_SCHED))
        words_add(&others, axis_names[AXIS_SCHED]);
    return words_join(&others, ",");
}

static bool names_figure(const Dataset *runs, const char *x)
{
    return x && dataset_facet(runs, x) < 0 && !strpbrk(x, ", ") && measure_exists(runs, x);
}

static bool read_side(const Selection *selection, const ViewRequest *request, ViewKey key,
                      const char *name, Side *side, Error *error)
{
    return measure_make(selection, request, key, name, &side->measure, error) &&
           pivot_of_measure(selection, &side->measure, &side->pivot, error);
}

static bool read_plane(const Results *results, const ViewRequest *request, Plane *plane,
                       Error *error)
{
    const bool x_is_figure = names_figure(&results->runs, request->values[VIEW_X]);
    const char *x = x_is_figure ? request->values[VIEW_X] : run_columns[RUN_CODE_SIZE].name;
    const char *y =
        request->values[VIEW_Y] ? request->values[VIEW_Y] : run_columns[RUN_CYCLES].name;
    const char *named_axes = x_is_figure ? NULL : request->values[VIEW_X];
    ViewRequest full = *request;
    if (!full.values[VIEW_SERIES])
        full.values[VIEW_SERIES] = (char *)usual_series(&results->runs, named_axes);
    g_autofree char *axes =
        named_axes ? g_strdup(named_axes) : other_axes(&results->runs, full.values[VIEW_SERIES]);
    full.values[VIEW_X] = axes;
    return selection_make(results, &full, MAX_CHART_SERIES, &plane->selection, error) &&
           read_side(&plane->selection, request, VIEW_X, x, &plane->x, error) &&
           read_side(&plane->selection, request, VIEW_Y, y, &plane->y, error);
}

// A configuration is a cell of the pivots.
static int line_of(const Plane *plane, int cell)
{
    return cell / plane->y.pivot.columns.count;
}

static int column_of(const Plane *plane, int cell)
{
    return cell % plane->y.pivot.columns.count;
}

static double cost_at(const Side *side, int cell)
{
    return side->pivot.values.items[cell] * (side->measure.is_better_higher ? -1 : 1);
}

static Point point_at(const Plane *plane, int cell, int series)
{
    return (Point){series, measure_plotted(&plane->x.measure, plane->x.pivot.values.items[cell]),
                   measure_plotted(&plane->y.measure, plane->y.pivot.values.items[cell])};
}

static CostPairs plot_points(const Plane *plane, Chart *chart)
{
    const Pivot *pivot = &plane->y.pivot;
    const Selection *selection = &plane->selection;
    CostPairs costs = {0};
    for (int cell = 0; cell < pivot->values.count; cell++) {
        const bool is_mean = pivot->lines.items[line_of(plane, cell)].is_mean;
        ARRAY_PUSH(&costs,
                   (CostPair){is_mean ? NAN : cost_at(&plane->x, cell), cost_at(&plane->y, cell)});
    }
    for (int column = 0; column < pivot->columns.count; column++) {
        const int before = chart->points.count;
        for (int cell = column; cell < costs.count; cell += pivot->columns.count)
            if (!isnan(costs.items[cell].x) && !isnan(costs.items[cell].y))
                ARRAY_PUSH(&chart->points, point_at(plane, cell, chart->series.count));
        if (chart->points.count > before)
            ARRAY_PUSH(&chart->series, facets_label(&selection->results->runs, &selection->series,
                                                    pivot->columns.items[column], LABEL_PHRASES));
    }
    if (chart->series.count == 1)
        *chart->series.items[0] = '\0';
    return costs;
}

// Of the configuration's series, or of the rest of it. A reader is told only what varies.
static char *name_part(const Plane *plane, int cell, bool of_series, LabelStyle style)
{
    const Dataset *runs = &plane->selection.results->runs;
    const IntArray *all = of_series ? &plane->selection.series : &plane->selection.x;
    const Pivot *pivot = &plane->y.pivot;
    g_auto(IntArray) facets = {0};
    for (int i = 0; i < all->count; i++)
        if (style == LABEL_KEYS || runs->facets.items[all->items[i]].varies)
            ARRAY_PUSH(&facets, all->items[i]);
    return facets_label(runs, &facets,
                        of_series ? pivot->columns.items[column_of(plane, cell)]
                                  : pivot->lines.items[line_of(plane, cell)].row,
                        style);
}

static char *name_configuration(const Plane *plane, int cell, LabelStyle style)
{
    g_autofree char *series = name_part(plane, cell, true, style);
    g_autofree char *rest = name_part(plane, cell, false, style);
    return g_strjoin(*series && *rest ? ", " : "", series, rest, NULL);
}

// The legend tells the series apart, so a label only has to say what else varies. Where that is too
// long, the points are numbered as in the table.
static bool label_by_name(const Plane *plane, const IntArray *front, Words *labels)
{
    bool are_short = true;
    for (int i = 0; i < front->count; i++) {
        g_autofree char *rest = name_part(plane, front->items[i], false, LABEL_PHRASES);
        ARRAY_PUSH(labels, name_part(plane, front->items[i], !*rest, LABEL_PHRASES));
        are_short = are_short && g_utf8_strlen(labels->items[i], -1) <= LONGEST_POINT_LABEL;
    }
    if (!are_short)
        words_free(labels);
    return are_short;
}

static void show_front(const Plane *plane, const IntArray *front, View *view)
{
    Table *table = &view->table;
    const bool is_numbered = !label_by_name(plane, front, &view->chart.front_labels);
    table_add_column(table, "configuration", "Configuration");
    table_add_column(table, plane->x.measure.name, plane->x.measure.title);
    table_add_column(table, plane->y.measure.name, plane->y.measure.title);
    for (int i = 0; i < front->count; i++) {
        const int cell = front->items[i];
        g_autofree char *keys = name_configuration(plane, cell, LABEL_KEYS);
        g_autofree char *phrases = name_configuration(plane, cell, LABEL_PHRASES);
        g_autofree char *numbered = g_strdup_printf("(%d) %s", i + 1, phrases);
        table_add_titled_text(table, keys, is_numbered ? numbered : *phrases ? phrases : NULL);
        table_add_number(table, plane->x.pivot.values.items[cell], plane->x.measure.style);
        table_add_number(table, plane->y.pivot.values.items[cell], plane->y.measure.style);
        ARRAY_PUSH(&view->chart.front, point_at(plane, cell, 0));
        if (is_numbered)
            words_addf(&view->chart.front_labels, "%d", i + 1);
    }
}

bool view_make_pareto(const Results *results, const ViewRequest *request, View *view, Error *error)
{
    g_auto(Plane) plane = {0};
    if (!read_plane(results, request, &plane, error))
        return false;
    view->chart = (Chart){.kind = CHART_POINTS,
                          .guide = GUIDE_FRONT,
                          .may_be_logarithmic = true,
                          .x_label = measure_axis_label(&plane.x.measure),
                          .y_label = measure_axis_label(&plane.y.measure)};
    CostPairs costs = plot_points(&plane, &view->chart);
    g_auto(IntArray) front = front_of(costs.items, costs.count);
    ARRAY_FREE(&costs);
    show_front(&plane, &front, view);
    if (view->chart.series.count > MAX_CHART_SERIES)
        chart_free(&view->chart);
    char *across = plane.x.measure.description;
    across[0] = g_ascii_tolower(across[0]);
    g_autofree char *subject =
        g_strdup_printf("%s against %s for each configuration, and the Pareto front",
                        plane.y.measure.description, across);
    Pivot means = plane.y.pivot;
    means.mean = plane.x.pivot.mean == means.mean ? means.mean : MEAN_OF_EITHER_KIND;
    view->caption = view_caption(subject, &plane.selection, &means);
    return front.count > 0 || error_at(error, EXIT_FAILED, (Location){results->runs.sheet.path, 0},
                                       "no configuration has both figures for every benchmark");
}
