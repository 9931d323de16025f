// `slotwise results`: repeats the experiments that the manual reports.
#include "bench/cli/commands.h"

#include "bench/studies/studies.h"
#include "support/text.h"

static const Option folder_option = {.name = "--out",
                                     .alias = "-o",
                                     .value = "DIR",
                                     .help = "the folder to rewrite (default: results)"};

static bool check_names_given(const CommandLine *line, Error *error)
{
    for (int i = 0; i < line->operands.count; i++)
        if (text_find(line->operands.items[i], study_names) < 0) {
            error_set(error, EXIT_BAD_INPUT, "there is no study '%s'", line->operands.items[i]);
            return error_suggest(error, line->operands.items[i], study_names);
        }
    return true;
}

static bool is_wanted(const CommandLine *line, const char *name)
{
    for (int i = 0; i < line->operands.count; i++)
        if (text_equal(line->operands.items[i], name))
            return true;
    return line->operands.count == 0;
}

static int run_results(const CommandLine *line)
{
    Error error;
    g_auto(Running) running = {0};
    if (!check_names_given(line, &error) || !running_read(line, &running, &error))
        return error_report(&error);
    running.sweep.folder = command_line_value(line, &folder_option, "results");

    SweepEnd worst = SWEEP_SUCCEEDED;
    for (const char *const *name = study_names; *name && worst < SWEEP_INTERRUPTED; name++) {
        const SweepEnd end =
            is_wanted(line, *name) ? study_run(*name, &running.sweep, &error) : worst;
        worst = MAX(worst, end);
    }
    if (worst < SWEEP_INTERRUPTED && !studies_write_page(running.sweep.folder, &error))
        worst = SWEEP_REFUSED;
    return sweep_exit_status(worst, &error);
}

const Command results_command = {
    .name = "results",
    .usage = "[STUDY...] [OPTIONS]",
    .summary = "repeat the experiments that the manual reports",
    .description =
        "Rewrites the folder of results, with a page of tables and figures in README.md. "
        "The studies are best, irregular, programs, thesis, methods, schedulers, repairs, "
        "switches, mechanisms, lanes, slots, clusters, assignment, cores, divergence, stride, "
        "tiles, mapping, collectives, dsp, manycore, manycore-dijkstra, manycore-nodes, "
        "manycore-levels and manycore-cores; the default is all of them.",
    .options = (const Option *const[]){&folder_option, RUNNING_OPTIONS, NULL},
    .examples = "slotwise results\nslotwise results schedulers --out /tmp/results\n",
    .max_operands = ANY_OPERAND_COUNT,
    .run = run_results,
};
