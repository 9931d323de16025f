#include "bench/views/kinds.h"

#include "support/text.h"
#include "support/warnings.h"

static const char *const kind_names[] = {"bars", "lines", "table",  "slots",
                                         "ii",   "loops", "pareto", NULL};

static void view_free(View *view)
{
    g_free(view->name);
    g_free(view->caption);
    table_free(&view->table);
    chart_free(&view->chart);
}

static bool is_speedup(const char *name)
{
    return name && text_equal(name, SPEEDUP);
}

// Why this kind of view has no use for the key, or NULL if it has one.
static const char *why_unused(const ViewRequest *request, ViewKind kind, ViewKey key)
{
    if (request->values[key] && key >= VIEW_X_TITLE && (kind == VIEW_TABLE || kind == VIEW_LOOPS))
        return "draws no figure";
    if (!request->values[key] || kind < VIEW_SLOTS || kind == VIEW_AUTOMATIC)
        return NULL;
    switch (key) {
    case VIEW_X:
        return kind == VIEW_II ? "shows the II against its bound; series groups the loops" : NULL;
    case VIEW_SERIES:
        return kind == VIEW_LOOPS ? "has no series; x groups the loops" : NULL;
    case VIEW_Y:
        return kind != VIEW_PARETO ? "has figures of its own" : NULL;
    case VIEW_BASELINE:
        return kind == VIEW_PARETO &&
                       (is_speedup(request->values[VIEW_X]) || is_speedup(request->values[VIEW_Y]))
                   ? NULL
                   : "shows no speedup";
    default:
        return NULL;
    }
}

bool view_kind_read(const ViewRequest *request, ViewKind *kind, Error *error)
{
    const char *name = request->values[VIEW_KIND];
    const int index = name ? text_find(name, kind_names) : VIEW_AUTOMATIC;
    *kind = (ViewKind)MAX(index, 0);
    if (index < 0) {
        error_at(error, EXIT_BAD_INPUT, view_request_location(request, VIEW_KIND),
                 "there is no kind '%s'", name);
        return error_suggest(error, name, kind_names);
    }
    for (ViewKey key = 0; key < VIEW_KEY_COUNT; key++) {
        const char *cause = why_unused(request, *kind, key);
        const Location where = view_request_location(request, key);
        if (cause && !request->file)
            return error_at(error, EXIT_BAD_INPUT, where, "the kind '%s' %s", name, cause);
        if (cause)
            warning_at(where, "'%s' has no effect: the kind '%s' %s", view_keys[key], name, cause);
    }
    return true;
}

static bool make(const Results *results, const ViewRequest *request, View *view, Error *error)
{
    ViewKind kind;
    if (!view_kind_read(request, &kind, error))
        return false;
    switch (kind) {
    case VIEW_SLOTS:
        return view_make_slots(results, request, view, error);
    case VIEW_II:
        return view_make_ii(results, request, view, error);
    case VIEW_LOOPS:
        return view_make_loops(results, request, view, error);
    case VIEW_PARETO:
        return view_make_pareto(results, request, view, error);
    default:
        return view_make_pivot(results, request, kind, view, error);
    }
}

static void replace_label(char **label, const char *given)
{
    if (!given)
        return;
    g_free(*label);
    *label = g_strdup(given);
}

bool views_add(Views *views, const Results *results, const ViewRequest *request, Error *error)
{
    View view = {.name = g_strdup(request->name)};
    if (!make(results, request, &view, error)) {
        view_free(&view);
        return false;
    }
    replace_label(&view.chart.x_label, request->values[VIEW_X_TITLE]);
    replace_label(&view.chart.y_label, request->values[VIEW_Y_TITLE]);
    const char *title = request->values[VIEW_TITLE];
    if (title && *title) {
        g_autofree char *rest = view.caption;
        view.caption = g_strdup_printf("%s%s %s", title,
                                       strchr(".?!", title[strlen(title) - 1]) ? "" : ".", rest);
    }
    for (int i = 0; i < views->count; i++)
        if (strcmp(views->items[i].name, view.name) == 0) {
            view_free(&views->items[i]);
            views->items[i] = view;
            return true;
        }
    ARRAY_PUSH(views, view);
    return true;
}

void views_drop_last(Views *views)
{
    view_free(&ARRAY_POP(views));
}

void views_free(Views *views)
{
    while (views->count > 0)
        views_drop_last(views);
    ARRAY_FREE(views);
}
