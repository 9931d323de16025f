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

typedef struct Sweep {
    JobSource source; // first, so that the source is the sweep
    const SweepOptions *options;
    JobSettings settings;
    char *version;
    SweepPlan plan;
    SweepFolder folder;
    ARRAY(const Run *) pending;
    GHashTable *reused; // the RunKey.hex of runs that an earlier sweep made
    int done_before;    // the journal's count when the pending runs began
    Progress progress;
    gint64 next_checkpoint;
} Sweep;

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

// Leaves in the journal only what this sweep can reuse. Failed runs are tried again.
static bool sift_journal(Sweep *sweep, Error *error)
{
    Journal *journal = sweep->folder.journal;
    g_autoptr(Stamper) stamper = stamper_new(&sweep->settings);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTable *kept = sweep->reused;
    int outdated = journal_count(journal);
    for (int i = 0; i < sweep->plan.runs.count; i++) {
        Run *run = &sweep->plan.runs.items[i];
        g_auto(Outcome) outcome = {0};
        if (!g_hash_table_add(seen, run->key.hex) || !journal_read(journal, &run->key, &outcome))
            continue;
        const bool holds = still_holds(sweep, run, &outcome, stamper);
        if (holds)
            g_hash_table_add(kept, run->key.hex);
        outdated -= holds || !check_has_figures(outcome.check);
    }
    const int foreign = outdated > 0 ? count_foreign_runs(sweep) : 0;
    if (foreign > 0 && !sweep->options->overwrite) {
        g_autofree char *what = g_strdup_printf("%d run%s that this sweep does not include",
                                                foreign, foreign == 1 ? "" : "s");
        return sweep_folder_refuse(&sweep->folder, what, error);
    }
    if ((outdated > 0 || sweep_folder_was_edited(&sweep->folder)) &&
        !sweep_folder_set_results_aside(&sweep->folder, error))
        return false;
    return journal_keep_only(journal, kept, error);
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
    progress_show(&sweep->progress, journal_count(sweep->folder.journal) - sweep->done_before);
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
    sweep->progress = progress_start(sweep->pending.count);
    sweep->next_checkpoint = g_get_monotonic_time() + G_TIME_SPAN_SECOND;
    const bool ok = sweep->options->slurm
                        ? run_on_slurm(sweep, error)
                        : workers_run(&sweep->source, sweep->options->threads, &sweep->settings,
                                      sweep->folder.scratch, sweep->folder.journal, error);
    progress_end(&sweep->progress);
    return ok;
}

// Returns how many runs read something that has changed since, and adds the others to `current`.
static int find_overtaken(Sweep *sweep, GHashTable *current)
{
    g_autoptr(Stamper) stamper = stamper_new(&sweep->settings);
    for (int i = 0; i < sweep->plan.runs.count; i++) {
        Run *run = &sweep->plan.runs.items[i];
        g_auto(Job) job = plan_job(&sweep->plan, run);
        g_auto(Outcome) outcome = {0};
        if (journal_read(sweep->folder.journal, &run->key, &outcome) &&
            (!outcome.stamp || stamper_confirms(stamper, &job, outcome.stamp)))
            g_hash_table_add(current, run->key.hex);
        else
            g_hash_table_remove(sweep->reused, run->key.hex);
    }
    return journal_count(sweep->folder.journal) - (int)g_hash_table_size(current);
}

// A file may be edited while the sweep runs, and its rows must not be of two versions. On a cluster
// the nodes' libraries may differ from those here, which no further round would mend.
static bool run_until_current(Sweep *sweep, Error *error)
{
    for (int round = 1; list_pending(sweep) > 0; round++) {
        if (!run_pending(sweep, error))
            return false;
        g_autoptr(GHashTable) current = g_hash_table_new(g_str_hash, g_str_equal);
        const int overtaken = interrupt_requested() ? 0 : find_overtaken(sweep, current);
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
        if (!journal_keep_only(sweep->folder.journal, current, error))
            return false;
    }
    return true;
}

static SweepEnd run_in_folder(Sweep *sweep, gint64 start, Error *error)
{
    sweep->settings.path_lists = g_build_filename(sweep->folder.state, "paths", NULL);
    if (!folder_create(sweep->settings.path_lists, error) ||
        !slurm_recover(&sweep->folder, error) || !sift_journal(sweep, error))
        return SWEEP_REFUSED;
    g_auto(Tally) tally = {0};
    if (!run_until_current(sweep, error) || !write_results(sweep, &tally, error)) {
        error_append(error, "; the finished runs are kept, and the same command goes on from them");
        return SWEEP_REFUSED;
    }
    const int reused = (int)g_hash_table_size(sweep->reused);
    summary_print(sweep->folder.name, &tally, journal_count(sweep->folder.journal) - reused, reused,
                  g_get_monotonic_time() - start);
    return interrupt_requested() ? SWEEP_INTERRUPTED
           : tally.failures > 0  ? SWEEP_HAD_FAILURES
                                 : SWEEP_SUCCEEDED;
}

SweepEnd sweep_run(const Experiment *experiment, const SweepOptions *options, Error *error)
{
    const gint64 start = g_get_monotonic_time();
    g_autoptr(GHashTable) reused = g_hash_table_new(g_str_hash, g_str_equal);
    Sweep sweep = {
        .source = {.make = make_job, .tick = tick}, .options = options, .reused = reused};
    SweepEnd end = SWEEP_REFUSED;
    if (read_settings(&sweep, experiment, error) &&
        probe_experiment(experiment, &sweep.settings, error) &&
        view_requests_check(experiment, error)) {
        experiment_warn_of_unused(experiment);
        interrupt_catch();
        sweep.plan = plan_make(experiment);
        sweep.settings.keeps_pages = count_measured_runs(&sweep.plan) <= MAX_RUNS_WITH_PAGES;
        if (sweep_folder_open(&sweep.folder, options->folder, options->overwrite, error))
            end = run_in_folder(&sweep, start, error);
        sweep_folder_close(&sweep.folder);
    }
    ARRAY_FREE(&sweep.pending);
    plan_free(&sweep.plan);
    job_settings_free(&sweep.settings);
    g_free(sweep.version);
    return end;
}
