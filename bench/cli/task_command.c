// `slotwise-bench task`: what each task of a Slurm job array runs.
#include "bench/cli/commands.h"

#include "bench/common/interrupt.h"
#include "bench/sweep/slurm_task.h"
#include "support/text.h"

static int run_task(const CommandLine *line)
{
    Error error;
    int64_t task;
    if (!text_to_integer(line->operands.items[1], 0, INT32_MAX, &task)) {
        error_set(&error, EXIT_BAD_INPUT, "'%s' is not a task's number", line->operands.items[1]);
        return error_report(&error);
    }
    interrupt_catch();
    g_auto(Running) running = {0};
    const bool ok =
        running_read(line, &running, &error) &&
        slurm_task_run(line->operands.items[0], (int)task, running.sweep.threads, &error);
    return sweep_exit_status(ok ? SWEEP_SUCCEEDED : SWEEP_REFUSED, &error);
}

const Command task_command = {
    .name = "task",
    .usage = "FOLDER NUMBER",
    .summary = "do one task of a sweep on Slurm",
    .options = (const Option *const[]){&jobs_option, NULL},
    .min_operands = 2,
    .max_operands = 2,
    .hidden = true,
    .run = run_task,
};
