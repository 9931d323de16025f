#include "bench/sweep/execute.h"

#include "bench/common/interrupt.h"
#include "bench/common/paths.h"
#include "support/file.h"
#include "support/warnings.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

enum { MAX_EXPLANATION_SIZE = 1 << 26, EXPLANATION_NAME_LENGTH = 20, OUTPUT_DIGITS = 16 };

#define SELF_TRAINING_OPTION "--profile-use=" SELF_TRAINED

typedef struct Execution {
    const Job *job;
    const JobSettings *settings;
    Outcome *outcome;
    char *stats_path;
    char *explanation_path;
    char *page_path;
    char *program_path;
    const char *profile_path; // of a job that trains on itself; else NULL
    bool is_training;
    const char *scratch;
    FileWatch *watch;
} Execution;

static bool is_refusal(const Process *process)
{
    return process->end == PROCESS_EXITED && process->code == EXIT_BAD_INPUT;
}

static bool mentions_group_size(const Process *process)
{
    return g_regex_match_simple("error: .*(does not divide|but the reqd_work_group_size of)",
                                process->errors, G_REGEX_RAW, 0);
}

bool refusal_is_group_size(const Process *process)
{
    return is_refusal(process) && mentions_group_size(process);
}

static bool refusal_is_parameter(const Process *process)
{
    return is_refusal(process) && g_str_has_prefix(process->errors, "--param:") &&
           strstr(process->errors, "has no parameter");
}

static Words start_command(const Execution *execution, const char *name)
{
    Words command = {0};
    words_add(&command, execution->settings->slotwise);
    words_add(&command, name);
    return command;
}

static Process run_command(const Execution *execution, Words *command)
{
    return process_run(words_vector(command),
                       (ProcessOptions){.directory = execution->watch->directory,
                                        .watch = execution->watch,
                                        .timeout_seconds = execution->settings->timeout_seconds});
}

static void add_source(const Execution *execution, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, execution->watch->directory);
    words_add_once(&execution->outcome->sources, absolute);
}

// The scratch folder has another name each time, and rows must not.
static void add_warning(const Execution *execution, const char *warning)
{
    g_autofree char *valid = g_utf8_make_valid(warning, -1);
    g_autofree char *scratch = g_strconcat(execution->scratch, "/", NULL);
    g_autoptr(GString) text = g_string_new(g_strdelimit(valid, "\r\n", ' '));
    g_string_replace(text, scratch, "", 0);
    words_add_once(&execution->outcome->warnings, text->str);
}

// The lines of source that a compiler quotes are indented.
static void add_printed_warnings(const Execution *execution, const Process *process)
{
    g_auto(GStrv) lines = g_strsplit(process->errors, "\n", -1);
    for (char **line = lines; *line; line++)
        if (**line != ' ' && (g_str_has_prefix(*line, "warning: ") || strstr(*line, ": warning: ")))
            add_warning(execution, *line);
}

static void add_code_options(const Execution *execution, Words *command)
{
    const Job *job = execution->job;
    if (job->kind == SUBJECT_BUILTIN)
        ARRAY_PUSH(command,
                   job_settings_name_benchmark(execution->settings, job->sources.items[0]));
    else
        words_add_all(command, &job->sources);
    for (int i = 0; i < job->options.count; i++) {
        if (strcmp(job->options.items[i], SELF_TRAINING_OPTION) != 0)
            words_add(command, job->options.items[i]);
        else if (!execution->is_training)
            words_addf(command, "--profile-use=%s", execution->profile_path);
    }
    words_add_all(command, &job->equipment);
}

static Process compile(const Execution *execution)
{
    g_auto(Words) command = start_command(execution, "cc");
    words_add_vector(&command,
                     (char *[]){"-O2", "-flto", "-g", "-o", execution->program_path, NULL});
    add_code_options(execution, &command);
    Process process = run_command(execution, &command);
    add_printed_warnings(execution, &process);
    return process;
}

static Process simulate(const Execution *execution)
{
    const Job *job = execution->job;
    g_auto(Words) command = start_command(execution, job->kind == SUBJECT_HOST ? "exec" : "run");
    if (job->kind == SUBJECT_PROGRAM)
        words_add(&command, execution->program_path);
    else
        add_code_options(execution, &command);
    for (int i = 0; job->kind == SUBJECT_PROGRAM && i < job->options.count; i++)
        if (g_str_has_prefix(job->options.items[i], "--technology="))
            words_add(&command, job->options.items[i]);
    words_add(&command, "--quiet");
    words_addf(&command, "--stats=%s", execution->stats_path);
    if (execution->is_training)
        words_addf(&command, "--profile=%s", execution->profile_path);
    if (execution->settings->max_cycles)
        words_addf(&command, "--max-cycles=%s", execution->settings->max_cycles);
    if (execution->settings->explanations && job->kind != SUBJECT_HOST) {
        words_addf(&command, "--explain=%s", execution->explanation_path);
        if (execution->settings->keeps_pages && !execution->is_training)
            words_addf(&command, "--html=%s", execution->page_path);
    }
    if (job->arguments.count > 0)
        words_add(&command, "--");
    words_add_all(&command, &job->arguments);
    return run_command(execution, &command);
}

static Process compile_and_simulate(const Execution *execution)
{
    remove(execution->stats_path);
    remove(execution->explanation_path);
    remove(execution->page_path);
    if (execution->job->kind != SUBJECT_PROGRAM)
        return simulate(execution);
    Process process = compile(execution);
    if (!process_succeeded(&process))
        return process;
    process_free(&process);
    return simulate(execution);
}

static Process train_and_measure(const Execution *execution)
{
    if (!execution->profile_path)
        return compile_and_simulate(execution);
    Execution training = *execution;
    training.is_training = true;
    remove(execution->profile_path);
    Process process = compile_and_simulate(&training);
    if (!process_succeeded(&process))
        return process;
    add_printed_warnings(execution, &process);
    process_free(&process);
    return compile_and_simulate(execution);
}

static bool keep_file(const Execution *execution, const char *name, GBytes *contents, Error *error)
{
    g_autofree char *path = g_build_filename(execution->settings->explanations, name, NULL);
    return path_is_file(path) ||
           file_write(path, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents), error);
}

static void add_to_digest(GChecksum *digest, GBytes *bytes)
{
    g_checksum_update(digest, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

// Files are named by their contents, as many runs compile to the same code. A run's page has the
// stem of its explanation.
static void keep_explanation(const Execution *execution)
{
    Error error;
    g_autoptr(GBytes) text = file_read(execution->explanation_path, MAX_EXPLANATION_SIZE, &error);
    if (!text)
        return;
    g_autoptr(GBytes) page = file_read(execution->page_path, MAX_EXPLANATION_SIZE, &error);
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA1);
    add_to_digest(digest, text);
    if (page)
        add_to_digest(digest, page);
    g_autofree char *stem = g_strndup(g_checksum_get_string(digest), EXPLANATION_NAME_LENGTH);
    g_autofree char *name = g_strconcat(stem, ".txt", NULL);
    g_autofree char *page_name = g_strconcat(stem, ".html", NULL);
    if (keep_file(execution, name, text, &error) &&
        (!page || keep_file(execution, page_name, page, &error)))
        execution->outcome->cells[RUN_EXPLANATION] = g_steal_pointer(&name);
    else
        outcome_reject(execution->outcome, CHECK_ERROR, error.message);
}

static void read_lists(const Execution *execution, const json_t *stats)
{
    size_t index;
    const json_t *item;
    // A program's only input is its ELF file, which is made anew each time.
    json_array_foreach(json_object_get(stats, "inputs"), index, item)
    {
        if (json_is_string(item) && execution->job->kind != SUBJECT_PROGRAM)
            add_source(execution, json_string_value(item));
    }
    json_array_foreach(json_object_get(stats, "warnings"), index, item)
    {
        if (json_is_string(item))
            add_warning(execution, json_string_value(item));
    }
}

// A launch's results are its buffers and what it prints, and a C program's only the latter. A host
// program is judged by its buffers alone, since most print times.
static void digest_output(const Execution *execution, const json_t *stats, const Process *process)
{
    const SubjectKind kind = execution->job->kind;
    const char *buffers = json_string_value(json_object_get(stats, "output_digest"));
    if (kind == SUBJECT_PROGRAM && *process->output)
        execution->outcome->output_digest = g_strdup(process->output_digest);
    if (kind != SUBJECT_PROGRAM && !buffers)
        return;
    g_autofree char *all =
        g_strconcat(kind == SUBJECT_HOST ? "" : process->output_digest, buffers, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
    // The letter keeps a spreadsheet from taking it for a number.
    execution->outcome->cells[RUN_OUTPUT] = g_strdup_printf("x%.*s", OUTPUT_DIGITS, digest);
}

// A program may go on after a launch was refused, and then has not run at the size of its label.
// Where the sweep chose no size, the subject itself is at fault.
static bool does_not_apply(const Job *job, const Process *process)
{
    return refusal_is_parameter(process) || (job->has_swept_size && mentions_group_size(process) &&
                                             (job->kind > SUBJECT_LAUNCH || is_refusal(process)));
}

static void judge(const Execution *execution, const Process *process)
{
    Outcome *outcome = execution->outcome;
    json_auto_t *stats = json_load_file(execution->stats_path, 0, NULL);
    read_lists(execution, stats);
    if (!stats)
        add_printed_warnings(execution, process);
    const bool has_figures = outcome_read_stats(outcome, stats);
    g_autofree char *reason = process_complaint(process);
    if (process->end == PROCESS_TIMED_OUT)
        outcome_reject(outcome, CHECK_TIMEOUT, reason);
    else if (has_figures && outcome->check == CHECK_FAIL)
        outcome_reject(outcome, CHECK_FAIL, reason);
    else if (does_not_apply(execution->job, process))
        outcome_reject(outcome, CHECK_SKIPPED, reason);
    else if (!process_succeeded(process))
        outcome_reject(outcome, CHECK_ERROR, reason);
    else if (!has_figures || !check_has_figures(outcome->check))
        outcome_reject(outcome, CHECK_ERROR, "the run wrote no figures");
    else if (execution->job->kind == SUBJECT_HOST && g_str_equal(outcome->cells[RUN_CYCLES], "0"))
        outcome_reject(outcome, CHECK_ERROR, "the program launched no kernel");
    else
        digest_output(execution, stats, process);
    keep_explanation(execution);
}

static void note_inputs(const Execution *execution, Stamper *stamper)
{
    Outcome *outcome = execution->outcome;
    g_auto(Words) read = {0};
    outcome->stamp =
        stamper_stamp(stamper, execution->job, execution->watch, execution->scratch, &read);
    if (check_is_failure(outcome->check))
        g_clear_pointer(&outcome->stamp, g_free);
    for (int i = 0; i < read.count; i++)
        if (g_regex_match_simple("\\.(c|cl|h)$", read.items[i], G_REGEX_RAW, 0))
            add_source(execution, read.items[i]);
        else
            words_add(&outcome->data_files, read.items[i]);
    if (execution->watch->quality == WATCH_IMPOSSIBLE)
        warning_at((Location){0}, "this system does not tell which files a run reads (that takes "
                                  "seccomp, in Linux 5.7 or later), so no run will be reused");
}

// Slurm signals the child as well, which may be dead before this process gets its own signal.
static bool was_interrupted(const Process *process)
{
    enum { GRACE_MILLISECONDS = 2000, SHELL_SIGNAL_BASE = 128 };
    const bool terminated =
        (process->end == PROCESS_SIGNALLED && process->code == SIGTERM) ||
        (process->end == PROCESS_EXITED && process->code == SHELL_SIGNAL_BASE + SIGTERM);
    return !process_succeeded(process) &&
           interrupt_arrives_within(terminated ? GRACE_MILLISECONDS : 0);
}

bool job_execute(const Job *job, const JobSettings *settings, Stamper *stamper, const char *scratch,
                 Outcome *outcome)
{
    g_autofree char *stats = g_build_filename(scratch, "stats.json", NULL);
    g_autofree char *explanation = g_build_filename(scratch, "explanation.txt", NULL);
    g_autofree char *page = g_build_filename(scratch, "page.html", NULL);
    g_autofree char *program = g_build_filename(scratch, "program.elf", NULL);
    g_autofree char *profile = words_find(&job->options, SELF_TRAINING_OPTION) >= 0
                                   ? g_build_filename(scratch, "profile.json", NULL)
                                   : NULL;
    g_auto(FileWatch) watch = watch_new(job_directory(job, settings));
    const Execution execution = {job,     settings, outcome, stats,   explanation, page,
                                 program, profile,  false,   scratch, &watch};
    *outcome = (Outcome){0};
    for (int i = 0; i < job->inputs.count; i++) {
        add_source(&execution, job->inputs.items[i]);
        watch_note(&watch, job->inputs.items[i], PATH_READ);
    }

    g_auto(Process) process = train_and_measure(&execution);
    if (was_interrupted(&process)) {
        outcome_free(outcome);
        return false;
    }
    judge(&execution, &process);
    note_inputs(&execution, stamper);
    return true;
}
