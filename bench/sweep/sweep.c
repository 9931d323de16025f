#include "bench/sweep/sweep.h"

#include "bench/common/interrupt.h"
#include "bench/common/paths.h"
#include "bench/common/process.h"
#include "bench/experiment/unused.h"
#include "bench/sweep/environment.h"
#include "bench/sweep/manifest.h"
#include "bench/sweep/places.h"
#include "bench/sweep/probe.h"
#include "bench/sweep/progress.h"
#include "bench/sweep/stamp.h"
#include "bench/sweep/summary.h"
#include "bench/views/request_check.h"
#include "support/file.h"
#include "support/warnings.h"

#include <stdlib.h>
#include <string.h>

enum {
    CHECKPOINT_SECONDS = 5,
    CHECKPOINT_COST_RATIO = 50,
    MAX_FRUITLESS_ARRAYS = 2,
    MAX_ROUNDS = 2
};

// A page takes about as long as its run, and a few hundred kilobytes.
enum { MAX_RUNS_WITH_PAGES = 500 };

struct Sweep {
    JobSource source; // first, so that the source is the sweep
    const Experiment *experiment;
    const SweepOptions *options;
    const SweepGrowth *growth; // may be NULL
    JobSettings settings;
    char *version;
    SweepPlan plan;
    SweepFolder folder;
    ARRAY(const Run *) pending;
    GHashTable *sifted; // the RunKey.hex of the runs that have been planned
    GHashTable *reused; // the RunKey.hex of runs that an earlier sweep made
    int done_before;    // the journal's count when the pending runs began
    Progress progress;
    int made_before; // how many runs were made before the pending ones
    gint64 start, next_checkpoint;
    Tally tally;
    bool has_moved_results;
};

// Only the platform under a host program would have read them.
static void drop_option_variables(const Experiment *experiment)
{
    g_auto(Words) dropped = environment_drop_options();
    g_autofree char *names = words_join(&dropped, ", ");
    if (dropped.count > 0 && experiment_has_subject(experiment, SUBJECT_HOST))
        warning_at((Location){0},
                   "the runs do not get %s, which no row would show; use the sweep's options",
                   names);
}

static bool read_settings(Sweep *sweep, const Experiment *experiment, Error *error)
{
    const SweepOptions *options = sweep->options;
    g_autofree char *explanations = g_build_filename(options->folder, EXPLANATIONS_FOLDER, NULL);
    drop_option_variables(experiment);
    sweep->settings = (JobSettings){
        .directory = g_get_current_dir(),
        .environment_for_slotwise = environment_digest_for_slotwise(),
        .environment_for_others = environment_digest_for_others(),
        .slotwise = options->slotwise ? g_canonicalize_filename(options->slotwise, NULL)
                                      : file_installed_path("bin/slotwise"),
        .max_cycles = g_strdup(experiment->max_cycles),
        .explanations =
            experiment->with_explanations ? g_canonicalize_filename(explanations, NULL) : NULL,
        .timeout_seconds = experiment->timeout_seconds};
    sweep->settings.build = places_digest_build(sweep->settings.slotwise);

    g_auto(Process) process =
        process_run((const char *[]){sweep->settings.slotwise, "--version", NULL},
                    (ProcessOptions){.timeout_seconds = experiment->timeout_seconds});
    if (!process_succeeded(&process)) {
        g_autofree char *cause = process_complaint(&process);
        return error_at(error, EXIT_BAD_INPUT, (Location){sweep->settings.slotwise, 0},
                        "cannot run it: %s", cause);
    }
    sweep->version = g_strstrip(g_utf8_make_valid(process.output, -1));
    return true;
}

// A file that the job names now, but did not then, makes the old result doubtful too.
static bool still_holds(const Sweep *sweep, const Run *run, const Outcome *outcome,
                        Stamper *stamper)
{
    g_auto(Job) job = plan_job(&sweep->plan, run);
    for (int i = 0; i < job.inputs.count; i++)
        if (words_find(&outcome->sources, job.inputs.items[i]) < 0)
            return false;
    return !sweep->options->fresh && stamper_confirms(stamper, &job, outcome->stamp);
}

// A baseline run whose machine has since got other equipment is out of date, not someone else's.
static int count_foreign_runs(const Sweep *sweep)
{
    g_autoptr(GHashTable) families = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < sweep->plan.runs.count; i++)
        g_hash_table_add(families, g_strndup(sweep->plan.runs.items[i].key.hex, RUN_FAMILY_LENGTH));
    return journal_count_outside(sweep->folder.journal, families);
}

static GHashTable *key_set_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

// Sorts the journal's outcomes of newly planned runs into `reused` and `stale`. Failed runs are
// tried again. Returns how many of the stale ones had figures.
static int sift_new_runs(Sweep *sweep, GHashTable *stale)
{
    g_autoptr(Stamper) stamper = stamper_new(&sweep->settings);
    int outdated = 0;
    for (int i = 0; i < sweep->plan.runs.count; i++) {
        const Run *run = &sweep->plan.runs.items[i];
        g_auto(Outcome) outcome = {0};
        if (!g_hash_table_add(sweep->sifted, g_strdup(run->key.hex)) ||
            !journal_read(sweep->folder.journal, &run->key, &outcome))
            continue;
        const bool holds = still_holds(sweep, run, &outcome, stamper);
        g_hash_table_add(holds ? sweep->reused : stale, g_strdup(run->key.hex));
        outdated += !holds && check_has_figures(outcome.check);
    }
    return outdated;
}

// Leaves in the journal only what this sweep can reuse.
static bool sift_journal(Sweep *sweep, Error *error)
{
    Journal *journal = sweep->folder.journal;
    g_autoptr(GHashTable) stale = key_set_new();
    int outdated = sift_new_runs(sweep, stale);
    const int unplanned = journal_count(journal) - (int)g_hash_table_size(stale) -
                          (int)g_hash_table_size(sweep->reused);
    outdated += unplanned;
    const int foreign = outdated > 0 ? count_foreign_runs(sweep) : 0;
    if (foreign > 0 && !sweep->options->overwrite) {
        g_autofree char *what = g_strdup_printf("%d run%s that this sweep does not include",
                                                foreign, foreign == 1 ? "" : "s");
        return sweep_folder_refuse(&sweep->folder, what, error);
    }
    sweep_folder_disown(&sweep->folder);
    if ((outdated > 0 || sweep_folder_was_edited(&sweep->folder)) &&
        !sweep_folder_set_results_aside(&sweep->folder, NULL, error))
        return false;
    return journal_keep_only(journal, sweep->reused, error);
}

// The runs that are not planned yet stay. Earlier results move aside once, if any is outdated.
static bool sift_growing_journal(Sweep *sweep, Error *error)
{
    const bool is_first = g_hash_table_size(sweep->sifted) == 0;
    g_autoptr(GHashTable) stale = key_set_new();
    const int outdated = sift_new_runs(sweep, stale);
    const bool moves = !sweep->has_moved_results &&
                       (outdated > 0 || (is_first && sweep_folder_was_edited(&sweep->folder)));
    sweep->has_moved_results |= moves;
    return (!moves ||
            sweep_folder_set_results_aside(&sweep->folder, sweep->growth->outputs, error)) &&
           journal_drop(sweep->folder.journal, stale, error);
}

static int compare_keys(const void *left, const void *right)
{
    return strcmp((*(const Run *const *)left)->key.hex, (*(const Run *const *)right)->key.hex);
}

// The order of the keys is as good as random, so the runs done so far predict the time of the rest,
// and Slurm's tasks get equal shares.
static int list_pending(Sweep *sweep)
{
    sweep->pending.count = 0;
    for (int i = 0; i < sweep->plan.runs.count; i++)
        if (!journal_has(sweep->folder.journal, &sweep->plan.runs.items[i].key))
            ARRAY_PUSH(&sweep->pending, &sweep->plan.runs.items[i]);
    const Run **runs = sweep->pending.items;
    if (runs)
        qsort((void *)runs, sweep->pending.count, sizeof(const Run *), compare_keys);
    int distinct = 0;
    for (int i = 0; i < sweep->pending.count; i++)
        if (i == 0 || compare_keys((const void *)&runs[distinct - 1], (const void *)&runs[i]) != 0)
            runs[distinct++] = runs[i];
    return sweep->source.count = sweep->pending.count = distinct;
}

static Job make_job(const JobSource *source, int index)
{
    const Sweep *sweep = (const Sweep *)source;
    return plan_job(&sweep->plan, sweep->pending.items[index]);
}

static bool write_results(const Sweep *sweep, Tally *tally, Error *error)
{
    return rows_write(&sweep->plan, sweep->folder.journal, sweep->folder.path, tally, error) &&
           manifest_write(&sweep->plan, tally, sweep->version, sweep->folder.path, error);
}

// The rows so far can be looked at while the sweep runs. An error here shows again at the end.
static void tick(JobSource *source)
{
    Sweep *sweep = (Sweep *)source;
    progress_show(&sweep->progress,
                  sweep->made_before + journal_count(sweep->folder.journal) - sweep->done_before);
    const gint64 start = g_get_monotonic_time();
    if (start < sweep->next_checkpoint)
        return;
    g_auto(Tally) tally = {0};
    Error ignored;
    write_results(sweep, &tally, &ignored);
    sweep->next_checkpoint = start + CHECKPOINT_SECONDS * G_TIME_SPAN_SECOND +
                             CHECKPOINT_COST_RATIO * (g_get_monotonic_time() - start);
}

// Tasks that fail or reach their time limit leave runs undone, so arrays follow each other for as
// long as they get further.
static bool run_on_slurm(Sweep *sweep, Error *error)
{
    SlurmOptions options = *sweep->options->slurm;
    for (int fruitless = 0; fruitless < MAX_FRUITLESS_ARRAYS && sweep->pending.count > 0;) {
        const int before = sweep->pending.count;
        if (!slurm_run(&sweep->source, &options, &sweep->settings, &sweep->folder, error))
            return false;
        if (interrupt_requested())
            return true;
        if (list_pending(sweep) == before) {
            fruitless++;
            options.runs_per_task = 1; // so that a run that ends its task holds up no other
        }
    }
    g_autofree char *logs = slurm_folder(&sweep->folder);
    g_autofree char *reason =
        g_strdup_printf("its Slurm task ended early; the logs are in %s", logs);
    g_auto(Outcome) lost = {0};
    outcome_reject(&lost, CHECK_ERROR, reason);
    for (int i = 0; i < sweep->pending.count; i++)
        if (!journal_append(sweep->folder.journal, &sweep->pending.items[i]->key, &lost, error))
            return false;
    return true;
}

static int count_measured_runs(const SweepPlan *plan)
{
    int count = 0;
    for (int i = 0; i < plan->runs.count; i++)
        count += !plan->runs.items[i].is_baseline;
    return count;
}

static bool run_pending(Sweep *sweep, Error *error)
{
    if (sweep->settings.explanations && !folder_create(sweep->settings.explanations, error))
        return false;
    sweep->done_before = journal_count(sweep->folder.journal);
    const int unplanned = sweep->growth ? sweep->growth->expected_runs - sweep->plan.runs.count : 0;
    if (sweep->made_before == 0)
        sweep->progress = progress_start(0);
    sweep->progress.total = sweep->made_before + sweep->pending.count + MAX(unplanned, 0);
    sweep->next_checkpoint = g_get_monotonic_time() + G_TIME_SPAN_SECOND;
    const bool ok = sweep->options->slurm
                        ? run_on_slurm(sweep, error)
                        : workers_run(&sweep->source, sweep->options->threads, &sweep->settings,
                                      sweep->folder.scratch, sweep->folder.journal, error);
    progress_end(&sweep->progress);
    sweep->made_before += journal_count(sweep->folder.journal) - sweep->done_before;
    return ok;
}

// Finds the runs that read something that has changed since, and returns how many there are.
static int find_overtaken(Sweep *sweep, GHashTable *overtaken)
{
    g_autoptr(Stamper) stamper = stamper_new(&sweep->settings);
    for (int i = 0; i < sweep->plan.runs.count; i++) {
        Run *run = &sweep->plan.runs.items[i];
        g_auto(Job) job = plan_job(&sweep->plan, run);
        g_auto(Outcome) outcome = {0};
        if (journal_read(sweep->folder.journal, &run->key, &outcome) && outcome.stamp &&
            !stamper_confirms(stamper, &job, outcome.stamp)) {
            g_hash_table_add(overtaken, run->key.hex);
            g_hash_table_remove(sweep->reused, run->key.hex);
        }
    }
    return (int)g_hash_table_size(overtaken);
}

// A file may be edited while the sweep runs, and its rows must not be of two versions. On a cluster
// the nodes' libraries may differ from those here, which no further round would mend.
static bool run_until_current(Sweep *sweep, Error *error)
{
    for (int round = 1; list_pending(sweep) > 0; round++) {
        if (!run_pending(sweep, error))
            return false;
        g_autoptr(GHashTable) stale = g_hash_table_new(g_str_hash, g_str_equal);
        const int overtaken = interrupt_requested() ? 0 : find_overtaken(sweep, stale);
        if (overtaken == 0)
            break;
        if (round == MAX_ROUNDS || sweep->options->slurm) {
            warning_at(
                (Location){sweep->folder.name, 0},
                "%d runs read files that are not the same now; the same command repeats them",
                overtaken);
            break;
        }
        fprintf(stderr, "Files changed during the sweep; repeating %d of its runs.\n", overtaken);
        if (!journal_drop(sweep->folder.journal, stale, error))
            return false;
    }
    return true;
}

static bool open_folder(Sweep *sweep, Error *error)
{
    const SweepOptions *options = sweep->options;
    if (!sweep_folder_open(&sweep->folder, options->folder, options->overwrite, error))
        return false;
    sweep->settings.path_lists = g_build_filename(sweep->folder.state, "paths", NULL);
    if (!folder_create(sweep->settings.path_lists, error) || !slurm_recover(&sweep->folder, error))
        return false;
    if (!sweep->growth)
        return true;
    g_auto(Words) files = {0};
    words_add_vector(&files, (char *const *)sweep->growth->inputs);
    words_add_vector(&files, (char *const *)sweep->growth->outputs);
    return sweep_folder_claim(&sweep->folder, sweep->growth->identity, words_vector(&files),
                              options->overwrite, error);
}

Sweep *sweep_open(const Experiment *experiment, const SweepOptions *options,
                  const SweepGrowth *growth, Error *error)
{
    Sweep *sweep = g_new(Sweep, 1);
    *sweep = (Sweep){.source = {.make = make_job, .tick = tick},
                     .experiment = experiment,
                     .options = options,
                     .growth = growth,
                     .folder.lock = -1,
                     .sifted = key_set_new(),
                     .reused = key_set_new(),
                     .start = g_get_monotonic_time()};
    if (read_settings(sweep, experiment, error) &&
        probe_experiment(experiment, &sweep->settings, error) &&
        view_requests_check(experiment, error)) {
        experiment_warn_of_unused(experiment);
        interrupt_catch();
        if (open_folder(sweep, error))
            return sweep;
    }
    sweep_close(sweep);
    return NULL;
}

bool sweep_advance(Sweep *sweep, Error *error)
{
    plan_free(&sweep->plan);
    sweep->plan = plan_make(sweep->experiment);
    sweep->settings.keeps_pages =
        !sweep->growth && count_measured_runs(&sweep->plan) <= MAX_RUNS_WITH_PAGES;
    if (!(sweep->growth ? sift_growing_journal : sift_journal)(sweep, error))
        return false;
    tally_free(&sweep->tally);
    if (run_until_current(sweep, error) && write_results(sweep, &sweep->tally, error))
        return true;
    error_append(error, "; the finished runs are kept, and the same command goes on from them");
    return false;
}

SweepEnd sweep_summarize(Sweep *sweep)
{
    const int reused = (int)g_hash_table_size(sweep->reused);
    const int done = (int)g_hash_table_size(sweep->sifted) - list_pending(sweep);
    summary_print(sweep->folder.name, &sweep->tally, done - reused, reused,
                  g_get_monotonic_time() - sweep->start);
    return interrupt_requested()       ? SWEEP_INTERRUPTED
           : sweep->tally.failures > 0 ? SWEEP_HAD_FAILURES
                                       : SWEEP_SUCCEEDED;
}

void sweep_close(Sweep *sweep)
{
    sweep_folder_close(&sweep->folder);
    tally_free(&sweep->tally);
    g_hash_table_unref(sweep->sifted);
    g_hash_table_unref(sweep->reused);
    ARRAY_FREE(&sweep->pending);
    plan_free(&sweep->plan);
    job_settings_free(&sweep->settings);
    g_free(sweep->version);
    g_free(sweep);
}

SweepEnd sweep_run(const Experiment *experiment, const SweepOptions *options, Error *error)
{
    Sweep *sweep = sweep_open(experiment, options, NULL, error);
    if (!sweep)
        return SWEEP_REFUSED;
    const SweepEnd end = sweep_advance(sweep, error) ? sweep_summarize(sweep) : SWEEP_REFUSED;
    sweep_close(sweep);
    return end;
}
