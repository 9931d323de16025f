#include "bench/explore/exploration.h"

#include "bench/common/interrupt.h"
#include "bench/common/paths.h"
#include "bench/experiment/experiment_file.h"
#include "bench/explore/findings.h"
#include "isa/machine/machine_file.h"
#include "support/text.h"

#include <math.h>
#include <stdio.h>

typedef struct Exploration {
    Experiment *experiment;
    const ExploreOptions *options;
    char *folder;
    MachineSpace space;
    Search search;
    SweepGrowth growth;
    double *weights; // by subject; they add up to 1
} Exploration;

ExploreOptions explore_options_default(void)
{
    return (ExploreOptions){.goals = {.x = GOAL_AREA,
                                      .y = GOAL_CYCLES,
                                      .limits = {INFINITY, INFINITY, INFINITY},
                                      .seed = 1,
                                      .batch = 6},
                            .runs = 100};
}

static bool read_weight(Exploration *exploration, const Catalogue *catalogue, const char *setting,
                        Error *error)
{
    const Location where = {"--weight", 0};
    const char *equals = strrchr(setting, '=');
    char *end = NULL;
    const double weight = equals ? g_ascii_strtod(equals + 1, &end) : NAN;
    if (!(weight > 0 && weight < 1e12) || *end)
        return error_at(error, EXIT_BAD_INPUT, where,
                        "'%s' must be a benchmark and a number above 0, as in fft=2.5", setting);
    g_autofree char *name = g_strstrip(g_strndup(setting, equals - setting));
    g_auto(Words) members = {0};
    g_auto(Words) names = {0};
    catalogue_expand(catalogue, name, &members);
    bool is_found = false;
    for (int i = 0; i < exploration->experiment->subjects.count; i++) {
        const char *subject = exploration->experiment->subjects.items[i].name;
        words_add(&names, subject);
        if (text_equal(subject, name) || words_find(&members, subject) >= 0) {
            exploration->weights[i] = weight;
            is_found = true;
        }
    }
    if (is_found)
        return true;
    error_at(error, EXIT_BAD_INPUT, where, "the search has no benchmark '%s'", name);
    return error_suggest(error, name, words_vector(&names));
}

static bool read_weights(Exploration *exploration, Error *error)
{
    const int count = exploration->experiment->subjects.count;
    const Words *settings = &exploration->options->weights;
    exploration->weights = g_new(double, count);
    for (int i = 0; i < count; i++)
        exploration->weights[i] = 1;
    g_auto(Catalogue) catalogue = {0};
    bool ok = catalogue_read(&catalogue, error);
    for (int i = 0; ok && i < settings->count; i++)
        ok = read_weight(exploration, &catalogue, settings->items[i], error);
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += exploration->weights[i];
    for (int i = 0; i < count; i++)
        exploration->weights[i] /= sum;
    return ok;
}

static void append_option(GString *text, const char *option, const char *value)
{
    g_autofree char *quoted = g_shell_quote(value);
    g_string_append_printf(text, " %s %s", option, g_strdelimit(quoted, "\r\n", ' '));
}

// All that the choice of machines depends on, as an experiment file under the command that uses it.
static char *describe(const Exploration *exploration)
{
    static const char *const limit_options[GOAL_COUNT] = {[GOAL_AREA] = "--max-area",
                                                          [GOAL_ENERGY] = "--max-energy"};
    const ExploreOptions *options = exploration->options;
    const SearchGoals *goals = &options->goals;
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "; To repeat this search: slotwise explore " SEARCH_FILE
                    " --seed %u --batch %d --x %s --y %s",
                    goals->seed, goals->batch, goal_names[goals->x], goal_names[goals->y]);
    for (Goal goal = 0; goal < GOAL_COUNT; goal++)
        if (isfinite(goals->limits[goal]))
            g_string_append_printf(text, " %s %.10g", limit_options[goal], goals->limits[goal]);
    for (int i = 0; i < options->weights.count; i++)
        append_option(text, "--weight", options->weights.items[i]);
    if (options->operations) {
        g_autofree char *absolute = g_canonicalize_filename(options->operations, NULL);
        g_autofree char *relative = path_relative(absolute, exploration->folder);
        append_option(text, "--operations", relative);
    }
    g_autofree char *definition = experiment_to_text(exploration->experiment, exploration->folder);
    g_string_append_printf(text, " --runs N --out DIR%s", strchr(definition, '\n'));
    return g_string_free(text, FALSE);
}

static bool add_machine(Exploration *exploration, int index, Error *error)
{
    g_autofree char *folder = g_build_filename(exploration->folder, TRIED_FOLDER, NULL);
    g_autofree char *file = g_strdup_printf(DESIGN_NAME ".ini", index + 1);
    g_autofree char *text =
        findings_machine_text(&exploration->space, &exploration->search, index, error);
    if (!text || !folder_create(folder, error) || !folder_write_text(folder, file, text, error))
        return false;
    ARRAY_PUSH(&exploration->experiment->axes.items[0].values,
               (AxisValue){.text = g_build_filename(folder, file, NULL),
                           .label = g_strdup_printf(DESIGN_NAME, index + 1),
                           .is_file = true});
    return true;
}

// A weighted geometric mean, which a machine has only if every benchmark passed on it. The rows
// come by benchmark, and then by machine.
static bool read_figures(Exploration *exploration, Error *error)
{
    g_autofree char *path = g_build_filename(exploration->folder, RESULTS_FILE, NULL);
    Dataset runs;
    const bool ok = dataset_read(path, DATASET_RUNS, &runs, error);
    const Designs *tried = &exploration->search.tried;
    const int subjects = exploration->experiment->subjects.count;
    for (Goal goal = 0; ok && goal < GOAL_COUNT; goal++) {
        const int column = dataset_column(&runs, goal_names[goal]);
        for (int design = 0; goal != GOAL_AREA && design < tried->count; design++) {
            double mean = 1;
            for (int subject = 0; subject < subjects; subject++)
                mean *= pow(dataset_number(&runs, subject * tried->count + design, column),
                            exploration->weights[subject]);
            // The front is of the figures as they are written.
            tried->items[design].figures[goal] =
                goal == GOAL_CYCLES ? round(mean) : round(1000 * mean) / 1000;
        }
    }
    dataset_free(&runs);
    return ok;
}

static bool run_batches(Exploration *exploration, Sweep *sweep, Error *error)
{
    Search *search = &exploration->search;
    const Axis *machines = &exploration->experiment->axes.items[0];
    do {
        const int before = machines->values.count;
        for (int i = before; i < search->tried.count; i++)
            if (!add_machine(exploration, i, error))
                return false;
        if (search->is_exhausted)
            exploration->growth.expected_runs = 0;
        if (!sweep_advance(sweep, error))
            return false;
        if (interrupt_requested())
            return true;
        if (!read_figures(exploration, error))
            return false;
    } while (search_propose(search, exploration->options->runs));
    return true;
}

static bool propose_first(Exploration *exploration, Error *error)
{
    const ExploreOptions *options = exploration->options;
    const double runs = (double)options->runs * exploration->experiment->subjects.count;
    if (runs > MAX_RUNS)
        return error_set(error, EXIT_BAD_INPUT,
                         "this search has %.0f runs, and the limit is %d; lower --runs", runs,
                         MAX_RUNS);
    exploration->search = search_start(&exploration->space.space, &options->goals);
    if (search_propose(&exploration->search, options->runs))
        return true;
    SearchGoals unlimited = options->goals;
    unlimited.limits[GOAL_AREA] = INFINITY;
    g_auto(Search) other = search_start(&exploration->space.space, &unlimited);
    return error_at(error, EXIT_BAD_INPUT, (Location){"--max-area", 0},
                    "no machine was found within %g thousand gates; the smallest has %.1f",
                    options->goals.limits[GOAL_AREA],
                    search_propose(&other, 1) ? other.tried.items[0].figures[GOAL_AREA] : NAN);
}

static SweepEnd explore(Exploration *exploration, const char *definition,
                        const SweepOptions *running, Error *error)
{
    static const char *const inputs[] = {SEARCH_FILE, TRIED_FOLDER, NULL};
    static const char *const outputs[] = {FRONT_FILE, FRONT_FOLDER, TRIED_FILE, NULL};
    const double size = design_space_size(&exploration->space.space);
    const int machines = (int)fmin(exploration->options->runs, size);
    exploration->growth = (SweepGrowth){definition, inputs, outputs,
                                        machines * exploration->experiment->subjects.count};
    Sweep *sweep = sweep_open(exploration->experiment, running, &exploration->growth, error);
    if (!sweep)
        return SWEEP_REFUSED;
    fprintf(stderr, "Trying up to %d of %.*g machines.\n", machines, size < 1e15 ? 15 : 3, size);
    const bool ok = folder_write_text(exploration->folder, SEARCH_FILE, definition, error) &&
                    run_batches(exploration, sweep, error);
    const SweepEnd end = ok ? sweep_summarize(sweep) : SWEEP_REFUSED;
    const Findings findings = {&exploration->space, &exploration->search, exploration->experiment,
                               exploration->options->weights.count > 0};
    const bool is_written =
        end >= SWEEP_INTERRUPTED || findings_write(&findings, running->folder, error);
    sweep_close(sweep);
    return is_written ? end : SWEEP_REFUSED;
}

SweepEnd exploration_run(Experiment *experiment, const ExploreOptions *options,
                         const SweepOptions *running, Error *error)
{
    if (experiment->fraction > 1) {
        error_set(error, EXIT_BAD_INPUT, "a search takes no 'fraction'; --runs limits it");
        return SWEEP_REFUSED;
    }
    // The baseline only serves to check what a C program of the user's prints.
    experiment->with_baseline &= experiment_has_subject(experiment, SUBJECT_PROGRAM);
    experiment->with_explanations = false;
    Exploration exploration = {.experiment = experiment,
                               .options = options,
                               .folder = g_canonicalize_filename(running->folder, NULL)};
    g_autofree char *definition = describe(&exploration);
    const bool ok =
        machine_space_make(experiment, options->operations, &exploration.space, error) &&
        read_weights(&exploration, error) && propose_first(&exploration, error);
    const SweepEnd end = ok ? explore(&exploration, definition, running, error) : SWEEP_REFUSED;
    search_free(&exploration.search);
    machine_space_free(&exploration.space);
    g_free(exploration.weights);
    g_free(exploration.folder);
    return end;
}
