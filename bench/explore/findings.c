#include "bench/explore/findings.h"

#include "bench/common/axis_titles.h"
#include "bench/common/figure_names.h"
#include "bench/common/paths.h"
#include "bench/views/publish.h"
#include "isa/machine/machine_file.h"
#include "support/warnings.h"

#include <math.h>
#include <stdio.h>

const char *const goal_names[GOAL_COUNT + 1] = {"cycles", "area", "energy_nj", NULL};

char *findings_machine_text(const MachineSpace *space, const Search *search, int index,
                            Error *error)
{
    Machine machine;
    if (!machine_space_build(space, &search->tried.items[index].choice, &machine, error))
        return NULL;
    g_snprintf(machine.name, sizeof machine.name, DESIGN_NAME, index + 1);
    return machine_to_text(&machine);
}

static bool has_column(const Dimension *dimension)
{
    return dimension->kind != DIMENSION_BASE || dimension->values.count > 1;
}

static Table tabulate(const Findings *findings, const IntArray *designs)
{
    static const char *const titles[GOAL_COUNT] = {"Cycles", "Area", "Energy"};
    const MachineSpace *space = findings->space;
    Table table = {0};
    table_add_column(&table, "machine", "Machine");
    for (Goal goal = 0; goal < GOAL_COUNT; goal++)
        table_add_column(&table, goal_names[goal], titles[goal]);
    for (int i = 0; i < space->dimensions.count; i++) {
        g_autofree char *column = g_strconcat("set.", space->dimensions.items[i].name, NULL);
        g_autofree char *title = title_capitalized(axis_title(column));
        if (has_column(&space->dimensions.items[i]))
            table_add_column(&table, space->dimensions.items[i].name, title);
    }
    for (int row = 0; row < designs->count; row++) {
        const Design *design = &findings->search->tried.items[designs->items[row]];
        g_autofree char *name = g_strdup_printf(DESIGN_NAME, designs->items[row] + 1);
        table_add_text(&table, name);
        for (Goal goal = 0; goal < GOAL_COUNT; goal++)
            table_add_number(&table, design->figures[goal], figure_style(goal_names[goal]));
        for (int i = 0; i < space->dimensions.count; i++)
            if (has_column(&space->dimensions.items[i]))
                table_add_text(&table,
                               space->dimensions.items[i].labels.items[design->choice.of[i]]);
    }
    return table;
}

static bool write_csv(const Findings *findings, const IntArray *designs, const char *folder,
                      const char *name, Error *error)
{
    g_auto(Table) table = tabulate(findings, designs);
    g_autofree char *text = table_format(&table, name, "", TABLE_CSV);
    return folder_write_text(folder, name, text, error);
}

// A file that the user has edited stays as it is, on the front or not.
static bool update_machine_file(const Findings *findings, int index, bool is_on_front,
                                const char *folder, Error *error)
{
    g_autofree char *name = g_strdup_printf(DESIGN_NAME ".ini", index + 1);
    g_autofree char *path = g_build_filename(folder, FRONT_FOLDER, name, NULL);
    g_autofree char *tried_path = g_build_filename(folder, TRIED_FOLDER, name, NULL);
    g_autofree char *present = NULL, *tried = NULL;
    if (!g_file_get_contents(path, &present, NULL, NULL)) {
        g_autofree char *text =
            is_on_front ? findings_machine_text(findings->space, findings->search, index, error)
                        : NULL;
        g_autofree char *front = g_path_get_dirname(path);
        return !is_on_front ||
               (text && folder_create(front, error) && folder_write_text(front, name, text, error));
    }
    if (!g_file_get_contents(tried_path, &tried, NULL, NULL) || !g_str_equal(present, tried))
        warning_at((Location){path, 0}, "it was edited, and is kept; the machine that ran is %s",
                   tried_path);
    else if (!is_on_front)
        path_remove(path);
    return true;
}

// An earlier search with more runs may have left files beyond those of this one.
static bool write_machine_files(const Findings *findings, const IntArray *front, const char *folder,
                                Error *error)
{
    for (int index = 0; index < MAX_AXIS_VALUES; index++)
        if (!update_machine_file(findings, index, facets_include(front, index), folder, error))
            return false;
    return true;
}

static char *describe(const Findings *findings)
{
    const Search *search = findings->search;
    const SearchGoals *goals = &search->goals;
    const int subjects = findings->experiment->subjects.count;
    const char *title = findings->experiment->title;
    GString *text = g_string_new(NULL);
    if (title)
        g_string_printf(text, "%s. ", title);
    g_string_append_printf(text, "The Pareto front of the %d machines that were tried, ",
                           search->tried.count);
    if (subjects == 1)
        g_string_append_printf(text, "for %s.", findings->experiment->subjects.items[0].name);
    else
        g_string_append_printf(text, "by the %sgeometric mean of %d benchmarks.",
                               findings->is_weighted ? "weighted " : "", subjects);
    g_string_append(text, " Area, in thousands of gates, and energy, in nJ, are estimates.");
    for (Goal goal = 0; goal < GOAL_COUNT; goal++)
        if (isfinite(goals->limits[goal]))
            g_string_append_printf(text, " The %s is at most %g.",
                                   goal == GOAL_AREA ? "area" : "energy", goals->limits[goal]);
    return g_string_free(text, FALSE);
}

static Point point_of(const Search *search, int index, int series)
{
    const double *figures = search->tried.items[index].figures;
    return (Point){series, figures[search->goals.x], figures[search->goals.y]};
}

static Chart draw(const Search *search, const IntArray *front)
{
    Chart chart = {.kind = CHART_POINTS,
                   .guide = GUIDE_FRONT,
                   .may_be_logarithmic = true,
                   .x_label = figure_title(goal_names[search->goals.x]),
                   .y_label = figure_title(goal_names[search->goals.y])};
    words_add(&chart.series, "Machines tried");
    for (int i = 0; i < search->tried.count; i++)
        if (search_accepts(search, &search->tried.items[i]))
            ARRAY_PUSH(&chart.points, point_of(search, i, 0));
    for (int i = 0; i < front->count; i++) {
        ARRAY_PUSH(&chart.front, point_of(search, front->items[i], 0));
        words_addf(&chart.front_labels, DESIGN_NAME, front->items[i] + 1);
    }
    return chart;
}

bool findings_write(const Findings *findings, const char *folder, Error *error)
{
    static const Formats formats = {.tables = {[TABLE_MARKDOWN] = true, [TABLE_LATEX] = true},
                                    .images = {true, true, true}};
    g_auto(IntArray) front = search_front(findings->search);
    g_auto(IntArray) all = {0};
    for (int i = 0; i < findings->search->tried.count; i++)
        ARRAY_PUSH(&all, i);
    if (!write_csv(findings, &all, folder, TRIED_FILE, error) ||
        !write_csv(findings, &front, folder, FRONT_FILE, error) ||
        !write_machine_files(findings, &front, folder, error))
        return false;
    if (front.count == 0)
        return error_at(
            error, EXIT_FAILED, (Location){folder, 0},
            "none of the %d machines ran every benchmark%s; see " TRIED_FILE, all.count,
            isfinite(findings->search->goals.limits[GOAL_ENERGY]) ? " within --max-energy" : "");
    g_auto(Views) views = {0};
    ARRAY_PUSH(&views, (View){.name = g_strdup(FRONT_VIEW),
                              .caption = describe(findings),
                              .table = tabulate(findings, &front),
                              .chart = draw(findings->search, &front)});
    view_print(&views.items[0], TABLE_TEXT);
    fflush(stdout);
    g_autofree char *plots = g_build_filename(folder, PLOTS_FOLDER, NULL);
    if (!views_write(&views, &formats, plots, error))
        return false;
    fprintf(stderr,
            "\nIn %s are " FRONT_FILE ", its machines in " FRONT_FOLDER
            "/, and the figure " PLOTS_FOLDER "/" FRONT_VIEW ".pdf.\n",
            folder);
    return true;
}
