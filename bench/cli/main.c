// slotwise-bench: the commands that run many measurements and present them. `slotwise` hands them
// over to this program, which in turn knows Slotwise only by its command line.
#include "bench/cli/commands.h"

#include "bench/common/paths.h"
#include "support/file.h"

#include <signal.h>

static const Command *const commands[] = {&sweep_command,
                                          &explore_command,
                                          &plot_command,
                                          &mesh_command,
                                          &compare_command,
                                          &report_command,
                                          &results_command,
                                          &campaign_command,
                                          &schedulers_command,
                                          &tune_command,
                                          &suggest_command,
                                          &task_command,
                                          NULL};

static const Tool tool = {
    .name = "slotwise",
    .version = SLOTWISE_VERSION,
    .summary = "Sweeps benchmarks over machines and compilers, and makes tables and figures.",
    .commands = commands,
};

int main(int argc, char **argv)
{
    // Past a limit on the size of files, a write then fails as it does on a full disk.
    signal(SIGXFSZ, SIG_IGN);
    const int status = tool_main(&tool, argc, argv);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    Error error;
    file_error(&error, "stdout", "write");
    return error_report(&error);
}
