// Writes a chart for gnuplot. It is drawn at its printed size, one column of a paper or two, so
// that its 8-point text stays 8 points. The colours are Okabe and Ito's, which colour-blind readers
// can tell apart, ordered so that neighbours differ in lightness too; lines also differ in their
// marks.
#include "bench/render/chart.h"

#include "bench/render/escape.h"

#include <math.h>
#include <stdlib.h>

// In inches.
static const double column_width = 3.4, page_width = 7.0, plot_height = 2.0, axis_margin = 0.6;
static const double character_width = 0.058, line_height = 0.135, narrowest_bar = 0.05;
static const double key_sample_width = 0.38;

static const double bar_group_width = 0.8; // of the distance between categories
static const double logarithmic_ratio = 20;
enum { MAX_LABEL_LENGTH = 40 };

static const char *const colours[] = {"#0072B2", "#E69F00", "#009E73", "#CC79A7",
                                      "#000000", "#56B4E9", "#D55E00", "#F0E442"};
enum { LINE_COLOUR_COUNT = G_N_ELEMENTS(colours) - 1 }; // yellow is too faint for a line
static const int marks[] = {7, 5, 9, 13, 11, 6, 4, 8};
static const int open_marks[] = {6, 4, 8, 12, 2, 1, 10, 3};
static const char *const fills[] = {"solid 1", "pattern 4", "pattern 1"};

typedef struct Range {
    double low, high;
} Range;

typedef struct Script {
    const Chart *chart;
    GString *text;
    double width;
    bool x_is_numeric; // for lines
} Script;

static char *shortened(const char *label)
{
    g_autofree char *valid = g_utf8_make_valid(label, -1);
    if (g_utf8_strlen(valid, -1) <= MAX_LABEL_LENGTH)
        return g_steal_pointer(&valid);
    g_autofree char *start = g_utf8_substring(valid, 0, MAX_LABEL_LENGTH - 3);
    return g_strconcat(start, "...", NULL);
}

static double longest_label(const Words *labels)
{
    glong longest = 0;
    for (int i = 0; i < labels->count; i++)
        longest = MAX(longest, g_utf8_strlen(labels->items[i], -1));
    return character_width * (double)MIN(longest, MAX_LABEL_LENGTH);
}

static bool categories_are_numbers(const Chart *chart)
{
    for (int i = 0; i < chart->categories.count; i++) {
        char *end;
        const double value = g_ascii_strtod(chart->categories.items[i], &end);
        if (*end || end == chart->categories.items[i] || !isfinite(value))
            return false;
    }
    return chart->kind == CHART_LINES;
}

static double category_position(const Chart *chart, int category, bool is_numeric)
{
    return is_numeric ? g_ascii_strtod(chart->categories.items[category], NULL) : category;
}

static Range range_of(const Chart *chart, bool of_x)
{
    Range range = {INFINITY, -INFINITY};
    for (int i = 0; i < chart->points.count; i++) {
        const double value = of_x ? chart->points.items[i].x : chart->points.items[i].y;
        range = (Range){fmin(range.low, value), fmax(range.high, value)};
    }
    return range;
}

static int compare_points(const void *left, const void *right)
{
    const Point *first = left, *second = right;
    if (first->x != second->x)
        return first->x < second->x ? -1 : 1;
    return (first->y > second->y) - (first->y < second->y);
}

static void append_front(GString *text, const Chart *chart)
{
    g_autofree Point *points = g_memdup2(chart->points.items, chart->points.count * sizeof(Point));
    qsort(points, chart->points.count, sizeof *points, compare_points);
    g_string_append(text, "# Pareto front\n");
    double lowest = INFINITY;
    for (int i = 0; i < chart->points.count; i++)
        if (points[i].y < lowest) {
            lowest = points[i].y;
            g_string_append_printf(text, "%.10g %.10g\n", points[i].x, points[i].y);
        }
}

char *chart_data(const Chart *chart)
{
    const bool is_numeric = categories_are_numbers(chart);
    GString *text = g_string_new("# x and y, in one block for each series\n");
    for (int series = 0; series < chart->series.count; series++) {
        g_autofree char *name = escape_for_terminal(chart->series.items[series]);
        g_string_append_printf(text, "# %s\n", name);
        for (int i = 0; i < chart->points.count; i++) {
            const Point *point = &chart->points.items[i];
            if (point->series != series)
                continue;
            if (chart->kind == CHART_POINTS) {
                g_string_append_printf(text, "%.10g %.10g\n", point->x, point->y);
                continue;
            }
            g_autofree char *category = escape_for_terminal(chart->categories.items[(int)point->x]);
            g_string_append_printf(text, "%.10g %.10g # %s\n",
                                   category_position(chart, (int)point->x, is_numeric), point->y,
                                   category);
        }
        g_string_append(text, "\n\n");
    }
    if (chart->guide == GUIDE_FRONT)
        append_front(text, chart);
    return g_string_free(text, FALSE);
}

static double choose_width(const Chart *chart)
{
    const double bars = chart->categories.count * (chart->series.count + 1.0) * narrowest_bar;
    const double labels = chart->categories.count * line_height * 1.2;
    const double needed = axis_margin + (chart->kind == CHART_BARS ? fmax(bars, labels) : 0);
    return needed <= column_width ? column_width : fmax(page_width, axis_margin + labels);
}

static bool has_key(const Chart *chart)
{
    return chart->series.count > 1 || *chart->series.items[0];
}

// Returns the height that the key takes.
static double append_key(const Script *script)
{
    const Chart *chart = script->chart;
    if (!has_key(chart)) {
        g_string_append(script->text, "unset key\n");
        return 0;
    }
    const double entry = longest_label(&chart->series) + key_sample_width;
    const int columns = MAX((int)((script->width - 0.2) / entry), 1);
    const int rows = (chart->series.count + columns - 1) / columns;
    g_string_append_printf(script->text,
                           "set key at screen 0.54, screen 0.995 center top vertical maxrows %d "
                           "Left reverse samplen 1.2 width -0.5\nset tmargin %.1f\n",
                           rows, rows * 1.05 + 0.9);
    return rows * line_height;
}

static bool doubles_each_step(const Chart *chart)
{
    for (int i = 0; i < chart->categories.count; i++) {
        int exponent;
        if (frexp(category_position(chart, i, true), &exponent) != 0.5)
            return false;
    }
    return true;
}

typedef struct CategoryAxis {
    Range range;
    bool is_logarithmic;
} CategoryAxis;

static CategoryAxis category_axis(const Script *script)
{
    const Chart *chart = script->chart;
    const double first = category_position(chart, 0, script->x_is_numeric);
    const double last = category_position(chart, chart->categories.count - 1, script->x_is_numeric);
    if (script->x_is_numeric && first > 0 &&
        (doubles_each_step(chart) || last / first >= 5 * logarithmic_ratio))
        return (CategoryAxis){{first / 1.15, last * 1.15}, true};
    const double margin = script->x_is_numeric && last > first ? (last - first) / 25 : 0.6;
    return (CategoryAxis){{first - margin, last + margin}, false};
}

static void append_category_range(const Script *script, CategoryAxis axis)
{
    g_string_append_printf(script->text, "%sset xrange [%.10g:%.10g]\n",
                           axis.is_logarithmic ? "set logscale x 2\n" : "", axis.range.low,
                           axis.range.high);
}

static double inches_along(const Script *script, CategoryAxis axis, double position)
{
    const Range range = axis.range;
    const double share = axis.is_logarithmic
                             ? log(position / range.low) / log(range.high / range.low)
                             : (position - range.low) / (range.high - range.low);
    return share * (script->width - axis_margin);
}

// A number that would run into the one before it gets no tic. Returns the height that slanted
// names take.
static double append_category_tics(const Script *script, CategoryAxis axis)
{
    const Chart *chart = script->chart;
    double free_from = -INFINITY;
    g_string_append(script->text, "set xtics (");
    for (int i = 0; i < chart->categories.count; i++) {
        g_autofree char *name = shortened(chart->categories.items[i]);
        const double position = category_position(chart, i, script->x_is_numeric);
        const double centre = inches_along(script, axis, position);
        const double half_width = (double)(g_utf8_strlen(name, -1) + 1) * character_width / 2;
        if (script->x_is_numeric && centre - half_width < free_from)
            continue;
        free_from = centre + half_width;
        g_autofree char *label = escape_for_gnuplot_tic(name);
        g_string_append_printf(script->text, "%s%s %.10g", i ? ", \\\n    " : "", label, position);
    }
    g_string_append(script->text, ")\n");
    if (chart->kind == CHART_BARS)
        g_string_append(script->text, "set xtics scale 0\n");
    const double longest = longest_label(&chart->categories);
    if (script->x_is_numeric ||
        longest + character_width <= (script->width - axis_margin) / chart->categories.count)
        return 0;
    const double height = longest * sin(G_PI * 40 / 180);
    g_string_append_printf(script->text, "set xtics rotate by 40 right\nset bmargin %.1f\n",
                           height / line_height + (chart->x_label ? 2.8 : 1.4));
    return height;
}

// Tics at 1, 2 and 5, so that a short logarithmic axis still has some.
static void append_logarithmic_axis(const Script *script, char axis, Range range)
{
    static const int digits[] = {1, 2, 5};
    range = (Range){range.low / 1.25, range.high * 1.25};
    const int per_decade = range.high / range.low > 300 ? 1 : G_N_ELEMENTS(digits);
    g_string_append_printf(script->text, "set logscale %c\nset %crange [%.4g:%.4g]\nset %ctics (",
                           axis, axis, range.low, range.high, axis);
    const char *comma = "";
    for (int power = (int)floor(log10(range.low)); power <= log10(range.high); power++)
        for (int i = 0; i < per_decade; i++, comma = ", ")
            g_string_append_printf(script->text, "%s%g", comma, digits[i] * pow(10, power));
    g_string_append(script->text, ")\n");
}

// Returns the distance between tics: a round number that gives at most six of them.
static double append_linear_axis(const Script *script, char axis, double high)
{
    high = 1.06 *
           fmax(high, script->chart->guide == GUIDE_AT_ONE || script->chart->kind == CHART_POINTS
                          ? 1
                          : 1e-3);
    const double decade = pow(10, floor(log10(high / 6)));
    double step = decade * (high <= 12 * decade ? 2 : high <= 30 * decade ? 5 : 10);
    if (script->chart->kind == CHART_POINTS)
        step = fmax(step, 1);
    g_string_append_printf(script->text, "set %crange [0:%.4g]\nset %ctics %g\n", axis, high, axis,
                           step);
    return step;
}

static void append_value_axis(const Script *script, char axis, Range range)
{
    const Chart *chart = script->chart;
    bool needs_decimal = false;
    if (chart->may_be_logarithmic && range.low > 0 && range.high / range.low >= logarithmic_ratio) {
        range.low /= chart->kind == CHART_BARS ? 2 : 1;
        append_logarithmic_axis(script, axis, range);
    } else {
        const double step = append_linear_axis(script, axis, range.high);
        needs_decimal = step < pow(1000, floor(log10(1.06 * range.high) / 3));
    }
    if (range.high >= 1e4)
        g_string_append_printf(script->text, "set format %c '%%.%ds%%c'\n", axis, needs_decimal);
}

// Returns the height that slanted labels take.
static double append_axes(const Script *script)
{
    const Chart *chart = script->chart;
    g_autofree char *x_label = escape_for_gnuplot(chart->x_label ? chart->x_label : "");
    g_autofree char *y_label = escape_for_gnuplot(chart->y_label);
    g_string_append_printf(script->text,
                           "set border 3 linewidth 0.7\nset tics nomirror out scale 0.5\n"
                           "set grid ytics linetype 1 linecolor '#dddddd' linewidth 0.5\n"
                           "set xlabel %s offset 0, 0.4\nset ylabel %s offset 0.8, 0\n",
                           x_label, y_label);
    Range x = range_of(chart, true), y = range_of(chart, false);
    if (chart->guide == GUIDE_DIAGONAL)
        x = y = (Range){fmin(x.low, y.low), fmax(x.high, y.high)};
    append_value_axis(script, 'y', y);
    if (chart->kind == CHART_POINTS) {
        append_value_axis(script, 'x', x);
        return 0;
    }
    const CategoryAxis axis = category_axis(script);
    append_category_range(script, axis);
    return append_category_tics(script, axis);
}

static void append_series(const Script *script, int series)
{
    const Chart *chart = script->chart;
    GString *text = script->text;
    g_string_append_printf(text, "data index %d ", series);
    if (chart->kind == CHART_BARS) {
        const double width = bar_group_width / MAX(chart->series.count, 1.25);
        g_string_append_printf(text,
                               "using ($1 %+.4f):2:(%.4f) with boxes linewidth 0.4 "
                               "fillcolor '%s' fillstyle %s border linecolor 'black'",
                               (series - (chart->series.count - 1) / 2.0) * width, width,
                               colours[series % G_N_ELEMENTS(colours)],
                               fills[series / G_N_ELEMENTS(colours)]);
    } else {
        const bool joined = chart->kind == CHART_LINES;
        g_string_append_printf(
            text, "with %s linecolor '%s' pointtype %d pointsize %s * mark",
            joined ? "linespoints" : "points", colours[series % LINE_COLOUR_COUNT],
            (joined ? marks : open_marks)[series % G_N_ELEMENTS(marks)], joined ? "1" : "1.15");
        if (joined)
            g_string_append_printf(text, " linewidth 1.3 dashtype %d",
                                   1 + series / LINE_COLOUR_COUNT);
    }
    g_autofree char *name = shortened(chart->series.items[series]);
    g_autofree char *title = escape_for_gnuplot(name);
    g_string_append_printf(text, " title %s", title);
}

static void append_plot(const Script *script)
{
    static const char *const guide_style = "linecolor '#555555' linewidth 0.7 dashtype 2 notitle";
    const Chart *chart = script->chart;
    g_string_append(script->text, "\nplot ");
    for (int series = 0; series < chart->series.count; series++) {
        g_string_append(script->text, series ? ", \\\n    " : "");
        append_series(script, series);
    }
    if (chart->guide == GUIDE_FRONT)
        g_string_append_printf(script->text, ", \\\n    data index %d with steps %s",
                               chart->series.count, guide_style);
    else if (chart->guide != GUIDE_NONE)
        g_string_append_printf(script->text, ", \\\n    %s with lines %s",
                               chart->guide == GUIDE_AT_ONE ? "1" : "x", guide_style);
    g_string_append_c(script->text, '\n');
}

char *chart_preamble(const char *name, const char *caption, double width, double height)
{
    g_autofree char *comment = escape_for_terminal(caption);
    return g_strdup_printf(
        "# %s\n# To draw it: gnuplot -e \"format='pdf'\" %s.gp\n"
        "width = %.2f # inches\nheight = %.2f\ndata = '%s.dat'\n\n"
        "if (!exists('format')) format = 'svg'\nset encoding utf8\n"
        "if (format eq 'pdf') {\n"
        "    set terminal pdfcairo size width, height font 'Helvetica,8' fontscale 0.75 "
        "noenhanced\n"
        "    mark = 0.52\n"
        "}\nif (format eq 'png') {\n"
        "    set terminal pngcairo size 300 * width, 300 * height font 'Helvetica,8' noenhanced "
        "\\\n"
        "        fontscale 3.125 linewidth 4\n"
        "    mark = 2.2\n"
        "}\nif (format eq 'svg') {\n"
        "    set terminal svg size 144 * width, 156 * height font 'Helvetica,16' noenhanced \\\n"
        "        linewidth 1.6 background 'white'\n"
        "    mark = 0.75\n"
        "}\nset output '%s.' . format\n\n",
        comment, name, width, height, name, name);
}

char *chart_script(const Chart *chart, const char *name, const char *caption)
{
    const Script script = {chart, g_string_new(NULL), choose_width(chart),
                           categories_are_numbers(chart)};
    double height = plot_height + append_key(&script);
    height += append_axes(&script);
    append_plot(&script);
    g_autofree char *start = chart_preamble(name, caption, script.width, height);
    g_string_prepend(script.text, start);
    return g_string_free(script.text, FALSE);
}
