#include "pipeline/cli/shared_options.h"

#include "isa/machine/machine_file.h"
#include "pipeline/launch/file/extent.h"
#include "pipeline/measure/figures_json.h"
#include "sched/assign/assigner.h"
#include "sched/schedulers/scheduler.h"
#include "support/text.h"
#include "support/warnings.h"

const Option machine_option = {
    .name = "--machine",
    .value = "NAME|FILE",
    .help = "a built-in machine or a machine file (default: " DEFAULT_MACHINE ")"};
const Option set_option = {
    .name = "--set",
    .value = "KEY=VALUE",
    .help = "change a key of the machine file, such as mul.latency=2; may be repeated"};
const Option sched_option = {.name = "--sched",
                             .value = "NAME|FILE",
                             .help = "auto (default), none, list, sms, ims, slack, stage, exact, "
                                     "llvm, or the path of a plug-in"};
const Option assign_option = {.name = "--assign",
                              .value = "NAME|FILE",
                              .help = "how operations get their clusters: auto (default), none, "
                                      "bug, uas, partition, exact, or the path of a plug-in"};
const Option disable_option = {
    .name = "--disable",
    .value = "PASS",
    .help = "turn an optimization off; 'slotwise passes' lists them; may be repeated"};
const Option heuristic_option = {
    .name = "--heuristic",
    .value = "NAME=VALUE",
    .help = "change a heuristic's constant; 'slotwise passes' lists them; may be repeated"};
const Option time_passes_option = {
    .name = "--time-passes", .help = "print each pass's time on stderr", .form = OPTION_FLAG};
const Option dump_after_option = {.name = "--dump-after",
                                  .value = "PASS",
                                  .help = "print the code on stderr after a pass; may be repeated"};
const Option method_option = {
    .name = "--method",
    .value = "NAME",
    .help = "how a group's work-items are run: auto (default), plain, loops, unroll, replicate "
            "or wfv"};
const Option wg_option = {
    .name = "--wg", .value = "SIZE", .help = "the work-group size, such as 8 or 8x4"};
const Option sub_group_size_option = {
    .name = "--sub-group-size",
    .value = "N",
    .help = "the work-items of a sub-group, unless the kernel says (default: the lanes)"};
const Option preset_option = {
    .name = "--preset",
    .value = "thesis",
    .help = "the published set-up: a call for each group, no merging, list scheduling"};
const Option opt_option = {
    .name = "--opt", .value = "LEVEL", .help = "optimize as cc does with -O0, 1, 2 (default) or 3"};
const Option profile_use_option = {
    .name = "--profile-use",
    .value = "FILE",
    .help = "compile with the counts in a JSON profile that 'slotwise run --profile' wrote"};
const Option pass_plugin_option = {
    .name = "--pass-plugin",
    .alias = "-fpass-plugin",
    .value = "FILE",
    .help = "run an LLVM pass plug-in on C and on kernels; may be repeated"};
const Option stats_option = {
    .name = "--stats", .value = "FILE", .help = "write the figures as JSON; - is stdout"};
const Option trace_option = {
    .name = "--trace", .value = "FILE", .help = "write every executed operation as CSV"};
const Option max_cycles_option = {
    .name = "--max-cycles", .value = "N", .help = "stop a program that runs for longer"};

const Option quiet_option = {
    .name = "--quiet", .alias = "-q", .help = "do not print the figures", .form = OPTION_FLAG};

// Such a machine is legal, but is mostly made by raising a base's `slots` alone.
void warn_of_empty_slot(const Machine *machine, const char *origin)
{
    unsigned used = 0;
    for (Unit unit = 0; unit < machine_units_end(machine); unit++)
        used |= machine->units[unit].slots;
    const int first_empty = g_bit_nth_lsf(~used, -1);
    if (first_empty < machine->slots)
        warning_at(
            (Location){origin, 0},
            "slot %d has no unit and stays empty; add it to a unit's slots, such as alu.slots",
            first_empty);
}

bool options_read_machine(const CommandLine *line, Machine *machine, Error *error)
{
    g_autofree const char **settings = command_line_values(line, &set_option);
    const char *name = command_line_value(line, &machine_option, DEFAULT_MACHINE);
    if (!machine_load(name, settings, machine, error))
        return false;
    warn_of_empty_slot(machine, *settings ? set_option.name : name);
    return options_check_operations(line, machine, error);
}

static bool read_passes(const CommandLine *line, const Option *option,
                        bool (*apply)(PassSettings *, const char *, Error *),
                        PassSettings *settings, Error *error)
{
    g_autofree const char **lists = command_line_values(line, option);
    for (const char **list = lists; *list; list++) {
        g_auto(GStrv) names = text_split_list(*list);
        for (char **name = names; *name; name++)
            if (!apply(settings, *name, error))
                return false;
    }
    return true;
}

static bool read_heuristics(const CommandLine *line, Heuristics *heuristics, Error *error)
{
    g_autofree const char **lists = command_line_values(line, &heuristic_option);
    for (const char **list = lists; *list; list++) {
        g_auto(GStrv) assignments = g_strsplit(*list, ",", -1);
        for (char **assignment = assignments; *assignment; assignment++)
            if (!heuristics_assign(heuristics, *assignment, error))
                return false;
    }
    return true;
}

static bool check_scheduler(const char *name, Error *error)
{
    Scheduler scheduler;
    if (!name)
        return true;
    if (!scheduler_open(name, &scheduler, error))
        return false;
    scheduler_close(&scheduler);
    return true;
}

static bool check_assigner(const char *name, Error *error)
{
    Assigner assigner;
    if (!assigner_open(name, &assigner, error))
        return false;
    assigner_close(&assigner);
    return true;
}

static bool read_codegen_for(const CommandLine *line, const Machine *machine,
                             CodegenOptions *options, Error *error)
{
    *options = (CodegenOptions){.machine = *machine,
                                .level = OPT_2,
                                .scheduler = command_line_value(line, &sched_option, NULL),
                                .assigner = command_line_value(line, &assign_option, NULL)};
    options->passes.report_times = command_line_has(line, &time_passes_option);
    return check_scheduler(options->scheduler, error) && check_assigner(options->assigner, error) &&
           read_heuristics(line, &options->passes.heuristics, error) &&
           read_passes(line, &disable_option, pass_settings_disable, &options->passes, error) &&
           read_passes(line, &dump_after_option, pass_settings_dump_after, &options->passes, error);
}

static bool read_pass_plugins(const CommandLine *line, KernelOptions *options, Error *error)
{
    g_autofree const char **paths = command_line_values(line, &pass_plugin_option);
    for (int i = 0; paths[i]; i++) {
        if (i == MAX_PASS_PLUGINS)
            return error_at(error, EXIT_BAD_INPUT, (Location){pass_plugin_option.name, 0},
                            "there can be at most %d", MAX_PASS_PLUGINS);
        options->pass_plugins[i] = pass_plugin_open(paths[i], error);
        if (!options->pass_plugins[i])
            return false;
    }
    return true;
}

bool options_read_kernel(const CommandLine *line, KernelOptions *options, Error *error)
{
    Machine machine;
    return options_read_machine(line, &machine, error) &&
           options_read_kernel_for(line, &machine, options, error);
}

bool options_read_kernel_for(const CommandLine *line, const Machine *machine,
                             KernelOptions *options, Error *error)
{
    static const char *const presets[] = {"none", "thesis", NULL};
    *options = (KernelOptions){0};
    int preset = 0;
    if (!read_codegen_for(line, machine, &options->codegen, error) ||
        !read_pass_plugins(line, options, error) ||
        !command_line_choice(line, &preset_option, presets, &preset, error))
        return false;
    if (preset > 0)
        kernel_options_use_thesis_preset(options);
    options->codegen.scheduler =
        command_line_value(line, &sched_option, options->codegen.scheduler);

    static const char *const level_names[] = {"0", "1", "2", "3", NULL};
    static const OptLevel levels[] = {OPT_NONE, OPT_1, OPT_2, OPT_3};
    int level = 2;
    if (!command_line_choice(line, &opt_option, level_names, &level, error))
        return false;
    options->codegen.level = levels[level];

    int method = options->method;
    Extent size = {0};
    const char *size_text = command_line_value(line, &wg_option, NULL);
    if (!command_line_choice(line, &method_option, method_names, &method, error) ||
        (size_text && !group_size_parse(wg_option.name, size_text, &size, error)))
        return false;
    static const char *const sub_group_sizes[] = {"1", "2", "4", "8", "16", "32", "64", NULL};
    int doublings = -1;
    if (!command_line_choice(line, &sub_group_size_option, sub_group_sizes, &doublings, error))
        return false;
    options->sub_group_size = doublings < 0 ? 0 : 1 << doublings;
    options->method = method;
    for (int i = 0; i < LAUNCH_DIMENSIONS; i++)
        options->group_size[i] = (int)size.size[i];
    return true;
}

bool options_read_profile(const CommandLine *line, BranchCounts **profile, Error *error)
{
    const char *path = command_line_value(line, &profile_use_option, NULL);
    *profile = path ? branch_counts_read(path, error) : NULL;
    return !path || *profile;
}

void options_describe_kernel(const CommandLine *line, const KernelOptions *options, json_t *figures)
{
    const char *scheduler = options->codegen.scheduler;
    json_object_set_new(figures, "method", json_string(method_names[options->method]));
    json_object_set_new(figures, "sched", figures_text(scheduler ? scheduler : "auto"));
    if (options->codegen.assigner)
        json_object_set_new(figures, "assign", figures_text(options->codegen.assigner));
    const char *preset = command_line_value(line, &preset_option, NULL);
    if (preset)
        json_object_set_new(figures, "preset", figures_text(preset));
    options_describe_steering(line, options->codegen.passes.steering, figures);
    if (options->profile)
        json_object_set_new(figures, "profile_use", figures_text(options->profile->path));
    g_autofree const char **paths = command_line_values(line, &pass_plugin_option);
    g_autofree char *plugins = g_strjoinv(",", (char **)paths);
    if (*plugins)
        json_object_set_new(figures, "pass_plugin", figures_text(plugins));
    g_autofree char *disabled = pass_settings_disabled_text(&options->codegen.passes);
    if (*disabled)
        json_object_set_new(figures, "disable", json_string(disabled));
    g_autofree char *heuristics = heuristics_changed_text(&options->codegen.passes.heuristics);
    if (*heuristics)
        json_object_set_new(figures, "heuristic", json_string(heuristics));
}
