// Settles which run stands behind each cell of a view. Every axis of the sweep is dealt with:
//   - shown along x or as a series, as asked;
//   - the benchmarks, if not shown, are averaged;
//   - of the group sizes, methods and schedulers, the run with the fewest cycles is taken;
//   - any other axis joins the series while there is room, and is else held at its first value.
// Group sizes whose outputs differ count as any other axis, but only for their own benchmark are
// they held.
#pragma once

#include "bench/data/filter.h"
#include "bench/data/grouping.h"
#include "bench/render/table.h"

typedef struct Selection {
    const Results *results;
    Filter filter; // the user's, and the values that are held
    IntArray x;    // facets
    IntArray series;
    IntArray contested;  // the facets over which the fastest is taken
    IntArray rows;       // one for each x, series and benchmark
    bool holds_variants; // each problem at its first
} Selection;

// Reads the request's x, series and where. An error of EXIT_FAILED means that there is nothing to
// show. Free the selection also on failure.
bool selection_make(const Results *results, const ViewRequest *request, int max_series,
                    Selection *selection, Error *error);

bool selection_shows(const Selection *selection, int facet);

void selection_free(Selection *selection);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selection, selection_free)

typedef enum LabelStyle {
    LABEL_KEYS,    // "vliw4, lanes=8"
    LABEL_PHRASES, // "vliw4, 8 lanes"
    LABEL_TIC,     // the same, but the bare value of a single facet
} LabelStyle;

// A row's values of some facets. Free it with g_free.
char *facets_label(const Dataset *dataset, const IntArray *facets, int row, LabelStyle style);

// Starts a table's header with those facets.
void facets_add_columns(const Dataset *dataset, const IntArray *facets, Table *table);
