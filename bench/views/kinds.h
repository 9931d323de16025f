// The makers of each kind of view. They fill in the caption, the table and the chart.
#pragma once

#include "bench/views/pivot.h"
#include "bench/views/view.h"

// Also checks that this kind has a use for each key. One that has none is refused on the command
// line; in a file, which may be stored with its results, it draws a warning.
bool view_kind_read(const ViewRequest *request, ViewKind *kind, Error *error);

// Any figure, by x and series.
bool view_make_pivot(const Results *results, const ViewRequest *request, ViewKind kind, View *view,
                     Error *error);

// How often each slot holds an operation.
bool view_make_slots(const Results *results, const ViewRequest *request, View *view, Error *error);

// Cycles against code size, or any two figures, a point for each configuration.
bool view_make_pareto(const Results *results, const ViewRequest *request, View *view, Error *error);

// Each pipelined loop's initiation interval against its lower bound.
bool view_make_ii(const Results *results, const ViewRequest *request, View *view, Error *error);

// The same loops summed up, for each machine and scheduler.
bool view_make_loops(const Results *results, const ViewRequest *request, View *view, Error *error);

// Lays out a pivot as a table and as a chart of the given kind. The header of `series` names its
// columns.
void view_fill(View *view, const Selection *selection, const Pivot *pivot, const Table *series,
               CellStyle style, ChartKind kind);

// Starts with `subject`, and goes on to say how the runs were chosen and averaged.
char *view_caption(const char *subject, const Selection *selection, const Pivot *pivot);
