// Chooses the usual views of a sweep from the axes along which it varies.
#include "bench/views/kinds.h"

#include <stdio.h>
#include <string.h>

enum { MAX_MACHINES_APART = 4, MAX_BENCHMARK_LINES = 8, MAX_MACHINE_COLUMNS = 12 };

typedef enum Prominence { PRINTED, HEADLINE, QUIET } Prominence;

typedef struct UsualView {
    const char *name, *kind, *x, *series, *y;
    const char *where;
    Prominence prominence;
} UsualView;

typedef struct Chooser {
    Views *views;
    const Results *results;
    const ViewRequest *common;
    Filter filter; // common's
    bool failed;
    Error *error;
} Chooser;

static const Facet *facet_of(const Chooser *chooser, int facet)
{
    return &chooser->results->runs.facets.items[facet];
}

static bool varies(const Chooser *chooser, int facet)
{
    return facet_of(chooser, facet)->varies;
}

static bool shows(const UsualView *usual, AxisKind axis)
{
    return g_strcmp0(usual->x, axis_names[axis]) == 0 ||
           g_strcmp0(usual->series, axis_names[axis]) == 0;
}

// Where `auto` was swept, it speaks for the toolchain, rather than the best choice in hindsight.
static char *conditions_for(const Chooser *chooser, const UsualView *usual)
{
    g_auto(Words) conditions = {0};
    const bool shows_all =
        usual->kind && (!strcmp(usual->kind, "pareto") || !strcmp(usual->kind, "ii") ||
                        !strcmp(usual->kind, "loops"));
    for (AxisKind axis = AXIS_METHOD; axis <= AXIS_SCHED && !shows_all; axis++) {
        const Facet *facet = facet_of(chooser, axis);
        if (facet->varies && !shows(usual, axis) && words_find(&facet->values, "auto") >= 0 &&
            words_find(&facet->values, "") < 0 && !filter_mentions(&chooser->filter, facet->column))
            words_addf(&conditions, "%s=auto", facet->column);
    }
    if (chooser->common->values[VIEW_WHERE])
        words_add(&conditions, chooser->common->values[VIEW_WHERE]);
    if (usual->where)
        words_add(&conditions, usual->where);
    return words_join(&conditions, ",");
}

static bool shows_speedup(const UsualView *usual)
{
    return !usual->y && (!usual->kind || g_str_equal(usual->kind, "bars"));
}

// Returns the view, or NULL if the sweep has nothing to show for it.
static View *add(Chooser *chooser, UsualView usual)
{
    g_autofree char *where = conditions_for(chooser, &usual);
    const ViewRequest request = {
        .name = (char *)usual.name,
        .values = {[VIEW_X] = (char *)usual.x,
                   [VIEW_Y] = (char *)usual.y,
                   [VIEW_SERIES] = (char *)usual.series,
                   [VIEW_KIND] = (char *)usual.kind,
                   [VIEW_WHERE] = where,
                   [VIEW_BASELINE] =
                       !shows_speedup(&usual) ? NULL : chooser->common->values[VIEW_BASELINE]}};
    if (chooser->failed)
        return NULL;
    if (!views_add(chooser->views, chooser->results, &request, chooser->error)) {
        chooser->failed = chooser->error->status == EXIT_BAD_INPUT && !usual.where;
        return NULL;
    }
    View *view = &chooser->views->items[chooser->views->count - 1];
    view->is_headline = usual.prominence == HEADLINE;
    view->is_quiet = usual.prominence == QUIET;
    return view;
}

// A speedup where there is a baseline, and otherwise the cycles.
static void add_speed(Chooser *chooser, UsualView usual)
{
    if (add(chooser, usual))
        return;
    usual.y = run_columns[RUN_CYCLES].name;
    add(chooser, usual);
}

static const char *lines_by(const Chooser *chooser)
{
    const bool few = facet_of(chooser, AXIS_BENCH)->values.count <= MAX_BENCHMARK_LINES;
    return varies(chooser, AXIS_MACHINE) ? "machine" : few ? "bench" : NULL;
}

static const char *rows_by(const Chooser *chooser)
{
    return varies(chooser, AXIS_MACHINE) ? "machine,bench" : "bench";
}

static void add_overview(Chooser *chooser)
{
    const bool few = facet_of(chooser, AXIS_MACHINE)->values.count <= MAX_MACHINE_COLUMNS;
    const char *x = few ? "bench" : "machine", *series = few ? "machine" : NULL;
    const Prominence prominence = few ? HEADLINE : QUIET;
    add(chooser, (UsualView){"speedup", NULL, x, series, .prominence = prominence});
    add(chooser, (UsualView){"occupancy", NULL, x, series, "occupancy", NULL, prominence});
    add(chooser, (UsualView){"cycles", "table", x, series, "cycles", NULL, few ? PRINTED : QUIET});
}

static void add_group_sizes(Chooser *chooser)
{
    if (!varies(chooser, AXIS_WG))
        return;
    add(chooser, (UsualView){"words-by-wg", "table", rows_by(chooser), "wg", .y = "words"});
    add(chooser,
        (UsualView){"occupancy-by-wg", "table", rows_by(chooser), "wg", "occupancy", NULL, QUIET});
    add(chooser, (UsualView){"speedup-by-wg", NULL, "wg", .series = lines_by(chooser)});
}

static void add_choice(Chooser *chooser, AxisKind axis, const char *name, const char *detail)
{
    if (!varies(chooser, axis))
        return;
    const bool by_machine = varies(chooser, AXIS_MACHINE);
    add_speed(chooser, (UsualView){name, "bars", by_machine ? "machine" : "bench",
                                   .series = axis_names[axis]});
    add(chooser,
        (UsualView){detail, "table", rows_by(chooser), axis_names[axis], "cycles", NULL, QUIET});
}

// A file name for a view of something that the user named.
static char *name_with(const char *prefix, const char *subject)
{
    g_autofree char *name = g_strdup_printf("%s-%.60s", prefix, subject);
    return g_strdup(g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.", '_'));
}

static void add_parameters(Chooser *chooser)
{
    for (int i = FIXED_AXIS_COUNT; i < chooser->results->runs.facets.count; i++) {
        const char *column = facet_of(chooser, i)->column;
        g_autofree char *name = name_with("cycles-by", axis_short_name(column));
        if (varies(chooser, i))
            add(chooser, (UsualView){name, NULL, column, lines_by(chooser), .y = "cycles"});
    }
}

static void add_slot_use(Chooser *chooser)
{
    const Words *machines = &facet_of(chooser, AXIS_MACHINE)->values;
    for (int i = 0, added = 0;
         i < MIN(machines->count, MAX_MACHINE_COLUMNS) && added < MAX_MACHINES_APART; i++) {
        g_autofree char *name = name_with("slots", machines->items[i]);
        g_autofree char *where = g_strconcat("machine=", machines->items[i], NULL);
        const View *view =
            add(chooser, (UsualView){name, "slots", .where = where, .prominence = QUIET});
        if (view && view->chart.series.count < 2)
            views_drop_last(chooser->views);
        else if (view)
            added++;
    }
}

static void add_code_views(Chooser *chooser)
{
    add(chooser,
        (UsualView){"loops", "loops", .prominence = varies(chooser, AXIS_SCHED) ? PRINTED : QUIET});
    add(chooser, (UsualView){"ii", .kind = "ii"});
    const View *pareto = add(chooser, (UsualView){"pareto", "pareto", .prominence = QUIET});
    if (pareto && pareto->chart.points.count < 2)
        views_drop_last(chooser->views);
    bool hardware_varies = varies(chooser, AXIS_MACHINE);
    for (int i = FIXED_AXIS_COUNT; i < chooser->results->runs.facets.count; i++)
        hardware_varies |= facet_of(chooser, i)->kind == AXIS_SET && varies(chooser, i);
    if (hardware_varies)
        add(chooser, (UsualView){"pareto-area", "pareto", "area", .prominence = QUIET});
}

bool views_add_requested(Views *views, const Results *results, const Experiment *experiment,
                         Error *error)
{
    for (int i = 0; i < experiment->views.count; i++) {
        const ViewRequest *request = &experiment->views.items[i];
        if (views_add(views, results, request, error))
            continue;
        if (error->status == EXIT_BAD_INPUT)
            return false;
        fprintf(stderr, "warning: [plot %s] is left out, because %s\n", request->name,
                error->message);
    }
    return true;
}

bool views_add_usual(Views *views, const Results *results, const ViewRequest *common, Error *error)
{
    Chooser chooser = {views, results, common, .error = error};
    chooser.failed =
        !filter_parse(common->values[VIEW_WHERE], view_request_location(common, VIEW_WHERE),
                      results, &chooser.filter, error);
    add_overview(&chooser);
    add_group_sizes(&chooser);
    add_choice(&chooser, AXIS_METHOD, "methods", "cycles-by-method");
    add_choice(&chooser, AXIS_SCHED, "schedulers", "cycles-by-sched");
    add_parameters(&chooser);
    add_slot_use(&chooser);
    add_code_views(&chooser);
    filter_free(&chooser.filter);
    return !chooser.failed;
}
