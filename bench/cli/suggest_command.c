// `slotwise suggest`: proposes operations of the machine's own for some programs.
#include "bench/cli/experiment_options.h"

#include "bench/common/interrupt.h"
#include "bench/experiment/catalogue.h"
#include "bench/suggest/suggest.h"
#include "isa/machine/defined_operations.h"
#include "isa/machine/machine_file.h"
#include "support/file.h"
#include "support/text.h"

#include <stdlib.h>

enum {
    USUAL_OPERATIONS = 4,
    RUNS_PER_OPERATION = 8,
    MOST_RUNS = 100000,
    USUAL_TIMEOUT_SECONDS = 600,
    MOST_TIMEOUT_SECONDS = 1000000
};

#define PASSED_ON(spelling, what) {.name = (spelling), .value = (what), .help = "as for 'run'"}

static const Option file_option = {
    .name = "--out", .alias = "-o", .value = "FILE", .help = "the machine file to write"};
static const Option count_option = {
    .name = "--count", .value = "N", .help = "suggest at most this many operations (default: 4)"};
static const Option runs_option = {
    .name = "--runs",
    .value = "N",
    .help = "try at most this many candidates (default: 8 for each operation)"};
static const Option run_timeout_option = {
    .name = "--timeout", .value = "SECONDS", .help = "for one run (default: 600)"};

static const Option machine = PASSED_ON("--machine", "NAME|FILE");
static const Option set = PASSED_ON("--set", "KEY=VALUE");
static const Option wg = PASSED_ON("--wg", "SIZE");
static const Option method = PASSED_ON("--method", "NAME");
static const Option sched = PASSED_ON("--sched", "NAME|FILE");
static const Option param = PASSED_ON("--param", "NAME=VALUE");

typedef ARRAY(Tunable) TunableArray;

static bool add_program(const CommandLine *line, const char *name, const Tunable *blank,
                        TunableArray *programs, Error *error)
{
    ARRAY_PUSH(programs, *blank);
    Tunable *program = &programs->items[programs->count - 1];
    program->is_program = tunable_is_source(name);
    words_add(&program->code, name);
    for (int i = 0; i < line->arguments.count; i++) {
        const Option *option = line->arguments.items[i].option;
        if (option == &sched ||
            (!program->is_program && (option == &wg || option == &method || option == &param)))
            words_addf(&program->code, "%s=%s", option->name, line->arguments.items[i].value);
    }
    if (program->is_program && line->rest_count > 0) {
        words_add(&program->running, "--");
        words_add_vector(&program->running, line->rest);
    }
    return !program->is_program || add_compiler_flags(line, &program->code, error);
}

static bool read_programs(const CommandLine *line, const Tunable *blank, TunableArray *programs,
                          Error *error)
{
    g_auto(Catalogue) catalogue = {0};
    g_auto(Words) names = {0};
    bool ok = catalogue_read(&catalogue, error);
    for (int i = 0; ok && i < line->operands.count; i++)
        if (!catalogue_expand(&catalogue, line->operands.items[i], &names))
            words_add_once(&names, line->operands.items[i]);
    for (int i = 0; ok && i < names.count; i++)
        ok = add_program(line, names.items[i], blank, programs, error);
    return ok;
}

static bool check_output(const CommandLine *line, const char *out, Error *error)
{
    if (!*out || g_str_equal(out, "-"))
        return error_set(error, EXIT_BAD_INPUT, "suggest needs --out FILE, for the machine");
    g_autofree char *written = realpath(out, NULL);
    for (int i = 0; written && i < line->arguments.count; i++) {
        const Argument *argument = &line->arguments.items[i];
        g_autofree char *read = !argument->option || argument->option == &machine
                                    ? realpath(argument->value, NULL)
                                    : NULL;
        if (g_strcmp0(read, written) == 0)
            return error_at(error, EXIT_BAD_INPUT, (Location){out, 0},
                            "--out would overwrite this input; name another file");
    }
    return true;
}

static bool read_request(const CommandLine *line, SuggestRequest *request, Error *error)
{
    const char *name = command_line_value(line, &machine, DEFAULT_MACHINE);
    g_autofree const char **settings = command_line_values(line, &set);
    request->out = command_line_value(line, &file_option, "");
    if (!check_output(line, request->out, error) ||
        !machine_load(name, settings, &request->machine, error))
        return false;
    const int builtin = text_find(name, machine_builtin_names);
    request->base = builtin >= 0 && !*settings ? machine_builtin_names[builtin] : NULL;
    OperationDefinition own[MAX_OWN_OPERATIONS];
    const int room = MAX_OWN_OPERATIONS - machine_own_operations(&request->machine, own);
    if (room == 0)
        return error_at(error, EXIT_BAD_INPUT, (Location){name, 0},
                        "it has as many operations as a machine can");
    int64_t operations = MIN(USUAL_OPERATIONS, room);
    if (!command_line_integer(line, &count_option, 1, room, &operations, error))
        return false;
    int64_t runs = RUNS_PER_OPERATION * operations;
    const bool ok = command_line_integer(line, &runs_option, 1, MOST_RUNS, &runs, error);
    request->operations = (int)operations;
    request->runs = (int)runs;
    return ok;
}

static bool suggest_in(const CommandLine *line, const char *scratch, Error *error)
{
    g_autofree char *slotwise = file_installed_path("bin/slotwise");
    int64_t timeout = USUAL_TIMEOUT_SECONDS;
    SuggestRequest request = {0};
    if (!read_request(line, &request, error) ||
        !command_line_integer(line, &run_timeout_option, 1, MOST_TIMEOUT_SECONDS, &timeout, error))
        return false;
    const Tunable blank = {.slotwise = slotwise,
                           .ignores_output = command_line_has(line, &ignore_output_option),
                           .timeout_seconds = (int)timeout,
                           .scratch = scratch};
    TunableArray programs = {0};
    bool ok = read_programs(line, &blank, &programs, error);
    request.programs = programs.items;
    request.program_count = programs.count;
    interrupt_catch();
    ok = ok && suggest(&request, error);
    for (int i = 0; i < programs.count; i++) {
        words_free(&programs.items[i].code);
        words_free(&programs.items[i].running);
    }
    ARRAY_FREE(&programs);
    return ok;
}

static int run_suggest(const CommandLine *line)
{
    Error error;
    g_autoptr(GError) cause = NULL;
    g_autofree char *scratch = g_dir_make_tmp("slotwise-suggest-XXXXXX", &cause);
    const bool ok = scratch ? suggest_in(line, scratch, &error)
                            : error_set(&error, EXIT_FAILED, "%s", cause->message);
    if (scratch)
        file_remove_folder(scratch);
    const ExitStatus status = ok ? EXIT_OK : error_report(&error);
    interrupt_pass_on();
    return status;
}

const Command suggest_command = {
    .name = "suggest",
    .usage = "BENCH... --out FILE [OPTIONS] [-- ARGUMENTS]",
    .summary = "propose operations that would make programs faster",
    .description =
        "Finds the subgraphs of up to three sources that take most cycles, tries the best as "
        "operations in the multiplier's slots, and writes a machine file with each one's measured "
        "gain. "
        "A BENCH is a built-in benchmark or set, a launch file, or the C file of a program, which "
        "is "
        "built with -O2 -flto and --cflags, and given what follows --.",
    .options = (const Option *const[]){&file_option, &count_option, &runs_option, &machine, &set,
                                       &wg, &method, &sched, &param, &flags_option,
                                       &ignore_output_option, &run_timeout_option, NULL},
    .examples =
        "slotwise suggest murmur --out murmur.ini\n"
        "slotwise run murmur --machine murmur.ini\n"
        "slotwise suggest sha.c --machine vliw4 --cflags 'util.c -DROUNDS=20' --out sha.ini\n",
    .min_operands = 1,
    .max_operands = ANY_OPERAND_COUNT,
    .takes_rest = true,
    .run = run_suggest,
};
