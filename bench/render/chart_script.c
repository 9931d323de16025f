// Writes a chart for gnuplot. It is drawn at its printed size, one column of a paper or two, so
// that its 8-point text stays 8 points. The colours are Okabe and Ito's, which colour-blind readers
// can tell apart, ordered so that neighbours differ in lightness too; lines also differ in their
// marks.
#include "bench/render/chart.h"

#include "bench/render/escape.h"
#include "bench/render/point_labels.h"
#include "bench/render/value_axis.h"

#include <math.h>

// In inches.
static const double column_width = 3.4, page_width = 7.0, plot_height = 2.0, axis_margin = 0.6;
static const double character_width = 0.058, line_height = 0.135, narrowest_bar = 0.05;
static const double key_sample_width = 0.38, mark_size = 0.05, widest_character = 0.07;
static const double front_height = 2.5, front_margin = 0.8, below_plot = 0.6;

static const double bar_group_width = 0.8; // of the distance between categories
static const double logarithmic_ratio = 20, front_logarithmic_ratio = 6;
enum { MAX_LABEL_LENGTH = 48, Y_TITLE_LINE_LENGTH = 28 };

static const char *const colours[] = {"#0072B2", "#E69F00", "#009E73", "#CC79A7",
                                      "#000000", "#56B4E9", "#D55E00", "#F0E442"};
enum { LINE_COLOUR_COUNT = G_N_ELEMENTS(colours) - 1 }; // yellow is too faint for a line
static const int marks[] = {7, 5, 9, 13, 11, 6, 4, 8};
static const int open_marks[] = {6, 4, 8, 12, 2, 1, 10, 3};
static const char *const fills[] = {"solid 1", "pattern 4", "pattern 1"};

#define FRONT_TITLE "Pareto front"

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
    // Long labels often differ only at their ends.
    const glong length = g_utf8_strlen(valid, -1), kept = (MAX_LABEL_LENGTH - 3) / 2;
    g_autofree char *start = g_utf8_substring(valid, 0, kept);
    return g_strconcat(start, "...", g_utf8_offset_to_pointer(valid, length - kept), NULL);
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

static void append_front(GString *text, const Chart *chart)
{
    g_string_append(text, "# Pareto front\n");
    for (int i = 0; i < chart->front.count; i++) {
        g_autofree char *label = escape_for_terminal(chart->front_labels.items[i]);
        g_string_append_printf(text, "%.10g %.10g # %s\n", chart->front.items[i].x,
                               chart->front.items[i].y, label);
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
    return chart->series.count > 1 || *chart->series.items[0] || chart->guide == GUIDE_FRONT;
}

// Returns the height that the key takes.
static double append_key(const Script *script)
{
    const Chart *chart = script->chart;
    if (!has_key(chart)) {
        g_string_append(script->text, "unset key\n");
        return 0;
    }
    const bool has_front = chart->guide == GUIDE_FRONT;
    const double entry =
        fmax(longest_label(&chart->series), has_front * character_width * strlen(FRONT_TITLE)) +
        key_sample_width;
    const int columns = MAX((int)((script->width - 0.2) / entry), 1);
    const int rows = (chart->series.count + has_front + columns - 1) / columns;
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
    return chart->categories.count > 2;
}

static ValueAxis category_axis(const Script *script)
{
    const Chart *chart = script->chart;
    const double first = category_position(chart, 0, script->x_is_numeric);
    const double last = category_position(chart, chart->categories.count - 1, script->x_is_numeric);
    if (script->x_is_numeric && first > 0 &&
        (doubles_each_step(chart) || last / first >= 5 * logarithmic_ratio))
        return (ValueAxis){{first / 1.15, last * 1.15}, true, 0};
    const double margin = script->x_is_numeric && last > first ? (last - first) / 25 : 0.6;
    return (ValueAxis){{first - margin, last + margin}, false, 0};
}

static void append_category_range(const Script *script, ValueAxis axis)
{
    g_string_append_printf(script->text, "%sset xrange [%.10g:%.10g]\n",
                           axis.is_logarithmic ? "set logscale x 2\n" : "", axis.range.low,
                           axis.range.high);
}

// A number that would run into the one before it gets no tic. Returns the height that slanted
// names take.
static double append_category_tics(const Script *script, ValueAxis axis)
{
    const Chart *chart = script->chart;
    double free_from = -INFINITY;
    g_string_append(script->text, "set xtics (");
    for (int i = 0; i < chart->categories.count; i++) {
        g_autofree char *name = shortened(chart->categories.items[i]);
        const double position = category_position(chart, i, script->x_is_numeric);
        const double centre = value_axis_share(&axis, position) * (script->width - axis_margin);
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
    g_string_append_printf(script->text,
                           "set xtics rotate by 40 right\nset bmargin %.1f\nset rmargin 1.5\n",
                           height / line_height + (chart->x_label ? 2.8 : 1.4));
    double overhang = 0;
    for (int i = 0; i < chart->categories.count; i++)
        overhang = fmax(overhang, longest_label(&(Words){&chart->categories.items[i], 1, 1}) *
                                          cos(G_PI * 40 / 180) -
                                      value_axis_share(&axis, i) * script->width / 2);
    if (overhang > axis_margin)
        g_string_append_printf(script->text, "set lmargin at screen %.2f\n",
                               fmin(overhang / script->width, 0.5));
    return height;
}

static ValueAxis choose_value_axis(const Chart *chart, Range range)
{
    const bool is_front = chart->guide == GUIDE_FRONT;
    if (chart->may_be_logarithmic && range.low > 0 &&
        range.high / range.low >= (is_front ? front_logarithmic_ratio : logarithmic_ratio)) {
        range.low /= chart->kind == CHART_BARS ? 2 : 1;
        return value_axis_logarithmic(range);
    }
    if (is_front)
        return value_axis_around(range);
    const bool counts = chart->kind == CHART_POINTS;
    return value_axis_from_zero(fmax(range.high, counts || chart->guide == GUIDE_AT_ONE), counts);
}

// Under slanted names, gnuplot would put the title of x on top of them or off the page.
typedef enum TitlePlace { TITLE_OF_X, TITLE_OF_Y, TITLE_AT_FOOT } TitlePlace;

// A title that is longer than its axis is broken at the space nearest its middle. Returns the
// height that a second line takes.
static double append_title(const Script *script, TitlePlace place, const char *label,
                           bool is_logarithmic)
{
    g_autofree char *title =
        g_strconcat(label ? label : "", is_logarithmic ? " (log scale)" : "", NULL);
    const double room =
        place == TITLE_OF_Y ? Y_TITLE_LINE_LENGTH : (script->width - axis_margin) / character_width;
    char *middle = title + strlen(title) / 2, *space = NULL;
    for (char *at = title; *at && (double)strlen(title) > room; at++)
        if (*at == ' ' && (!space || ABS(at - middle) < ABS(space - middle)))
            space = at;
    if (space)
        *space = '\0';
    g_autofree char *first = escape_for_gnuplot(title);
    g_autofree char *second = space ? escape_for_gnuplot(space + 1) : g_strdup("");
    static const char *const commands[] = {"xlabel", "ylabel", "label"};
    g_string_append_printf(script->text, "set %s %s%s%s", commands[place], first,
                           space ? " . \"\\n\" . " : "", second);
    if (place == TITLE_AT_FOOT)
        g_string_append_printf(script->text, " at graph 0.5, screen 0 center offset 0, %s",
                               space ? "1.7" : "0.7");
    g_string_append_c(script->text, '\n');
    return space ? line_height : 0;
}

static Box box_at(const LabelSpace *space, const ValueAxis axes[2], Point point)
{
    return (Box){space->width * value_axis_share(&axes[0], point.x),
                 space->height * value_axis_share(&axes[1], point.y), mark_size, mark_size};
}

static void append_front_labels(const Script *script, const ValueAxis axes[2])
{
    const Chart *chart = script->chart;
    LabelSpace space = {.width = script->width - front_margin, .height = front_height - below_plot};
    for (int i = 0; i < chart->points.count; i++)
        ARRAY_PUSH(&space.marks, box_at(&space, axes, chart->points.items[i]));
    for (int i = 0; i < chart->front.count; i++) {
        g_autofree char *name = shortened(chart->front_labels.items[i]);
        ARRAY_PUSH(&space.labels,
                   (PointLabel){
                       .point = box_at(&space, axes, chart->front.items[i]),
                       .box = {.width = widest_character * ((double)g_utf8_strlen(name, -1) + 0.4),
                               .height = 0.8 * line_height}});
    }
    labels_place(&space);
    for (int i = 0; i < chart->front.count; i++) {
        const PointLabel *place = &space.labels.items[i];
        g_autofree char *name = shortened(chart->front_labels.items[i]);
        g_autofree char *label = escape_for_gnuplot(name);
        if (place->is_placed)
            g_string_append_printf(
                script->text, "set label %s at %.10g, %.10g center offset graph %.3f, %.3f front\n",
                label, chart->front.items[i].x, chart->front.items[i].y,
                (place->box.x - place->point.x) / space.width,
                (place->box.y - place->point.y) / space.height);
    }
    ARRAY_FREE(&space.marks);
    ARRAY_FREE(&space.labels);
}

// Returns the height that slanted labels and long titles take.
static double append_axes(const Script *script)
{
    const Chart *chart = script->chart;
    g_string_append(script->text, "set border 3 linewidth 0.7\nset tics nomirror out scale 0.5\n"
                                  "set grid ytics linetype 1 linecolor '#dddddd' linewidth 0.5\n");
    Range x = range_of(chart, true), y = range_of(chart, false);
    if (chart->guide == GUIDE_DIAGONAL)
        x = y = (Range){fmin(x.low, y.low), fmax(x.high, y.high)};
    const ValueAxis axes[] = {chart->kind == CHART_POINTS ? choose_value_axis(chart, x)
                                                          : category_axis(script),
                              choose_value_axis(chart, y)};
    append_title(script, TITLE_OF_Y, chart->y_label, axes[1].is_logarithmic);
    value_axis_append(&axes[1], 'y', script->text);
    double slanted = 0;
    if (chart->kind == CHART_POINTS) {
        value_axis_append(&axes[0], 'x', script->text);
        append_front_labels(script, axes);
    } else {
        append_category_range(script, axes[0]);
        slanted = append_category_tics(script, axes[0]);
    }
    return slanted + append_title(script, slanted > 0 ? TITLE_AT_FOOT : TITLE_OF_X, chart->x_label,
                                  axes[0].is_logarithmic);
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
        g_string_append_printf(
            script->text,
            ", \\\n    data index %d with steps %s, \\\n    data index %d with points linecolor "
            "'black' pointtype 7 pointsize 0.7 * mark title '" FRONT_TITLE "'",
            chart->series.count, guide_style, chart->series.count);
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
    double height =
        (chart->guide == GUIDE_FRONT ? front_height : plot_height) + append_key(&script);
    height += append_axes(&script);
    append_plot(&script);
    g_autofree char *start = chart_preamble(name, caption, script.width, height);
    g_string_prepend(script.text, start);
    return g_string_free(script.text, FALSE);
}
