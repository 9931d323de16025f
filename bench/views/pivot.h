// A selection's values laid out with x down and the series across, and averaged over the
// benchmarks. A mean is given only where every benchmark has a figure, so that any two means can be
// compared.
#pragma once

#include "bench/views/measure.h"

enum { MAX_PIVOT_CELLS = 1 << 21 };

typedef enum MeanKind { MEAN_GEOMETRIC, MEAN_ARITHMETIC, MEAN_OF_EITHER_KIND } MeanKind;

typedef struct PivotLine {
    int row;      // a run that has this line's values of x
    bool is_mean; // of the lines above it, which are the benchmarks
} PivotLine;

typedef struct Pivot {
    ARRAY(PivotLine) lines;
    IntArray columns;      // a run that has each one's values of the series
    ARRAY(double) values;  // line by line; NAN where there is none
    int averaged_in_cells; // how many benchmarks, where they are not shown
    MeanKind mean;
} Pivot;

// `values` are in the order of the selection's rows. Free the pivot also on failure.
bool pivot_make(const Selection *selection, const double *values, MeanKind mean, Pivot *pivot,
                Error *error);

// Its means are geometric, but arithmetic for fractions and where some value is zero.
bool pivot_of_measure(const Selection *selection, const Measure *measure, Pivot *pivot,
                      Error *error);

double pivot_value(const Pivot *pivot, int line, int column);

void pivot_free(Pivot *pivot);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pivot, pivot_free)
