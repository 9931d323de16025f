#include "bench/mesh/mesh_plots.h"

#include "bench/common/paths.h"
#include "bench/render/escape.h"
#include "support/file.h"
#include "support/text.h"

#include <jansson.h>

enum { MAX_STATS_BYTES = 1 << 28, MAX_SIDE = 16, MOST_LABELLED_NODES = 17, MOST_LABELLED_SIDE = 8 };

typedef struct Band {
    const char *key;
    const char *colour;
} Band;

// What is left of a row is idle.
static const Band bands[] = {
    {"compute", "#0072B2"}, {"transfer", "#E69F00"}, {"barrier", "#CC79A7"}, {"off", "#555555"}};

typedef struct Picture {
    GString *data;
    GString *script;
    double width; // in inches
    double height;
} Picture;

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static double core_count(const json_t *node)
{
    return MAX(1, json_array_size(json_object_get(node, "cores")));
}

static double share_of_band(const json_t *details, size_t node, size_t band, size_t step,
                            double cycles)
{
    const json_t *lines =
        json_array_get(json_object_get(json_object_get(details, "timeline"), "nodes"), node);
    const double count =
        json_number_value(json_array_get(json_object_get(lines, bands[band].key), step));
    const bool is_of_node = band == G_N_ELEMENTS(bands) - 1;
    return count / cycles /
           (is_of_node ? 1 : core_count(json_array_get(json_object_get(details, "nodes"), node)));
}

static void add_band(GString *data, const json_t *details, size_t band)
{
    static const double row_height = 0.86;
    const json_t *timeline = json_object_get(details, "timeline");
    const json_t *rows = json_object_get(timeline, "nodes");
    const double step_cycles = number_at(timeline, "step"), total = number_at(details, "cycles");
    g_string_append_printf(data, "# %s: first and last cycle, bottom and top\n0 0 0 0\n",
                           bands[band].key);
    for (size_t node = 0; node < json_array_size(rows); node++) {
        const size_t steps =
            json_array_size(json_object_get(json_array_get(rows, node), bands[band].key));
        for (size_t step = 0; step < steps; step++) {
            const double begin = step * step_cycles, end = MIN(begin + step_cycles, total);
            double below = 0;
            for (size_t earlier = 0; earlier < band; earlier++)
                below += share_of_band(details, node, earlier, step, end - begin);
            const double share = share_of_band(details, node, band, step, end - begin);
            const double bottom = node + row_height * (0.5 - below);
            if (share > 0.005)
                g_string_append_printf(data, "%.0f %.0f %.3f %.3f\n", begin, end, bottom,
                                       bottom - row_height * share);
        }
    }
    g_string_append(data, "\n\n");
}

static void make_timeline(Picture *picture, const json_t *details)
{
    const size_t nodes = json_array_size(json_object_get(details, "nodes"));
    picture->width = 7;
    picture->height = MIN(1 + 0.24 * nodes, 9);
    g_string_append_printf(picture->script,
                           "set border 3 linewidth 0.7\nset tics nomirror out scale 0.5\n"
                           "set key outside bottom center horizontal samplen 1\n"
                           "set xlabel 'Cycle'\nset format x '%%.0f'\nset ylabel "
                           "'Share of the cores of each node'\n"
                           "set xrange [0:%.0f]\nset yrange [%zu.5:-0.5]\nset ytics 0, %d\n"
                           "set ytics add ('master' 0)\nset style fill solid 1 noborder\nplot",
                           MAX(number_at(details, "cycles"), 1), nodes - 1,
                           nodes > MOST_LABELLED_NODES ? 8 : 1);
    for (size_t band = 0; band < G_N_ELEMENTS(bands); band++) {
        add_band(picture->data, details, band);
        g_string_append_printf(picture->script,
                               " data index %zu using 1:3:1:2:3:4 with boxxyerror linecolor '%s' "
                               "title '%s'%s\n",
                               band, bands[band].colour, bands[band].key,
                               band + 1 < G_N_ELEMENTS(bands) ? ", \\" : "");
    }
}

// The two links between neighbours lie side by side, and a node's own are short and slanted.
static void add_link(GString *data, const json_t *link, double cycles)
{
    static const char *const ports[] = {"north",   "south",     "east", "west",
                                        "to_node", "from_node", NULL};
    static const double arrows[][4] = {{0.05, -0.1, 0, -0.8},    {-0.05, 0.1, 0, 0.8},
                                       {0.1, 0.05, 0.8, 0},      {-0.1, -0.05, -0.8, 0},
                                       {0.05, 0.12, 0.17, 0.17}, {0.29, 0.22, -0.17, -0.17}};
    const char *name = json_string_value(json_object_get(link, "port"));
    const int port = name ? text_find(name, ports) : -1;
    if (port >= 0)
        g_string_append_printf(data, "%.2f %.2f %.2f %.2f %.2f\n",
                               number_at(link, "x") + arrows[port][0],
                               number_at(link, "y") + arrows[port][1], arrows[port][2],
                               arrows[port][3], 100 * number_at(link, "flits") / cycles);
}

static void make_heat_map(Picture *picture, const json_t *details)
{
    const json_t *nodes = json_object_get(details, "nodes"),
                 *links = json_object_get(details, "links");
    const double cycles = MAX(number_at(details, "cycles"), 1);
    const double width = number_at(details, "width"), height = number_at(details, "height");
    g_string_append(picture->data, "# nodes: x, y, percentage of core-cycles that compute, name\n");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        g_autofree char *name = i > 0 ? g_strdup_printf("%zu", i) : g_strdup("M");
        g_string_append_printf(picture->data, "%.2f %.2f %.2f %s\n", number_at(node, "x") + 0.47,
                               number_at(node, "y") + 0.47,
                               100 * number_at(node, "compute") / cycles / core_count(node), name);
    }
    g_string_append(picture->data, "\n\n# links: x, y, dx, dy, percentage of cycles with a flit\n");
    for (size_t i = 0; i < json_array_size(links); i++)
        add_link(picture->data, json_array_get(links, i), cycles);

    const double side = MAX(width, height), cell = MIN(1.1, 6 / side);
    picture->width = MAX(4.6, 1.3 + cell * width);
    picture->height = 0.7 + cell * height;
    g_string_append_printf(
        picture->script,
        "unset border\nunset xtics\nunset ytics\nunset key\nset size ratio -1\n"
        "set xrange [-0.2:%.2f]\nset yrange [%.2f:-0.2]\nset cbrange [0:100]\n"
        "set palette defined (0 '#dddddd', 10 '#F0E442', 50 '#E69F00', 100 '#B02000')\n"
        "set cblabel '%% of cycles: a link carries a flit, a core computes'\n"
        "set style fill solid 1 noborder\n"
        "plot data index 0 using 1:2:(0.22):(0.22):3 with boxxyerror linecolor palette, \\\n"
        "    data index 1 using 1:2:3:4:5 with vectors head filled size first 0.06, 30 fixed "
        "linewidth %.1f linecolor palette%s\n",
        width - 0.2, height - 0.2, 2.4 * cell,
        side > MOST_LABELLED_SIDE ? "" : ", \\\n    data index 0 using 1:2:4 with labels");
}

static bool draw(void (*make)(Picture *, const json_t *), const json_t *figures, const char *name,
                 const char *folder, ImageFormat format, Error *error)
{
    g_autoptr(GString) data = g_string_new(NULL);
    g_autoptr(GString) commands = g_string_new(NULL);
    Picture picture = {.data = data, .script = commands};
    make(&picture, json_object_get(figures, "manycore"));
    const char *bench = json_string_value(json_object_get(figures, "bench"));
    const char *machine = json_string_value(json_object_get(figures, "machine"));
    g_autofree char *subject = bench ? path_stem(bench) : g_strdup("a program");
    g_autofree char *caption =
        g_strdup_printf("%s on %s", subject, machine ? machine : "a manycore");
    g_autofree char *title = escape_for_gnuplot(caption);
    g_autofree char *preamble = chart_preamble(name, caption, picture.width, picture.height);
    g_autofree char *script = g_strconcat(preamble, "set title ", title, "\n", commands->str, NULL);
    return chart_write_files(name, data->str, script, folder, error) &&
           chart_draw(name, folder, format, error);
}

bool mesh_plots_write(const char *stats_path, const char *folder, const char *prefix,
                      ImageFormat format, Error *error)
{
    g_autofree char *text = file_read_text(stats_path, MAX_STATS_BYTES, error);
    if (!text)
        return false;
    json_error_t cause;
    json_auto_t *figures = json_loads(text, 0, &cause);
    if (!figures)
        return error_at(error, EXIT_BAD_INPUT, (Location){stats_path, MAX(cause.line, 0)},
                        "this is not what --stats writes: %s", cause.text);
    const json_t *details = json_object_get(figures, "manycore");
    const double width = number_at(details, "width"), height = number_at(details, "height");
    if (json_array_size(json_object_get(details, "nodes")) == 0 || MIN(width, height) < 1 ||
        MAX(width, height) > MAX_SIDE)
        return error_at(error, EXIT_BAD_INPUT, (Location){stats_path, 0},
                        "these are not the figures of a manycore; run with --machine metal or "
                        "arachnoc, and --stats");
    g_autofree char *timeline = g_strconcat(prefix, "timeline", NULL);
    g_autofree char *mesh = g_strconcat(prefix, "mesh", NULL);
    if (!folder_create(folder, error) || !draw(make_heat_map, figures, mesh, folder, format, error))
        return false;
    if (json_object_get(details, "timeline"))
        return draw(make_timeline, figures, timeline, folder, format, error);
    fprintf(stderr, "%s: note: the figures of several processes have no timeline\n", stats_path);
    return true;
}
