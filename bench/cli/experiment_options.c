// Reads an experiment from the command line, and from the file that it may name.
#include "bench/cli/experiment_options.h"

#include "bench/experiment/experiment_file.h"

#define LIST_OPTION(option, text) {.name = (option), .value = "LIST", .help = (text)}

const Option axis_options[AXIS_KIND_COUNT] = {
    [AXIS_MACHINE] =
        LIST_OPTION("--machine", "built-in machines and machine files (default: vliw4-simd)"),
    [AXIS_WG] = LIST_OPTION("--wg", "work-group sizes (default: each launch file's own)"),
    [AXIS_METHOD] =
        LIST_OPTION("--method", "of auto (default), plain, loops, unroll, replicate, wfv"),
    [AXIS_SCHED] = LIST_OPTION(
        "--sched",
        "of auto (default), none, list, sms, ims, slack, stage, exact, llvm, and plug-ins"),
    [AXIS_ASSIGN] = LIST_OPTION(
        "--assign", "of auto (default), none, bug, uas, partition, exact, and plug-ins"),
    [AXIS_PRESET] = LIST_OPTION("--preset", "of none and thesis"),
    [AXIS_OPT] = LIST_OPTION("--opt", "optimization levels, of 0, 1, 2 (default) and 3"),
    [AXIS_DISABLE] = LIST_OPTION("--disable", "passes to turn off in turn; A+B is both, none is "
                                              "neither, and each is none and then every one alone"),
    [AXIS_PROFILE_USE] =
        LIST_OPTION("--profile-use",
                    "of none (default), self, which trains each run on itself, and JSON profiles"),
    [AXIS_COST_MODEL] = LIST_OPTION("--cost-model", "of none (default) and cost-model plug-ins"),
    [AXIS_CHOICES] = LIST_OPTION("--choices", "of none (default) and files that 'tune' wrote"),
    [AXIS_PASS_PLUGIN] = LIST_OPTION("--pass-plugin", "of none (default) and LLVM pass plug-ins"),
    [AXIS_TECHNOLOGY] = LIST_OPTION(
        "--technology", "of none (default) and files of coefficients for area and energy"),
    [AXIS_SET] = {.name = "--set",
                  .value = "KEY=LIST",
                  .help = "values of a machine key, as in mul.latency=1..4; may be repeated"},
    [AXIS_HEURISTIC] = {.name = "--heuristic",
                        .value = "NAME=LIST",
                        .help =
                            "values of a constant that 'slotwise passes' lists; may be repeated"},
    [AXIS_PARAM] = {.name = "--param",
                    .value = "NAME=LIST",
                    .help = "values of a launch file's parameter, or of {NAME} in a program's "
                            "arguments; may be repeated"},
};
const Option out_option = {
    .name = "--out", .alias = "-o", .value = "DIR", .help = "the folder for the results"};
const Option flags_option = {
    .name = "--cflags", .value = "FLAGS", .help = "for compiling C programs, such as '-O3 -lm'"};
const Option ignore_output_option = {.name = "--ignore-output",
                                     .form = OPTION_FLAG,
                                     .help =
                                         "let a C program print something else on each machine"};
const Option timeout_option = {
    .name = "--timeout", .value = "SECONDS", .help = "stop a run that takes longer (default: 600)"};
const Option max_cycles_option = {
    .name = "--max-cycles", .value = "N", .help = "stop a run that takes more cycles"};
const Option fraction_option = {
    .name = "--fraction", .value = "N", .help = "run one combination in N, spread over every axis"};
const Option no_baseline_option = {
    .name = "--no-baseline", .form = OPTION_FLAG, .help = "do not run the best-scalar baseline"};
const Option baseline_wg_option =
    LIST_OPTION("--baseline-wg", "the baseline's work-group sizes (default: the sweep's)");
const Option no_explain_option = {.name = "--no-explain",
                                  .form = OPTION_FLAG,
                                  .help = "keep no explanation of each run for the report"};

static bool add_operands(const CommandLine *line, const Catalogue *catalogue, const char *directory,
                         Experiment *experiment, Error *error)
{
    const char *file = NULL;
    for (int i = 0; i < line->operands.count; i++) {
        const char *operand = line->operands.items[i];
        if (experiment_file_recognize(operand)) {
            if (file)
                return error_set(error, EXIT_BAD_INPUT,
                                 "'%s' and '%s' are both experiments; sweep them one at a time",
                                 file, operand);
            file = operand;
            if (!experiment_file_read(file, catalogue, experiment, error))
                return false;
            continue;
        }
        g_auto(Words) words = experiment_split_list(operand, true, directory);
        for (int j = 0; j < words.count; j++)
            if (!experiment_add_benchmark(experiment, catalogue, words.items[j],
                                          (Origin){{0}, directory}, error))
                return false;
    }
    return true;
}

// What follows `--` is the arguments of the C programs, or if there are none, a host program.
static bool add_rest(const CommandLine *line, const char *directory, Experiment *experiment,
                     Error *error)
{
    const char *flags = command_line_value(line, &flags_option, NULL);
    bool has_programs = false;
    for (int i = 0; i < experiment->subjects.count; i++) {
        Subject *subject = &experiment->subjects.items[i];
        if (subject->kind != SUBJECT_PROGRAM)
            continue;
        has_programs = true;
        words_add_vector(&subject->arguments, line->rest);
        subject->ignores_output |= command_line_has(line, &ignore_output_option);
        if (flags && !experiment_add_flags(subject, flags, (Location){flags_option.name, 0}, error))
            return false;
    }
    if (!has_programs && (flags || command_line_has(line, &ignore_output_option)))
        return error_set(error, EXIT_BAD_INPUT, "%s is for C programs, and there is none",
                         flags ? flags_option.name : ignore_output_option.name);
    if (has_programs || line->rest_count == 0)
        return true;
    Subject host = {.kind = SUBJECT_HOST,
                    .name = g_path_get_basename(line->rest[0]),
                    .directory = g_strdup(directory)};
    words_add_vector(&host.arguments, line->rest);
    return experiment_add_subject(experiment, host, (Location){0}, error);
}

static bool add_axis(const Argument *argument, AxisKind kind, const char *directory,
                     Experiment *experiment, Error *error)
{
    const Origin origin = {{argument->option->name, 0}, directory};
    if (kind < AXIS_SET)
        return experiment_add_values(experiment, kind, NULL, argument->value, origin, error);
    g_auto(GStrv) sides = g_strsplit(argument->value, "=", 2);
    if (g_strv_length(sides) != 2 || !*g_strstrip(sides[0]))
        return error_at(error, EXIT_BAD_INPUT, origin.where, "'%s' must be %s, as in %s",
                        argument->value, argument->option->value,
                        kind == AXIS_SET     ? "mul.latency=1,2,4"
                        : kind == AXIS_PARAM ? "n=1000,2000"
                                             : "NAME=1,2,4");
    return experiment_add_values(experiment, kind, sides[0], sides[1], origin, error);
}

static bool read_limits(const CommandLine *line, Experiment *experiment, Error *error)
{
    int64_t timeout = experiment->timeout_seconds, fraction = experiment->fraction;
    if (!command_line_integer(line, &timeout_option, 1, MAX_TIMEOUT_SECONDS, &timeout, error) ||
        !command_line_integer(line, &fraction_option, 1, MAX_RUNS, &fraction, error))
        return false;
    experiment->timeout_seconds = (int)timeout;
    experiment->fraction = (int)fraction;
    experiment->with_baseline &= !command_line_has(line, &no_baseline_option);
    experiment->with_explanations &= !command_line_has(line, &no_explain_option);
    if (command_line_has(line, &max_cycles_option)) {
        g_free(experiment->max_cycles);
        experiment->max_cycles = g_strdup(command_line_value(line, &max_cycles_option, NULL));
    }
    return true;
}

bool experiment_options_read(const CommandLine *line, const char *usual_set, Experiment *experiment,
                             Error *error)
{
    g_autofree char *directory = g_get_current_dir();
    g_auto(Catalogue) catalogue = {0};
    bool ok = catalogue_read(&catalogue, error) &&
              add_operands(line, &catalogue, directory, experiment, error) &&
              add_rest(line, directory, experiment, error) && read_limits(line, experiment, error);
    for (int i = 0; ok && i < line->arguments.count; i++)
        for (AxisKind kind = AXIS_MACHINE; ok && kind < AXIS_KIND_COUNT; kind++)
            if (line->arguments.items[i].option == &axis_options[kind])
                ok = add_axis(&line->arguments.items[i], kind, directory, experiment, error);
    g_autofree char *sizes = option_joined(line, &baseline_wg_option);
    if (ok && sizes)
        ok = experiment_add_baseline_sizes(
            experiment, sizes, (Origin){{baseline_wg_option.name, 0}, directory}, error);
    if (ok && experiment->subjects.count == 0)
        ok = experiment_add_benchmark(experiment, &catalogue, usual_set, (Origin){{0}, directory},
                                      error);
    return ok;
}

bool experiment_options_folder(const CommandLine *line, const char **folder, Error *error)
{
    *folder = command_line_value(line, &out_option, "");
    return **folder || error_set(error, EXIT_BAD_INPUT, "say where the results go, with --out DIR");
}
