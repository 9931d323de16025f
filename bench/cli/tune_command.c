// `slotwise tune`: searches the compiler's choices for one benchmark, launch file or C program.
#include "bench/cli/experiment_options.h"

#include "bench/common/interrupt.h"
#include "bench/tune/search.h"
#include "support/file.h"
#include "support/text.h"

enum { USUAL_RUNS = 200, USUAL_TIMEOUT_SECONDS = 600, MOST_TIMEOUT_SECONDS = 1000000 };

#define PASSED_ON(spelling, what) {.name = (spelling), .value = (what), .help = "as for 'run'"}

static const Option runs_option = {
    .name = "--runs", .value = "N", .help = "try at most this many candidates (default: 200)"};
static const Option file_option = {
    .name = "--out", .alias = "-o", .value = "FILE", .help = "where the best choices are kept"};
static const Option run_timeout_option = {
    .name = "--timeout", .value = "SECONDS", .help = "for one candidate (default: 600)"};

static const Option machine = PASSED_ON("--machine", "NAME|FILE");
static const Option set = PASSED_ON("--set", "KEY=VALUE");
static const Option wg = PASSED_ON("--wg", "SIZE");
static const Option method = PASSED_ON("--method", "NAME");
static const Option sched = PASSED_ON("--sched", "NAME|FILE");
static const Option assign = PASSED_ON("--assign", "NAME|FILE");
static const Option preset = PASSED_ON("--preset", "thesis");
static const Option opt = PASSED_ON("--opt", "LEVEL");
static const Option disable = PASSED_ON("--disable", "PASS");
static const Option heuristic = PASSED_ON("--heuristic", "NAME=VALUE");
static const Option param = PASSED_ON("--param", "NAME=VALUE");
static const Option profile_use = PASSED_ON("--profile-use", "FILE");
static const Option cost_model = PASSED_ON("--cost-model", "FILE");
static const Option pass_plugin = PASSED_ON("--pass-plugin", "FILE");
static const Option max_cycles = PASSED_ON("--max-cycles", "N");

#define CODE_OPTIONS                                                                               \
    &machine, &set, &wg, &method, &sched, &assign, &preset, &opt, &disable, &heuristic, &param,    \
        &profile_use, &cost_model, &pass_plugin

bool add_compiler_flags(const CommandLine *line, Words *words, Error *error)
{
    g_autofree const char **lists = command_line_values(line, &flags_option);
    for (const char **list = lists; *list; list++) {
        g_auto(GStrv) flags = text_split_command(*list);
        if (!flags)
            return error_at(error, EXIT_BAD_INPUT, (Location){flags_option.name, 0},
                            "a quote is left open in: %s", *list);
        words_add_vector(words, flags);
    }
    return true;
}

static bool read_subject(const CommandLine *line, Tunable *tunable, Error *error)
{
    const char *first = line->operands.items[0];
    tunable->is_program = tunable_is_source(first);
    if (!tunable->is_program && line->operands.count > 1)
        return error_set(error, EXIT_BAD_INPUT,
                         "tune takes one benchmark or launch file, or the sources of one program");
    if (!tunable->is_program && (line->rest_count > 0 || command_line_has(line, &flags_option)))
        return error_set(error, EXIT_BAD_INPUT,
                         "--cflags and arguments are for a program's sources, which %s is not",
                         first);
    for (int i = 0; i < line->operands.count; i++)
        words_add(&tunable->code, line->operands.items[i]);
    return add_compiler_flags(line, &tunable->code, error);
}

static void pass_on_options(const CommandLine *line, Tunable *tunable)
{
    static const Option *const for_code[] = {CODE_OPTIONS};
    for (int i = 0; i < line->arguments.count; i++) {
        const Argument *argument = &line->arguments.items[i];
        for (size_t j = 0; j < G_N_ELEMENTS(for_code); j++)
            if (argument->option == for_code[j])
                words_addf(&tunable->code, "%s=%s", for_code[j]->name, argument->value);
        if (argument->option == &max_cycles)
            words_addf(&tunable->running, "%s=%s", max_cycles.name, argument->value);
    }
    if (line->rest_count > 0)
        words_add(&tunable->running, "--");
    words_add_vector(&tunable->running, line->rest);
}

static bool search_in_scratch(Tunable *tunable, const char *out, int runs, Error *error)
{
    g_autoptr(GError) cause = NULL;
    g_autofree char *scratch = g_dir_make_tmp("slotwise-tune-XXXXXX", &cause);
    if (!scratch)
        return error_set(error, EXIT_FAILED, "%s", cause->message);
    tunable->scratch = scratch;
    g_auto(Words) words = {0};
    if (tunable->is_program)
        words_add(&words, "-O2 -flto");
    words_add_all(&words, &tunable->code);
    words_add_all(&words, &tunable->running);
    g_autofree char *command = words_join(&words, " ");
    interrupt_catch();
    const bool ok = tune(&(TuneRequest){tunable, out, command, runs}, error);
    file_remove_folder(scratch);
    return ok;
}

static int run_tune(const CommandLine *line)
{
    Error error;
    int64_t runs = USUAL_RUNS, timeout = USUAL_TIMEOUT_SECONDS;
    g_autofree char *slotwise = file_installed_path("bin/slotwise");
    Tunable tunable = {.slotwise = slotwise,
                       .ignores_output = command_line_has(line, &ignore_output_option)};
    const char *out = command_line_value(line, &file_option, "");
    bool ok = ((*out && !g_str_equal(out, "-")) ||
               error_set(&error, EXIT_BAD_INPUT, "tune needs --out FILE, for the choices")) &&
              command_line_integer(line, &runs_option, 0, MAX_RUNS, &runs, &error) &&
              command_line_integer(line, &run_timeout_option, 1, MOST_TIMEOUT_SECONDS, &timeout,
                                   &error) &&
              read_subject(line, &tunable, &error);
    pass_on_options(line, &tunable);
    tunable.timeout_seconds = (int)timeout;
    ok = ok && search_in_scratch(&tunable, out, (int)runs, &error);
    words_free(&tunable.code);
    words_free(&tunable.running);
    const ExitStatus status = ok ? EXIT_OK : error_report(&error);
    interrupt_pass_on();
    return status;
}

const Command tune_command = {
    .name = "tune",
    .usage = "BENCH --out FILE [OPTIONS] [-- ARGUMENTS]",
    .summary = "search the compiler's choices by simulation",
    .description =
        "Tries other answers to the cost model's decisions, the hottest code first, checks each "
        "result, and keeps the fastest in FILE, for --choices. BENCH is a built-in benchmark, a "
        "launch file, or the sources of a C program, which is built with -O2 -flto and given what "
        "follows --. The same command again goes on where it stopped.",
    .options =
        (const Option *const[]){&file_option, &runs_option, CODE_OPTIONS, &max_cycles,
                                &flags_option, &ignore_output_option, &run_timeout_option, NULL},
    .examples = "slotwise tune life --runs 200 --out life.choices\n"
                "slotwise run life --choices life.choices\n"
                "slotwise tune sort.c --machine vliw4 --out sort.choices -- 1000\n",
    .min_operands = 1,
    .max_operands = ANY_OPERAND_COUNT,
    .takes_rest = true,
    .run = run_tune,
};
