// `slotwise plot`: the usual tables and figures of a sweep, or one that the user describes.
#include "bench/cli/commands.h"

#include "bench/views/publish.h"
#include "support/warnings.h"

#define ALL_FORMATS "text,markdown,csv,latex,svg,png,pdf"

static const Option view_options[VIEW_KEY_COUNT] = {
    [VIEW_X] = {.name = "--x",
                .value = "AXES",
                .help = "what goes along x, or down a table (default: bench); with --kind pareto, "
                        "a figure (default: code_size) or the axes that tell points apart"},
    [VIEW_Y] = {.name = "--y",
                .value = "FIGURE",
                .help = "speedup (default), or any figure of --stats, such as cycles, energy_nj, "
                        "cache_misses or unit_ops.mul"},
    [VIEW_SERIES] = {.name = "--series",
                     .value = "AXES",
                     .help = "what tells the bars, lines or columns apart"},
    [VIEW_BASELINE] = {.name = "--baseline",
                       .value = "AXIS=VALUE",
                       .help = "what speedups are over, such as wg=1 (default: best-scalar)"},
    [VIEW_KIND] = {.name = "--kind",
                   .value = "KIND",
                   .help = "bars, lines, table, slots, ii, loops or pareto (default: lines if x is "
                           "a number, else bars)"},
    [VIEW_TITLE] = {.name = "--title", .value = "TEXT", .help = "the start of the caption"},
    [VIEW_X_TITLE] = {.name = "--x-title", .value = "TEXT", .help = "the words under the x axis"},
    [VIEW_Y_TITLE] = {.name = "--y-title", .value = "TEXT", .help = "the words beside the y axis"},
};
static const Option format_option = {.name = "--format",
                                     .value = "LIST",
                                     .help =
                                         "of text, markdown, csv, latex, svg, png and pdf "
                                         "(default: all); the first table format is also printed"};
static const Option name_option = {
    .name = "--name", .value = "NAME", .help = "the name of the files, without their extensions"};
static const Option folder_option = {.name = "--out",
                                     .alias = "-o",
                                     .value = "DIR",
                                     .help = "the folder for the files (default: DIR/" PLOTS_FOLDER
                                             ")"};

static bool asks_for_one_view(const ViewRequest *request)
{
    return request->values[VIEW_X] || request->values[VIEW_Y] || request->values[VIEW_SERIES] ||
           request->values[VIEW_KIND] || request->values[VIEW_TITLE] ||
           request->values[VIEW_X_TITLE] || request->values[VIEW_Y_TITLE] || request->name;
}

// Such as "cycles-wg-machine".
static char *make_up_name(const ViewRequest *request)
{
    static const ViewKey keys[] = {VIEW_KIND, VIEW_Y, VIEW_X, VIEW_SERIES};
    GString *name = g_string_new("plot");
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (request->values[keys[i]])
            g_string_append_printf(name, "-%.24s", request->values[keys[i]]);
    return g_strcanon(g_string_free(name, FALSE), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.",
                      '-');
}

static bool make_views(const Results *results, ViewRequest *request, Views *views, Error *error)
{
    if (asks_for_one_view(request)) {
        if (!request->name)
            request->name = make_up_name(request);
        return view_name_check(request->name, (Location){name_option.name, 0}, error) &&
               views_add(views, results, request, error);
    }
    const bool is_narrowed = request->values[VIEW_WHERE] || request->values[VIEW_BASELINE];
    if (!views_add_usual(views, results, request, error) ||
        (!is_narrowed && !views_add_requested(views, results, &results->definition, error)))
        return false;
    return views->count > 0 ||
           error_at(error, EXIT_FAILED, (Location){results->runs.sheet.path, 0},
                    "no run%s has figures to show", is_narrowed ? " so chosen" : "");
}

static void print_tables(const Views *views, const Formats *formats)
{
    TableFormat format = 0;
    while (format < TABLE_FORMAT_COUNT && !formats->tables[format])
        format++;
    for (int i = 0, printed = 0; format < TABLE_FORMAT_COUNT && i < views->count; i++) {
        const View *view = &views->items[i];
        if (view->is_quiet || view->table.header.count == 0)
            continue;
        if (printed++)
            putchar('\n');
        view_print(view, format);
    }
    fflush(stdout);
}

static bool has_images(const Formats *formats)
{
    return formats->images[IMAGE_SVG] || formats->images[IMAGE_PNG] || formats->images[IMAGE_PDF];
}

static bool has_table_files(const Formats *formats)
{
    return formats->tables[TABLE_MARKDOWN] || formats->tables[TABLE_CSV] ||
           formats->tables[TABLE_LATEX];
}

static void say_what_was_written(const Views *views, const Formats *formats, const char *folder)
{
    const bool draws = has_images(formats), has_files = has_table_files(formats);
    if (views->count > 1 && (draws || has_files)) {
        fprintf(stderr, "\nTables and figures are in %s.\n", folder);
    } else if (has_files || (draws && views->items[0].chart.kind != CHART_NONE)) {
        fprintf(stderr, "Wrote %s/%s.*\n", folder, views->items[0].name);
    }
    if (views->count == 1 && draws && views->items[0].chart.kind == CHART_NONE)
        fprintf(stderr,
                "note: this view is a table only; a figure takes up to %d series and %d groups of "
                "bars\n",
                MAX_CHART_SERIES, MAX_CHART_CATEGORIES);
}

// Some views have no table, and the text format makes no file.
static bool check_formats(const CommandLine *line, const Views *views, const Formats *formats,
                          Error *error)
{
    if (command_line_has(line, &folder_option) && !has_images(formats) && !has_table_files(formats))
        warning_at((Location){folder_option.name, 0},
                   "it has no effect: the format text makes no file");
    return views->count > 1 || views->items[0].table.header.count > 0 || has_images(formats) ||
           error_at(error, EXIT_BAD_INPUT, (Location){format_option.name, 0},
                    "this view is a figure only; ask for svg, png or pdf");
}

static int run_plot(const CommandLine *line)
{
    g_auto(ViewRequest) request = {.name = g_strdup(command_line_value(line, &name_option, NULL))};
    for (ViewKey key = 0; key < VIEW_KEY_COUNT; key++)
        request.values[key] =
            option_joined(line, key == VIEW_WHERE ? &where_option : &view_options[key]);
    g_autofree char *format_list = option_joined(line, &format_option);

    Error error;
    Formats formats;
    g_auto(Results) results = {0};
    g_auto(Views) views = {0};
    if (!formats_parse(format_list ? format_list : ALL_FORMATS, (Location){format_option.name, 0},
                       &formats, &error) ||
        !results_read(line->operands.items[0], RESULTS_WHOLE, &results, &error) ||
        !make_views(&results, &request, &views, &error) ||
        !check_formats(line, &views, &formats, &error))
        return error_report(&error);
    print_tables(&views, &formats);
    results_mention_warnings(&results);
    g_autofree char *usual_folder = g_build_filename(results.folder, PLOTS_FOLDER, NULL);
    const char *folder = command_line_value(line, &folder_option, usual_folder);
    if (!views_write(&views, &formats, folder, &error))
        return error_report(&error);
    say_what_was_written(&views, &formats, folder);
    return EXIT_OK;
}

const Command plot_command = {
    .name = "plot",
    .usage = "DIR [OPTIONS]",
    .summary = "make tables and figures from a sweep",
    .description =
        "Makes the tables and figures that suit a sweep, or with --x, --y, --series or --kind, the "
        "one described. An axis is bench, machine, wg, method, sched, or a key, heuristic or "
        "parameter that "
        "was swept. Benchmarks that are not shown are averaged, and of the group sizes, methods "
        "and "
        "schedulers that are not shown the fastest is taken; the caption says so. Each figure's "
        "gnuplot script and data stay beside it, and a script that you edit is kept.",
    .options = (const Option *const[]){&view_options[VIEW_X], &view_options[VIEW_Y],
                                       &view_options[VIEW_SERIES], &where_option,
                                       &view_options[VIEW_BASELINE], &view_options[VIEW_KIND],
                                       &view_options[VIEW_TITLE], &view_options[VIEW_X_TITLE],
                                       &view_options[VIEW_Y_TITLE], &format_option, &name_option,
                                       &folder_option, NULL},
    .examples =
        "slotwise plot sizes\n"
        "slotwise plot sizes --x wg --series bench --where machine=urisc-simd --baseline wg=1\n"
        "slotwise plot wide --x lanes --y cycles --format pdf,latex --name lanes\n"
        "slotwise plot sizes --kind pareto --where bench=life\n"
        "slotwise plot wide --kind pareto --x area --y speedup\n",
    .min_operands = 1,
    .max_operands = 1,
    .run = run_plot,
};
