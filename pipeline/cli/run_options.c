#include "pipeline/cli/run_options.h"

#include "pipeline/cli/observers.h"
#include "pipeline/cli/outputs.h"
#include "pipeline/cli/page_options.h"
#include "support/file.h"

#include <string.h>

const Option param_option = {.name = "--param",
                             .value = "NAME=VALUE",
                             .help = "change a parameter of the launch file; may be repeated"};
const Option reference_option = {
    .name = "--reference",
    .value = "NAME",
    .help = "check against scalar, opencl, opencl:PLATFORM or none, whatever the launch file says"};
const Option dump_option = {
    .name = "--dump", .value = "ARG=FILE", .help = "write a buffer's final bytes; may be repeated"};
const Option dry_run_option = {.name = "--dry-run",
                               .help = "only check the options, the launch file and the group size",
                               .form = OPTION_FLAG};
const Option explain_option = {.name = "--explain",
                               .value = "FILE",
                               .help = "write what 'slotwise explain --detail' would print"};
const Option graphs_option = {
    .name = "--graphs",
    .value = "FOLDER",
    .help = "write each loop's dependence graph as JSON, for 'slotwise sched'"};
const Option dot_option = {
    .name = "--dot", .value = "FOLDER", .help = "write each loop's dependence graph for Graphviz"};
const Option engine_option = {
    .name = "--engine",
    .value = "NAME",
    .help = "how to simulate: auto (default), reference, blocks or jit; the figures are the same"};
const Option allow_option = {
    .name = "--allow",
    .value = "PATH",
    .help = "let a program open this file or folder besides the current one; may be repeated"};

bool check_run_outputs(const CommandLine *line, char *const *inputs, Error *error)
{
    static const Option *const outputs[] = {
        &stats_option,   &trace_option,     &dump_option, &explain_option,
        &profile_option, &decisions_option, &html_option, NULL};
    return outputs_check(line, outputs, inputs, error);
}

bool sim_options_open(const CommandLine *line, SimOptions *options, Error *error)
{
    int64_t max_cycles = SIM_DEFAULT_MAX_CYCLES;
    int engine = SIM_ENGINE_AUTO;
    if (!command_line_integer(line, &max_cycles_option, 1, INT64_MAX, &max_cycles, error) ||
        !command_line_choice(line, &engine_option, sim_engine_names, &engine, error))
        return false;
    *options = (SimOptions){.engine = engine, .max_cycles = max_cycles};
    const char *path = command_line_value(line, &trace_option, NULL);
    if (path) {
        options->trace = strcmp(path, "-") == 0 ? stdout : fopen(path, "we");
        if (!options->trace)
            return file_error(error, path, "write");
        sim_trace_write_header(options->trace);
    }
    options->allowed_paths = command_line_values(line, &allow_option);
    return true;
}

bool sim_options_close(const CommandLine *line, SimOptions *options, bool ok, Error *error)
{
    g_free((void *)options->allowed_paths);
    if (!options->trace || options->trace == stdout)
        return ok;
    const bool had_error = ferror(options->trace);
    const bool closed = fclose(options->trace) == 0;
    return ok && ((closed && !had_error) ||
                  file_error(error, command_line_value(line, &trace_option, NULL), "write"));
}

bool write_loop_graphs(const CommandLine *line, const Core *core, const json_t *loops, Error *error)
{
    const char *graphs = command_line_value(line, &graphs_option, NULL);
    const char *dot = command_line_value(line, &dot_option, NULL);
    return (!graphs || export_loop_graphs(core, loops, GRAPH_JSON, graphs, error)) &&
           (!dot || export_loop_graphs(core, loops, GRAPH_DOT, dot, error));
}

bool write_stats(const CommandLine *line, json_t *figures, Error *error)
{
    figures_set_warnings(figures);
    const char *path = command_line_value(line, &stats_option, NULL);
    return !path || figures_write(figures, path, error);
}

bool takes_standard_output(const CommandLine *line)
{
    for (int i = 0; i < line->arguments.count; i++) {
        const Argument argument = line->arguments.items[i];
        if (argument.option &&
            (strcmp(argument.value, "-") == 0 ||
             (argument.option == &dump_option && g_str_has_suffix(argument.value, "=-"))))
            return true;
    }
    return false;
}
