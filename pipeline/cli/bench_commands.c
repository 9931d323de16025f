// The commands that belong to slotwise-bench, which takes this process's place.
#include "pipeline/cli/commands.h"
#include "support/file.h"

#include <unistd.h>

static int hand_over(const Command *command, const CommandLine *line)
{
    g_autofree char *path = file_installed_path("bin/slotwise-bench");
    g_autofree char **words = g_new0(char *, line->rest_count + 3);
    words[0] = path;
    words[1] = (char *)command->name;
    for (int i = 0; i < line->rest_count; i++)
        words[i + 2] = line->rest[i];
    execv(path, words);
    Error error;
    file_error(&error, path, "run");
    return error_report(&error);
}

#define BENCH_COMMAND(word, text)                                                                  \
    static int run_##word(const CommandLine *line)                                                 \
    {                                                                                              \
        return hand_over(&word##_command, line);                                                   \
    }                                                                                              \
    const Command word##_command = {                                                               \
        .name = #word, .summary = (text), .parses_itself = true, .run = run_##word}

BENCH_COMMAND(tune, "search the compiler's choices by simulation");
BENCH_COMMAND(sweep, "run every combination of machines, methods, schedulers and sizes");
BENCH_COMMAND(explore, "search for the machines that give most for their area or energy");
BENCH_COMMAND(plot, "make tables and figures from a sweep");
BENCH_COMMAND(suggest, "propose operations that would make programs faster");
BENCH_COMMAND(mesh, "draw the timeline and the heat map of a run on a manycore");
BENCH_COMMAND(compare, "set two sweeps side by side");
BENCH_COMMAND(report, "write a sweep as one HTML page");
BENCH_COMMAND(results, "repeat the experiments that the manual reports");
BENCH_COMMAND(campaign, "run the benchmarks on seeded random machines");
BENCH_COMMAND(schedulers, "compare the schedulers, loop by loop and in cycles");
