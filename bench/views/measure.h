// What a view shows of each run: one of its figures, or its speedup over a baseline.
#pragma once

#include "bench/render/table.h"
#include "bench/views/selection.h"

#define SPEEDUP "speedup"
#define BEST_SCALAR "best-scalar"

typedef struct Measure {
    char *name;
    char *title;       // for an axis or a column
    char *description; // for a caption
    CellStyle style;
    bool is_better_higher;
    int column;
    RowIndex baselines; // without a dataset unless it is a speedup
} Measure;

// The figure or speedup that the request's `key` stands for, with its baseline. Free the measure
// also on failure.
bool measure_make(const Selection *selection, const ViewRequest *request, ViewKey key,
                  const char *name, Measure *measure, Error *error);

// A column of the runs as it stands. An error of EXIT_FAILED means that the sweep lacks a figure
// that others have.
bool measure_of_figure(const Dataset *runs, const char *name, Location where, Measure *measure,
                       Error *error);

// Whether the name is a speedup's, or that of a figure of these runs or of others.
bool measure_exists(const Dataset *runs, const char *name);

// A fraction is plotted as a percentage. Free the label with g_free.
char *measure_axis_label(const Measure *measure);
double measure_plotted(const Measure *measure, double value);

// One value for each of the selection's rows; NAN where there is none. Free them with g_free.
double *measure_values(const Measure *measure, const Selection *selection);

void measure_free(Measure *measure);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Measure, measure_free)
