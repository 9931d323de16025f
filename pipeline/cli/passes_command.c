// `slotwise passes`: the names that --disable and --dump-after take.
#include "pipeline/cli/commands.h"
#include "support/passes.h"

static int run_passes(const CommandLine *line)
{
    (void)line;
    printf("%-20s %-10s %s\n", "pass", "--disable", "what it does");
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        const PassInfo *info = pass_info(pass);
        printf("%-20s %-10s %s\n", info->name, info->optional ? "yes" : "no", info->summary);
    }
    return EXIT_OK;
}

const Command passes_command = {
    .name = "passes",
    .usage = "",
    .summary = "list the passes that --disable and --dump-after take",
    .description = "Lists the compiler's passes in the order in which they run.",
    .examples = "slotwise passes\n",
    .run = run_passes,
};
