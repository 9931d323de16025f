// `slotwise debug`: `slotwise run`, with the debugger driving the core.
#include "pipeline/cli/commands.h"
#include "pipeline/cli/manycore_options.h"
#include "pipeline/cli/observers.h"
#include "pipeline/cli/run_options.h"

static int debug(const CommandLine *line)
{
    CommandLine debugged = *line;
    memset(&debugged.arguments, 0, sizeof debugged.arguments);
    for (int index = 0; index < line->arguments.count; index++)
        ARRAY_PUSH(&debugged.arguments, line->arguments.items[index]);
    ARRAY_PUSH(&debugged.arguments, (Argument){&debug_option, ""});
    const int status = run_command.run(&debugged);
    ARRAY_FREE(&debugged.arguments);
    return status;
}

const Command debug_command = {
    .name = "debug",
    .usage = "[OPTIONS] BENCH | FILE.elf [-- ARGUMENTS]",
    .summary = "step through a kernel or a program with gdb's commands",
    .description = "Stops before the first word and takes commands; 'help' lists them. Compile C "
                   "with -g for source lines.",
    .options = (const Option *const[]){&script_option, &eval_option, &batch_option, KERNEL_OPTIONS,
                                       &param_option, &reference_option, SIMULATION_OPTIONS,
                                       &allow_option, &node_option, &core_option, NULL},
    .examples = "slotwise debug hello.elf -- first second\n"
                "slotwise debug blur.ini --batch -ex 'break blur.cl:12' -ex run -ex 'print $v0'\n",
    .min_operands = 1,
    .max_operands = 1,
    .takes_rest = true,
    .run = debug,
};
