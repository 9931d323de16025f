// The range and the tics of an axis along which values are read off.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Range {
    double low, high;
} Range;

typedef struct ValueAxis {
    Range range;
    bool is_logarithmic;
    double step; // between the tics of a linear one
} ValueAxis;

ValueAxis value_axis_logarithmic(Range values);

// The step is round, and at least `least_step`.
ValueAxis value_axis_from_zero(double high, double least_step);

// Just the range of the values, with room for labels on both sides.
ValueAxis value_axis_around(Range values);

// From 0 to 1.
double value_axis_share(const ValueAxis *axis, double value);

// Adds gnuplot's commands. `name` is 'x' or 'y'.
void value_axis_append(const ValueAxis *axis, char name, GString *script);
