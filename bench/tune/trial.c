#include "bench/tune/trial.h"

#include "bench/common/interrupt.h"
#include "bench/common/process.h"
#include "support/file.h"

#include <stdio.h>

typedef struct TrialFiles {
    char *choices, *decisions, *stats, *program;
} TrialFiles;

bool tunable_is_source(const char *path)
{
    return g_regex_match_simple("\\.(c|cc|cpp|cxx|cl|ll|bc|s|o|a)$", path,
                                G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static Process run_words(const Tunable *tunable, Words *command)
{
    return process_run(words_vector(command),
                       (ProcessOptions){.timeout_seconds = tunable->timeout_seconds,
                                        .keeps_all_errors = tunable->keeps_messages});
}

// A program is built as a sweep builds it, and with lines, by which decisions find their loops.
static Process compile_and_simulate(const Tunable *tunable, const TrialFiles *files,
                                    const Words *steering, char **messages)
{
    g_auto(Words) command = {0};
    words_add(&command, tunable->slotwise);
    if (tunable->is_program) {
        words_add_vector(&command,
                         (char *[]){"cc", "-O2", "-flto", "-g", "-o", files->program, NULL});
        words_add_all(&command, &tunable->code);
        words_add_all(&command, steering);
        Process compiler = run_words(tunable, &command);
        if (!process_succeeded(&compiler))
            return compiler;
        *messages = g_steal_pointer(&compiler.errors);
        process_free(&compiler);
        words_free(&command);
        words_add_vector(&command,
                         (char *[]){(char *)tunable->slotwise, "run", files->program, NULL});
    } else {
        words_add(&command, "run");
        words_add_all(&command, &tunable->code);
        words_add_all(&command, steering);
    }
    words_add(&command, "--quiet");
    words_addf(&command, "--stats=%s", files->stats);
    words_add_all(&command, &tunable->running);
    return run_words(tunable, &command);
}

static Trial failure(const char *complaint)
{
    return (Trial){.end = TRIAL_FAILED, .complaint = g_strdup(complaint)};
}

static Trial judge(const Tunable *tunable, const TrialFiles *files, const Process *process)
{
    if (!process_succeeded(process)) {
        const bool is_refused = process->end == PROCESS_EXITED && process->code == EXIT_BAD_INPUT;
        return (Trial){.end = interrupt_requested() ? TRIAL_INTERRUPTED
                              : is_refused          ? TRIAL_REFUSED
                                                    : TRIAL_FAILED,
                       .complaint = process_complaint(process)};
    }
    json_auto_t *figures = json_load_file(files->stats, 0, NULL);
    if (!json_is_integer(json_object_get(figures, "cycles")))
        return failure("the run wrote no figures");
    const char *buffers = json_string_value(json_object_get(figures, "output_digest"));
    return (Trial){
        .end = TRIAL_PASSED,
        .cycles = json_integer_value(json_object_get(figures, "cycles")),
        .output = g_strconcat(tunable->ignores_output ? "" : process->output_digest, buffers, NULL),
        .figures = json_incref(figures)};
}

static Trial run_with(const Tunable *tunable, const TrialFiles *files, const Choices *choices,
                      bool lists_decisions)
{
    Error error;
    g_auto(Words) steering = {0};
    if (choices) {
        g_autoptr(GString) text = g_string_new(NULL);
        choices_append_text(choices, text);
        if (!file_write(files->choices, text->str, text->len, &error))
            return failure(error.message);
        words_addf(&steering, "--choices=%s", files->choices);
    }
    if (lists_decisions)
        words_addf(&steering, "--decisions=%s", files->decisions);
    remove(files->stats);
    remove(files->decisions);
    g_autofree char *messages = NULL;
    g_auto(Process) process = compile_and_simulate(tunable, files, &steering, &messages);
    Trial trial = judge(tunable, files, &process);
    if (tunable->keeps_messages)
        trial.messages = g_strdup(messages ? messages : process.errors);
    if (trial.end != TRIAL_PASSED || !lists_decisions ||
        choices_read(files->decisions, &trial.decisions, &error))
        return trial;
    trial_free(&trial);
    return failure(error.message);
}

Trial trial_run(const Tunable *tunable, const Choices *choices, bool lists_decisions)
{
    g_autofree char *saved = g_build_filename(tunable->scratch, "choices.ini", NULL);
    g_autofree char *decisions = g_build_filename(tunable->scratch, "decisions.ini", NULL);
    g_autofree char *stats = g_build_filename(tunable->scratch, "stats.json", NULL);
    g_autofree char *program = g_build_filename(tunable->scratch, "program.elf", NULL);
    return run_with(tunable, &(TrialFiles){saved, decisions, stats, program}, choices,
                    lists_decisions);
}

void trial_free(Trial *trial)
{
    g_free(trial->complaint);
    g_free(trial->output);
    g_free(trial->messages);
    json_decref(trial->figures);
    choices_free(&trial->decisions);
    *trial = (Trial){0};
}
