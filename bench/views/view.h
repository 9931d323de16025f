// A view answers one question about a sweep, with a table, a figure or both.
#pragma once

#include "bench/data/results.h"
#include "bench/render/chart.h"
#include "bench/render/table.h"

typedef struct View {
    char *name;
    char *caption;
    Table table; // none if it has no header
    Chart chart;
    bool is_headline; // a sweep prints it when it ends
    bool is_quiet;    // its table is written, but not printed
} View;

typedef ARRAY(View) Views;

typedef enum ViewKind {
    VIEW_BARS,
    VIEW_LINES,
    VIEW_TABLE,
    VIEW_SLOTS,
    VIEW_II,
    VIEW_LOOPS,
    VIEW_PARETO,
    VIEW_AUTOMATIC, // lines if x is a number, and otherwise bars
} ViewKind;

// Adds the view to the list. An error of EXIT_FAILED means that the request is sound, but that the
// sweep has nothing to show for it.
bool views_add(Views *views, const Results *results, const ViewRequest *request, Error *error);

// Adds those of the usual views that suit the sweep. Of `common`, where and baseline apply to all.
bool views_add_usual(Views *views, const Results *results, const ViewRequest *common, Error *error);

// Adds the views of the experiment's [plot] sections. One replaces a usual view of the same name.
bool views_add_requested(Views *views, const Results *results, const Experiment *experiment,
                         Error *error);

void views_drop_last(Views *views);
void views_free(Views *views);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Views, views_free)
