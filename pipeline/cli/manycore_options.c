#include "pipeline/cli/manycore_options.h"

#include "pipeline/cli/run_program.h"
#include "support/text.h"

const Option node_option = {.name = "--node",
                            .value = "N",
                            .help = "on a manycore, the node to debug or trace; 0 is the master "
                                    "(default: 0 for a program, 1 for a kernel)"};
const Option core_option = {
    .name = "--core", .value = "N", .help = "and the core in that node (default: 0)"};

bool watches_worker(const CommandLine *line)
{
    int64_t node;
    return text_to_integer(command_line_value(line, &node_option, "0"), 1, INT32_MAX, &node);
}

bool manycore_open(const CommandLine *line, const Machine *machine, SimOptions *options,
                   Manycore **manycore, Error *error)
{
    if (!machine_is_manycore(machine))
        return !(command_line_has(line, &node_option) || command_line_has(line, &core_option)) ||
               error_set(error, EXIT_BAD_INPUT,
                         "--node and --core are for a manycore, and '%s' has one core",
                         machine->name);
    const Platform *platform = &machine->platform;
    int64_t node = !is_program_file(line->operands.items[0]), core = 0;
    if (!command_line_integer(line, &node_option, 0, platform_workers(platform), &node, error) ||
        !command_line_integer(line, &core_option, 0, node > 0 ? platform->node.cores - 1 : 0, &core,
                              error))
        return false;
    *manycore = manycore_new(machine, (CorePlace){(int)node, (int)core}, options);
    return true;
}
