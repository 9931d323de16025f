#include "bench/views/request_check.h"

#include "bench/common/figure_names.h"
#include "bench/views/kinds.h"
#include "support/text.h"

static bool check_axis(const Experiment *experiment, const char *name, Location where, Error *error)
{
    g_auto(Words) names = {0};
    words_add(&names, axis_names[AXIS_BENCH]);
    for (int i = 0; i < experiment->axes.count; i++) {
        if (text_equal(name, experiment->axes.items[i].column))
            return true;
        words_add(&names, axis_short_name(experiment->axes.items[i].column));
    }
    if (text_find(name, words_vector(&names)) >= 0)
        return true;
    error_at(error, EXIT_BAD_INPUT, where, "the sweep has no axis '%s'", name);
    return error_suggest(error, name, words_vector(&names));
}

static bool check_axes(const Experiment *experiment, const ViewRequest *request, ViewKey key,
                       Error *error)
{
    const bool has_values = key == VIEW_WHERE || key == VIEW_BASELINE;
    g_auto(Words) pieces =
        experiment_split_list(request->values[key] ? request->values[key] : "", !has_values, NULL);
    for (int i = 0; i < pieces.count; i++) {
        char *name = pieces.items[i];
        if (has_values && (!strchr(name, '=') || name[0] == '='))
            continue;
        name[strcspn(name, "!=")] = '\0';
        if (!check_axis(experiment, g_strstrip(name), view_request_location(request, key), error))
            return false;
    }
    return true;
}

// Which figures there are shows only after the runs, so only a misspelling can be refused now.
static bool check_figure(const ViewRequest *request, ViewKey key, Error *error)
{
    const char *name = request->values[key];
    g_auto(Words) known = figure_known_names();
    words_add(&known, SPEEDUP);
    if (!name || text_find(name, words_vector(&known)) >= 0 || strchr(name, '.') ||
        !text_nearest(name, words_vector(&known)))
        return true;
    error_at(error, EXIT_BAD_INPUT, view_request_location(request, key), "'%s' is not a figure",
             name);
    return error_suggest(error, name, words_vector(&known));
}

static bool check_request(const Experiment *experiment, const ViewRequest *request, Error *error)
{
    const char *x = request->values[VIEW_X];
    const bool x_may_be_figure =
        x && (figure_is_known(x) || text_equal(x, SPEEDUP) || strchr(x, '.'));
    ViewKind kind;
    return view_kind_read(request, &kind, error) && check_figure(request, VIEW_Y, error) &&
           ((kind == VIEW_PARETO && x_may_be_figure) ||
            check_axes(experiment, request, VIEW_X, error)) &&
           check_axes(experiment, request, VIEW_SERIES, error) &&
           check_axes(experiment, request, VIEW_WHERE, error) &&
           check_axes(experiment, request, VIEW_BASELINE, error);
}

bool view_requests_check(const Experiment *experiment, Error *error)
{
    for (int i = 0; i < experiment->views.count; i++)
        if (!check_request(experiment, &experiment->views.items[i], error))
            return false;
    return true;
}
