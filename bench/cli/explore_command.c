// `slotwise explore`: searches a space of machines for those that give most for their area.
#include "bench/cli/commands.h"

#include "bench/cli/experiment_options.h"
#include "bench/explore/exploration.h"
#include "bench/explore/findings.h"

#include <math.h>

static const Option runs_option = {
    .name = "--runs", .value = "N", .help = "try at most this many machines (default: 100)"};
static const Option seed_option = {
    .name = "--seed", .value = "N", .help = "of the search's random choices (default: 1)"};
static const Option batch_option = {.name = "--batch",
                                    .value = "N",
                                    .help = "try at least this many machines at once (default: 6)"};
static const Option max_area_option = {.name = "--max-area",
                                       .value = "AREA",
                                       .help = "in thousands of gates; larger ones are not run"};
static const Option max_energy_option = {
    .name = "--max-energy", .value = "NJ", .help = "leave machines that use more off the front"};
static const Option x_option = {
    .name = "--x", .value = "FIGURE", .help = "to make small: area (default), cycles or energy_nj"};
static const Option y_option = {
    .name = "--y", .value = "FIGURE", .help = "to make small: cycles (default), area or energy_nj"};
static const Option weight_option = {
    .name = "--weight",
    .value = "BENCH=N",
    .help = "of a benchmark, or of each in a set (default: 1); may be repeated"};
static const Option operations_option = {
    .name = "--operations",
    .value = "FILE",
    .help = "try machines with and without each [operation] of a file, as from 'suggest'"};

static bool read_limit(const CommandLine *line, const Option *option, double *limit, Error *error)
{
    const char *text = command_line_value(line, option, NULL);
    char *end = NULL;
    if (text)
        *limit = g_ascii_strtod(text, &end);
    return !text || (!*end && *limit > 0 && isfinite(*limit)) ||
           error_at(error, EXIT_BAD_INPUT, (Location){option->name, 0},
                    "'%s' is not a number above 0, such as 150 or 62.5", text);
}

static bool read_options(const CommandLine *line, ExploreOptions *options, Error *error)
{
    SearchGoals *goals = &options->goals;
    int64_t runs = options->runs, seed = goals->seed, batch = goals->batch;
    int x = goals->x, y = goals->y;
    if (!command_line_integer(line, &runs_option, 1, MAX_MACHINES_TRIED, &runs, error) ||
        !command_line_integer(line, &seed_option, 0, UINT32_MAX, &seed, error) ||
        !command_line_integer(line, &batch_option, 1, MAX_MACHINES_TRIED, &batch, error) ||
        !command_line_choice(line, &x_option, goal_names, &x, error) ||
        !command_line_choice(line, &y_option, goal_names, &y, error) ||
        !read_limit(line, &max_area_option, &goals->limits[GOAL_AREA], error) ||
        !read_limit(line, &max_energy_option, &goals->limits[GOAL_ENERGY], error))
        return false;
    options->runs = (int)runs;
    goals->seed = (uint32_t)seed;
    goals->batch = (int)batch;
    goals->x = (Goal)x;
    goals->y = (Goal)y;
    options->operations = command_line_value(line, &operations_option, NULL);
    g_autofree char *weights = option_joined(line, &weight_option);
    options->weights = experiment_split_list(weights ? weights : "", false, NULL);
    return x != y || error_set(error, EXIT_BAD_INPUT, "--x and --y are both %s; change one of them",
                               goal_names[x]);
}

static int run_explore(const CommandLine *line)
{
    Error error;
    g_auto(Experiment) experiment = experiment_new();
    g_auto(Running) running = {0};
    ExploreOptions options = explore_options_default();
    const bool ok = read_options(line, &options, &error) &&
                    experiment_options_read(line, "thesis", &experiment, &error) &&
                    running_read(line, &running, &error) &&
                    experiment_options_folder(line, &running.sweep.folder, &error);
    const SweepEnd end =
        ok ? exploration_run(&experiment, &options, &running.sweep, &error) : SWEEP_REFUSED;
    words_free(&options.weights);
    return sweep_exit_status(end, &error);
}

const Command explore_command = {
    .name = "explore",
    .usage = "BENCH... --set KEY=LIST... --out DIR [OPTIONS] [-- ARGUMENTS]",
    .summary = "search for the machines that give most for their area or energy",
    .description =
        "Searches the machines that --machine, --set and --operations span, however many there "
        "are, and writes those that no other beats in both cycles and estimated area to "
        "DIR/front.csv, with their machine files and a figure. A BENCH is what 'slotwise sweep' "
        "takes; the figures of several are geometric means. The other lists take one value each. "
        "The same command again, also with more --runs, reuses the runs that it has made.",
    .options =
        (const Option *const[]){&out_option, &runs_option, &max_area_option, &max_energy_option,
                                &x_option, &y_option, &weight_option, &operations_option,
                                &seed_option, &batch_option, &axis_options[AXIS_MACHINE],
                                RUN_OPTIONS, RUNNING_OPTIONS, NULL},
    .examples = "slotwise explore fft life --set slots=1..8 --set lanes=1,2,4,8 --set "
                "registers=16,32,64 --runs 40 --out core\n"
                "slotwise explore dsp --set packed=no,yes --set slots=1..8 --max-area 300 --y "
                "energy_nj --out frugal\n",
    .max_operands = ANY_OPERAND_COUNT,
    .takes_rest = true,
    .run = run_explore,
};
