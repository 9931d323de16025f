// Finds room beside the points of a figure for their labels. All lengths are in inches, from the
// lower left corner of the plot.
#pragma once

#include "support/array.h"

#include <stdbool.h>

typedef struct Box {
    double x, y; // its centre
    double width, height;
} Box;

typedef struct PointLabel {
    Box point;
    Box box; // its size is given, and its place is found
    bool is_placed;
} PointLabel;

typedef struct LabelSpace {
    double width, height;
    ARRAY(Box) marks;         // of all points; a label covers as few as it can
    ARRAY(PointLabel) labels; // along a Pareto front
} LabelSpace;

// The ends of the front come first, and then the points that gain most over the one before. A label
// that finds no room, or could be taken for another point's, is left out.
void labels_place(LabelSpace *space);
