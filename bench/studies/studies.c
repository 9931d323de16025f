#include "bench/studies/studies.h"

#include "bench/common/paths.h"
#include "bench/experiment/experiment_file.h"
#include "bench/studies/core_study.h"
#include "bench/studies/manycore_pictures.h"
#include "bench/studies/published.h"
#include "bench/views/publish.h"
#include "support/file.h"

const char *const study_names[] = {"best",           "irregular",
                                   "programs",       "thesis",
                                   "methods",        "schedulers",
                                   "repairs",        "switches",
                                   "mechanisms",     "lanes",
                                   "slots",          "clusters",
                                   "assignment",     CORE_STUDY,
                                   "divergence",     "stride",
                                   "tiles",          "mapping",
                                   "collectives",    "dsp",
                                   "manycore",       "manycore-dijkstra",
                                   "manycore-nodes", "manycore-levels",
                                   "manycore-cores", NULL};

static bool read_views(const char *folder, Results *results, Views *views, Error *error)
{
    return results_read(folder, RESULTS_WHOLE, results, error) &&
           views_add_requested(views, results, &results->definition, error);
}

static bool write_figures(const char *folder, Error *error)
{
    g_auto(Results) results = {0};
    g_auto(Views) views = {0};
    g_autofree char *plots = g_build_filename(folder, PLOTS_FOLDER, NULL);
    return read_views(folder, &results, &views, error) &&
           views_write(&views, &(Formats){.images = {[IMAGE_SVG] = true}}, plots, error);
}

SweepEnd study_run(const char *name, const SweepOptions *options, Error *error)
{
    g_autofree char *relative = g_strdup_printf("share/slotwise/experiments/%s.ini", name);
    g_autofree char *path = file_installed_path(relative);
    g_auto(Catalogue) catalogue = {0};
    g_auto(Experiment) experiment = experiment_new();
    if (!catalogue_read(&catalogue, error) ||
        !experiment_file_read(path, &catalogue, &experiment, error))
        return SWEEP_REFUSED;

    g_autofree char *folder = g_build_filename(options->folder, name, NULL);
    SweepOptions own = *options;
    own.folder = folder;
    own.overwrite = true;
    const SweepEnd searches = g_str_equal(name, CORE_STUDY)
                                  ? core_study_choose(&experiment, &own, error)
                                  : SWEEP_SUCCEEDED;
    if (searches >= SWEEP_INTERRUPTED)
        return searches;
    const SweepEnd end =
        experiment_finish(&experiment, error) ? sweep_run(&experiment, &own, error) : SWEEP_REFUSED;
    if (end >= SWEEP_INTERRUPTED)
        return end;
    const bool ok =
        write_figures(folder, error) && (!g_str_equal(name, PICTURED_STUDY) ||
                                         manycore_pictures_write(options->slotwise, folder, error));
    return ok ? MAX(end, searches) : SWEEP_REFUSED;
}

static void append_views(GString *page, const char *study, const Views *views)
{
    for (const View *view = views->items; view < views->items + views->count; view++) {
        g_autofree char *text =
            view->table.header.count
                ? table_format(&view->table, view->name, view->caption, TABLE_MARKDOWN)
                : g_strconcat(view->caption, "\n", NULL);
        g_string_append_printf(page, "\n%s", text);
        if (view->chart.kind != CHART_NONE)
            g_string_append_printf(page, "\n![%s](%s/" PLOTS_FOLDER "/%s.svg)\n", view->name, study,
                                   view->name);
    }
}

static void append_failures(GString *page, const Dataset *runs)
{
    int failures = 0;
    for (int row = 0; row < dataset_row_count(runs); row++)
        failures += check_is_failure(dataset_check(runs, row));
    if (failures > 0)
        g_string_append_printf(page, " %d of them failed, and have no figures.", failures);
}

static bool has_study(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, RESULTS_FILE, NULL);
    return path_is_file(path);
}

static bool append_study(GString *page, const char *folder, const char *name, Error *error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *best_path = g_build_filename(folder, "best", NULL);
    g_auto(Results) results = {0};
    g_auto(Results) best = {0};
    g_auto(Views) views = {0};
    if (!read_views(path, &results, &views, error))
        return false;
    if (g_str_equal(name, "thesis") && has_study(folder, "best") &&
        !(results_read(best_path, RESULTS_RUNS_ONLY, &best, error) &&
          published_add_views(&views, &results, &best, error)))
        return false;
    g_string_append_printf(page,
                           "\n## %s\n\n[%d runs](%s/" RESULTS_FILE
                           "), from [this definition](%s/" REPEAT_FILE ").",
                           results.definition.title ? results.definition.title : name,
                           dataset_row_count(&results.runs), name, name);
    append_failures(page, &results.runs);
    g_string_append_c(page, '\n');
    if (g_str_equal(name, CORE_STUDY) && !core_study_append(page, path, error))
        return false;
    append_views(page, name, &views);
    if (g_str_equal(name, PICTURED_STUDY))
        manycore_pictures_append(page);
    return true;
}

bool studies_write_page(const char *folder, Error *error)
{
    g_autoptr(GString) page =
        g_string_new("# Results\n\n`slotwise results` writes this folder. Every figure is counted "
                     "by the simulator, and is the "
                     "same on any\nhost; every run is checked against a reference. "
                     "[The manual](../docs/benchmarks.md) describes the benchmarks\nand baselines, "
                     "and discusses these figures.\n");
    for (const char *const *name = study_names; *name; name++)
        if (has_study(folder, *name) && !append_study(page, folder, *name, error))
            return false;
    return folder_write_text(folder, "README.md", page->str, error);
}
