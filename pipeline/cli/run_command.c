// `slotwise run` and `slotwise explain`: one job, with the figures or the explanation on stdout.
#include "pipeline/cli/commands.h"
#include "pipeline/cli/explanation.h"
#include "pipeline/cli/manycore_options.h"
#include "pipeline/cli/observers.h"
#include "pipeline/cli/page_options.h"
#include "pipeline/cli/run_c_benchmark.h"
#include "pipeline/cli/run_options.h"
#include "pipeline/cli/run_program.h"
#include "pipeline/launch/file/benchmarks.h"
#include "support/warnings.h"

static int run_subject(const CommandLine *line, Report report)
{
    Error error;
    int status = EXIT_OK;
    const char *subject = line->operands.items[0];
    g_autofree char *source = benchmark_find_program(subject);
    bool ok;
    if (!check_page_options(line, &error))
        ok = false;
    else if (source)
        ok = run_c_benchmark(line, source, report, &error);
    else if (is_program_file(subject))
        ok = run_program(line, &status, &error);
    else if (g_str_has_suffix(subject, ".c"))
        ok = run_c_file(line, report, &status, &error);
    else
        ok = run_launch_file(line, report, &error);
    if (!ok)
        return (int)error_report(&error);
    if (report == REPORT_EXPLANATION && status != EXIT_OK)
        warning_at((Location){subject, 0}, "it exited with status %d", status);
    return report == REPORT_EXPLANATION ? EXIT_OK : status;
}

static int run(const CommandLine *line)
{
    return run_subject(line, REPORT_FIGURES);
}

static int explain(const CommandLine *line)
{
    CommandLine explained = *line;
    memset(&explained.arguments, 0, sizeof explained.arguments);
    for (int index = 0; index < line->arguments.count; index++)
        ARRAY_PUSH(&explained.arguments, line->arguments.items[index]);
    ARRAY_PUSH(&explained.arguments, (Argument){&answer_option, ""});
    const int status = run_subject(&explained, REPORT_EXPLANATION);
    ARRAY_FREE(&explained.arguments);
    return status;
}

const Command run_command = {
    .name = "run",
    .usage = "[OPTIONS] BENCH | FILE.elf | FILE.c [-- ARGUMENTS]",
    .summary = "simulate a kernel or a program, and print its figures",
    .description = "BENCH is a launch file or the name of a built-in benchmark. It is compiled and "
                   "simulated, its results are checked, and its figures are printed.\n"
                   "A program from 'slotwise cc' carries its machine. Its output and exit status "
                   "pass through, and its figures go to stderr. A C file is first compiled as by "
                   "'slotwise cc -O2 -g'.",
    .options = (const Option *const[]){KERNEL_OPTIONS, &profile_use_option, CHOICES_OPTIONS,
                                       &param_option, &reference_option, SIMULATION_OPTIONS,
                                       &profile_option, &dump_option, &explain_option, &html_option,
                                       &graphs_option, &dot_option, &engine_option, &allow_option,
                                       &node_option, &core_option, &dry_run_option, NULL},
    .examples = "slotwise run cldemo --machine urisc-simd --wg 8\n"
                "slotwise run blur.ini --param size=128 --dump result=out.bin --stats blur.json\n"
                "slotwise run hello.elf -- first second\n",
    .min_operands = 1,
    .max_operands = 1,
    .takes_rest = true,
    .run = run,
};

const Command explain_command = {
    .name = "explain",
    .usage = "[OPTIONS] BENCH | FILE.elf | FILE.c [-- ARGUMENTS]",
    .summary = "say where the cycles went, why, and what would help",
    .description = "Runs a launch file, a built-in benchmark or a program, as 'slotwise run' does. "
                   "Prints how the cycles divide, and then each hot loop with its cause. A "
                   "program's own output goes to stderr.",
    .options =
        (const Option *const[]){KERNEL_OPTIONS, &profile_use_option, CHOICES_OPTIONS, &param_option,
                                &reference_option, &stats_option, &max_cycles_option,
                                &detail_option, &what_if_option, &no_run_option, &allow_option,
                                &graphs_option, &dot_option, PAGE_OPTIONS, NULL},
    .examples = "slotwise explain power4\n"
                "slotwise explain life --machine vliw4 --sched ims --detail --graphs graphs\n"
                "slotwise explain life --html life.html --versus '--sched list'\n"
                "slotwise explain filter.c --what-if -- input.pgm\n",
    .min_operands = 1,
    .max_operands = 1,
    .takes_rest = true,
    .run = explain,
};
