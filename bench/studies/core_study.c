#include "bench/studies/core_study.h"

#include "bench/common/paths.h"
#include "bench/experiment/experiment_file.h"
#include "bench/explore/exploration.h"
#include "bench/explore/findings.h"
#include "isa/machine/machine_file.h"
#include "support/file.h"
#include "support/ini_file.h"

#include <string.h>

enum { MACHINES_PER_SET = 48, BATCH = 4, AREA_BUDGET = 300 };

static const char *const sets[] = {"dsp", "programs", "thesis"};

static SweepEnd search(const char *set, const SweepOptions *options, Error *error)
{
    g_autofree char *path = file_installed_path("share/slotwise/experiments/cores-search.ini");
    g_auto(Catalogue) catalogue = {0};
    g_auto(Experiment) experiment = experiment_new();
    if (!catalogue_read(&catalogue, error) ||
        !experiment_file_read(path, &catalogue, &experiment, error) ||
        !experiment_add_benchmark(&experiment, &catalogue, set, (Origin){{0}, "/"}, error))
        return SWEEP_REFUSED;
    experiment.title = g_strconcat("Cores for the set ", set, NULL);
    ExploreOptions explore = explore_options_default();
    explore.runs = MACHINES_PER_SET;
    explore.goals.batch = BATCH;
    explore.goals.limits[GOAL_AREA] = AREA_BUDGET;
    return exploration_run(&experiment, &explore, options, error);
}

// The front ends with its fastest machine. That is saved as for-SET.ini.
static bool add_fastest(const char *set, const char *folder, Experiment *experiment, Error *error)
{
    g_autofree char *front_path = g_build_filename(folder, set, FRONT_FILE, NULL);
    g_autofree char *front = file_read_text(front_path, INI_MAX_FILE_SIZE, error);
    if (!front)
        return false;
    const char *row = strrchr(g_strchomp(front), '\n') + 1;
    g_autofree char *path = g_strdup_printf("%s/%s/" TRIED_FOLDER "/%.*s.ini", folder, set,
                                            (int)strcspn(row, ","), row);
    Machine machine;
    if (!machine_load(path, NULL, &machine, error))
        return false;
    g_snprintf(machine.name, sizeof machine.name, "for-%s", set);
    g_autofree char *text = machine_to_text(&machine);
    g_autofree char *name = g_strconcat(machine.name, ".ini", NULL);
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    return folder_write_text(folder, name, text, error) &&
           experiment_add_values(experiment, AXIS_MACHINE, NULL, name, (Origin){{0}, absolute},
                                 error);
}

SweepEnd core_study_choose(Experiment *experiment, const SweepOptions *options, Error *error)
{
    SweepEnd worst = SWEEP_SUCCEEDED;
    for (size_t i = 0; i < G_N_ELEMENTS(sets) && worst < SWEEP_INTERRUPTED; i++) {
        g_autofree char *folder = g_build_filename(options->folder, sets[i], NULL);
        SweepOptions own = *options;
        own.folder = folder;
        const SweepEnd end = search(sets[i], &own, error);
        worst = MAX(worst, end);
        if (worst < SWEEP_INTERRUPTED && !add_fastest(sets[i], options->folder, experiment, error))
            return SWEEP_REFUSED;
    }
    return worst;
}

bool core_study_append(GString *page, const char *folder, Error *error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        g_autofree char *path =
            g_build_filename(folder, sets[i], PLOTS_FOLDER, FRONT_VIEW ".md", NULL);
        g_autofree char *table = file_read_text(path, INI_MAX_FILE_SIZE, error);
        if (!table)
            return false;
        g_string_append_printf(
            page, "\n%s\n![front](" CORE_STUDY "/%s/" PLOTS_FOLDER "/" FRONT_VIEW ".svg)\n", table,
            sets[i]);
    }
    return true;
}
