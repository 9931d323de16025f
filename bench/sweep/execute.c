#include "bench/sweep/execute.h"

#include "bench/common/interrupt.h"
#include "bench/common/paths.h"
#include "support/file.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

enum { MAX_EXPLANATION_SIZE = 1 << 26, EXPLANATION_NAME_LENGTH = 20 };

typedef struct Execution {
    const Job *job;
    const JobSettings *settings;
    Outcome *outcome;
    char *stats_path;
    char *explanation_path;
    char *program_path;
    char *dependencies_path;
    bool inputs_known;
} Execution;

static bool refusal_says(const Process *process, const char *words)
{
    return process->end == PROCESS_EXITED && process->code == EXIT_BAD_INPUT &&
           strstr(process->errors, words);
}

bool refusal_is_group_size(const Process *process)
{
    return refusal_says(process, "does not divide");
}

static bool refusal_is_parameter(const Process *process)
{
    return refusal_says(process, "has no parameter") &&
           g_str_has_prefix(process->errors, "--param:");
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
                       (ProcessOptions){.directory = execution->job->directory,
                                        .timeout_seconds = execution->settings->timeout_seconds});
}

static void add_input(const Execution *execution, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, execution->job->directory);
    words_add_once(&execution->outcome->inputs, absolute);
}

// Reads make's rules, in which a word that ends in a colon is a target.
static void add_prerequisites(const Execution *execution, const char *rules)
{
    g_autoptr(GString) word = g_string_new(NULL);
    for (const char *at = rules; *at; at++) {
        if ((at[0] == '\\' && (at[1] == ' ' || at[1] == '#')) || (at[0] == '$' && at[1] == '$')) {
            g_string_append_c(word, *++at);
        } else if (!g_ascii_isspace(*at) && !(at[0] == '\\' && at[1] == '\n')) {
            g_string_append_c(word, *at);
        } else if (word->len > 0) {
            if (word->str[word->len - 1] != ':')
                add_input(execution, word->str);
            g_string_truncate(word, 0);
        }
    }
}

static bool add_included_files(const Execution *execution)
{
    for (int i = 0; i < execution->job->sources.count; i++) {
        const char *source = execution->job->sources.items[i];
        if (!g_str_has_suffix(source, ".c") && !g_str_has_suffix(source, ".cl"))
            continue;
        g_auto(Words) command = start_command(execution, "cc");
        words_add_vector(&command, (char *[]){"-MM", "-MF", execution->dependencies_path, NULL});
        words_add(&command, source);
        words_add_all(&command, &execution->job->options);
        g_auto(Process) process = run_command(execution, &command);
        g_autofree char *rules = NULL;
        if (!process_succeeded(&process) ||
            !g_file_get_contents(execution->dependencies_path, &rules, NULL, NULL))
            return false;
        add_prerequisites(execution, rules);
    }
    return true;
}

static Process compile(Execution *execution)
{
    execution->inputs_known = add_included_files(execution);
    g_auto(Words) command = start_command(execution, "cc");
    words_add_vector(&command, (char *[]){"-O2", "-o", execution->program_path, NULL});
    words_add_all(&command, &execution->job->sources);
    words_add_all(&command, &execution->job->options);
    return run_command(execution, &command);
}

static Process simulate(const Execution *execution)
{
    const Job *job = execution->job;
    g_auto(Words) command = start_command(execution, job->kind == SUBJECT_HOST ? "exec" : "run");
    if (job->kind == SUBJECT_PROGRAM) {
        words_add(&command, execution->program_path);
    } else {
        words_add_all(&command, &job->sources);
        words_add_all(&command, &job->options);
    }
    words_addf(&command, "--stats=%s", execution->stats_path);
    if (execution->settings->max_cycles)
        words_addf(&command, "--max-cycles=%s", execution->settings->max_cycles);
    if (execution->settings->explanations && job->kind <= SUBJECT_LAUNCH)
        words_addf(&command, "--explain=%s", execution->explanation_path);
    if (job->arguments.count > 0)
        words_add(&command, "--");
    words_add_all(&command, &job->arguments);
    return run_command(execution, &command);
}

// Files are named by their contents, as many runs compile to the same code.
static void keep_explanation(const Execution *execution)
{
    Error error;
    g_autoptr(GBytes) text = file_read(execution->explanation_path, MAX_EXPLANATION_SIZE, &error);
    if (!text)
        return;
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, text);
    g_autofree char *name = g_strdup_printf("%.*s.txt", EXPLANATION_NAME_LENGTH, digest);
    g_autofree char *path = g_build_filename(execution->settings->explanations, name, NULL);
    if (path_is_file(path) ||
        file_write(path, g_bytes_get_data(text, NULL), g_bytes_get_size(text), &error))
        execution->outcome->cells[RUN_EXPLANATION] = g_steal_pointer(&name);
    else
        outcome_reject(execution->outcome, CHECK_ERROR, error.message);
}

static bool read_stats(const Execution *execution)
{
    json_auto_t *stats = json_load_file(execution->stats_path, 0, NULL);
    // A program's only input is its ELF file, which is made anew each time.
    const json_t *inputs =
        execution->job->kind == SUBJECT_PROGRAM ? NULL : json_object_get(stats, "inputs");
    for (size_t i = 0; i < json_array_size(inputs); i++)
        if (json_is_string(json_array_get(inputs, i)))
            add_input(execution, json_string_value(json_array_get(inputs, i)));
    return outcome_read_stats(execution->outcome, stats);
}

static void judge(const Execution *execution, const Process *process)
{
    Outcome *outcome = execution->outcome;
    const bool has_figures = read_stats(execution);
    if (has_figures && process_succeeded(process) && check_has_figures(outcome->check)) {
        if (execution->job->kind == SUBJECT_PROGRAM && *process->output)
            outcome->output_digest = g_strdup(process->output_digest);
    } else if (!has_figures && process_succeeded(process)) {
        outcome_reject(outcome, CHECK_ERROR, "the run wrote no figures");
    } else {
        const bool is_skipped = execution->job->kind <= SUBJECT_LAUNCH &&
                                (refusal_is_group_size(process) || refusal_is_parameter(process));
        g_autofree char *reason = process_complaint(process);
        outcome_reject(outcome,
                       process->end == PROCESS_TIMED_OUT             ? CHECK_TIMEOUT
                       : has_figures && outcome->check == CHECK_FAIL ? CHECK_FAIL
                       : is_skipped                                  ? CHECK_SKIPPED
                                                                     : CHECK_ERROR,
                       reason);
    }
    keep_explanation(execution);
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
    const gint64 start = g_get_real_time();
    g_autofree char *stats = g_build_filename(scratch, "stats.json", NULL);
    g_autofree char *explanation = g_build_filename(scratch, "explanation.txt", NULL);
    g_autofree char *program = g_build_filename(scratch, "program.elf", NULL);
    g_autofree char *dependencies = g_build_filename(scratch, "program.d", NULL);
    Execution execution = {job, settings, outcome, stats, explanation, program, dependencies, true};
    *outcome = (Outcome){0};
    words_add_all(&outcome->inputs, &job->inputs);
    remove(stats);
    remove(explanation);

    g_auto(Process) process = {.end = PROCESS_EXITED};
    if (job->kind == SUBJECT_PROGRAM)
        process = compile(&execution);
    if (process_succeeded(&process)) {
        process_free(&process);
        process = simulate(&execution);
    }
    if (was_interrupted(&process)) {
        outcome_free(outcome);
        return false;
    }
    judge(&execution, &process);
    if (execution.inputs_known && !check_is_failure(outcome->check))
        outcome->stamp = stamper_stamp_run(stamper, &outcome->inputs, start);
    return true;
}
