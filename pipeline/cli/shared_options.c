#include "pipeline/cli/shared_options.h"

#include "isa/machine/machine_file.h"
#include "support/text.h"

const Option machine_option = {
    .name = "--machine",
    .value = "NAME|FILE",
    .help = "a built-in machine or a machine file (default: " DEFAULT_MACHINE ")"};
const Option set_option = {
    .name = "--set",
    .value = "KEY=VALUE",
    .help = "change a key of the machine file, such as mul.latency=2; may be repeated"};
const Option sched_option = {
    .name = "--sched",
    .value = "NAME|FILE",
    .help = "auto (default), none, list, sms, ims, exact, llvm, or the path of a plug-in"};
const Option disable_option = {
    .name = "--disable",
    .value = "PASS",
    .help = "turn an optimization off; 'slotwise passes' lists them; may be repeated"};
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
const Option preset_option = {
    .name = "--preset",
    .value = "thesis",
    .help = "the published set-up: a call for each group, no merging, list scheduling"};
const Option stats_option = {
    .name = "--stats", .value = "FILE", .help = "write the figures as JSON; - is stdout"};
const Option trace_option = {
    .name = "--trace", .value = "FILE", .help = "write every executed operation as CSV"};
const Option max_cycles_option = {
    .name = "--max-cycles", .value = "N", .help = "stop a program that runs for longer"};

bool options_read_machine(const CommandLine *line, Machine *machine, Error *error)
{
    g_autofree const char **settings = command_line_values(line, &set_option);
    return machine_load(command_line_value(line, &machine_option, DEFAULT_MACHINE), settings,
                        machine, error);
}

static bool read_passes(const CommandLine *line, const Option *option,
                        bool (*apply)(PassSwitches *, const char *, Error *),
                        PassSwitches *switches, Error *error)
{
    g_autofree const char **lists = command_line_values(line, option);
    for (const char **list = lists; *list; list++) {
        g_auto(GStrv) names = text_split_list(*list);
        for (char **name = names; *name; name++)
            if (!apply(switches, *name, error))
                return false;
    }
    return true;
}

bool options_read_codegen(const CommandLine *line, CodegenOptions *options, Error *error)
{
    *options = (CodegenOptions){.level = OPT_2,
                                .scheduler = command_line_value(line, &sched_option, NULL)};
    return options_read_machine(line, &options->machine, error) &&
           read_passes(line, &disable_option, pass_switches_disable, &options->passes, error) &&
           read_passes(line, &dump_after_option, pass_switches_dump_after, &options->passes, error);
}
