// A figure's contents, and the gnuplot script and data that draw it.
#pragma once

#include "bench/common/words.h"
#include "support/error.h"

enum { MAX_CHART_SERIES = 24, MAX_CHART_CATEGORIES = 200 };

typedef enum ChartKind { CHART_NONE, CHART_BARS, CHART_LINES, CHART_POINTS } ChartKind;

typedef enum Guide {
    GUIDE_NONE,
    GUIDE_AT_ONE,   // where a speedup breaks even
    GUIDE_DIAGONAL, // y = x
    GUIDE_FRONT,    // through the points of `front`
} Guide;

typedef struct Point {
    int series;
    double x; // the category's index, unless the chart is of points
    double y;
} Point;

typedef struct Chart {
    ChartKind kind;
    Guide guide;
    bool may_be_logarithmic; // the axes of counts are, if they span enough
    char *x_label;
    char *y_label;
    Words categories;
    Words series; // one with no name needs no key
    ARRAY(Point) points;
    ARRAY(Point) front;
    Words front_labels; // one for each of its points
} Chart;

void chart_free(Chart *chart);

typedef enum ImageFormat { IMAGE_SVG, IMAGE_PNG, IMAGE_PDF, IMAGE_FORMAT_COUNT } ImageFormat;

extern const char *const image_extensions[IMAGE_FORMAT_COUNT];

// The text of NAME.gp and NAME.dat. Free them with g_free.
char *chart_script(const Chart *chart, const char *name, const char *caption);
char *chart_data(const Chart *chart);

// Writes NAME.gp and NAME.dat. A script that the user has edited is kept.
bool chart_write(const Chart *chart, const char *name, const char *caption, const char *folder,
                 Error *error);

// For a picture that is not a Chart: the start of its script, which chooses the terminal and sets
// `data` (the size is in inches), and the writing of its two files.
char *chart_preamble(const char *name, const char *caption, double width, double height);
bool chart_write_files(const char *name, const char *data, const char *script, const char *folder,
                       Error *error);

// Runs gnuplot on NAME.gp.
bool chart_draw(const char *name, const char *folder, ImageFormat format, Error *error);
