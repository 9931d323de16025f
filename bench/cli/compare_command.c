// `slotwise compare`: two sweeps side by side, and an exit status for a project's own checks.
#include "bench/cli/commands.h"

#include "bench/compare/comparison.h"
#include "bench/views/measure.h"

#include <math.h>

enum { RUNS_LISTED = 40 };

// So that 102 against 100 is not more than 2% worse.
static const double rounding_allowance = 1e-12;

static const Option threshold_option = {
    .name = "--threshold",
    .value = "PERCENT",
    .help = "exit with 1 if a run got worse by more than this, or no longer runs right"};
static const Option figure_option = {
    .name = "--y", .value = "FIGURE", .help = "cycles (default), or any other figure of --stats"};
static const Option all_option = {
    .name = "--all", .form = OPTION_FLAG, .help = "list every run, however many there are"};
static const Option format_option = {
    .name = "--format",
    .value = "FORMAT",
    .help = "text (default), markdown, latex, or csv, which lists every run"};

typedef struct Choices {
    int format;
    double threshold; // a fraction; NAN for none
} Choices;

static bool read_choices(const CommandLine *line, Choices *choices, Error *error)
{
    *choices = (Choices){TABLE_TEXT, NAN};
    const char *threshold = command_line_value(line, &threshold_option, NULL);
    if (threshold) {
        char *end;
        choices->threshold = g_ascii_strtod(threshold, &end) / 100;
        if (end == threshold || end[*end == '%'] || !isfinite(choices->threshold) ||
            choices->threshold < 0)
            return error_at(error, EXIT_BAD_INPUT, (Location){threshold_option.name, 0},
                            "'%s' is not a percentage such as 2 or 0.5", threshold);
    }
    return command_line_choice(line, &format_option, table_format_names, &choices->format, error);
}

static void print_table(const Table *table, const char *name, const char *caption, int format)
{
    g_autofree char *text = table_format(table, name, caption, (TableFormat)format);
    fputs(text, stdout);
}

static void print_comparison(const CommandLine *line, const Comparison *comparison, int format)
{
    const bool lists_all = format == TABLE_CSV || command_line_has(line, &all_option) ||
                           comparison->pairs.count <= RUNS_LISTED;
    g_auto(Table) runs = comparison_by_run(comparison, lists_all ? INT32_MAX : RUNS_LISTED);
    if (table_row_count(&runs) > 0) {
        print_table(&runs, "runs", lists_all ? "Run by run." : "The runs that changed most.",
                    format);
        if (format == TABLE_CSV)
            return;
        putchar('\n');
    }
    g_autofree char *changes = words_join(&comparison->changes, "; ");
    g_autofree char *caption = g_strdup_printf(
        "The %s of %s (before) and %s (after), as geometric means of each benchmark's runs.%s%s%s",
        comparison->figure, line->operands.items[0], line->operands.items[1],
        *changes ? " Changed: " : "", changes, *changes ? "." : "");
    g_auto(Table) benchmarks = comparison_by_benchmark(comparison);
    print_table(&benchmarks, "comparison", caption, format);
}

static ExitStatus give_verdict(const Comparison *comparison, double threshold)
{
    fflush(stdout);
    if (comparison->only_before || comparison->only_after)
        fprintf(stderr,
                "Not compared: %d runs only in the first sweep, and %d only in the second.\n",
                comparison->only_before, comparison->only_after);
    if (comparison->unlike)
        fprintf(stderr,
                "Not compared: %d runs whose sizes in the first sweep differ in their outputs.\n",
                comparison->unlike);
    int worse = 0, broken = 0;
    for (int i = 0; i < comparison->pairs.count; i++) {
        const Pair *pair = &comparison->pairs.items[i];
        broken += isnan(pair->new_value);
        worse += !isnan(pair->new_value) &&
                 comparison_loss(comparison, pair) > threshold + rounding_allowance;
    }
    if (!isnan(threshold))
        fprintf(stderr, "%d of %d runs got more than %g%% worse.\n", worse, comparison->pairs.count,
                100 * threshold);
    if (broken)
        fprintf(stderr, "%d of %d runs no longer give figures.\n", broken, comparison->pairs.count);
    return !isnan(threshold) && (worse || broken) ? EXIT_FAILED : EXIT_OK;
}

static int run_compare(const CommandLine *line)
{
    Error error;
    Choices choices;
    g_auto(Results) before = {0};
    g_auto(Results) after = {0};
    g_auto(Filter) filter = {0};
    g_auto(Measure) measure = {0};
    g_auto(Measure) earlier = {0};
    g_auto(Comparison) comparison = {0};
    g_autofree char *where = option_joined(line, &where_option);
    if (!read_choices(line, &choices, &error) ||
        !results_read(line->operands.items[0], RESULTS_RUNS_ONLY, &before, &error) ||
        !results_read(line->operands.items[1], RESULTS_RUNS_ONLY, &after, &error) ||
        !filter_parse(where, (Location){where_option.name, 0}, &after, &filter, &error) ||
        !measure_of_figure(&after.runs, command_line_value(line, &figure_option, "cycles"),
                           (Location){figure_option.name, 0}, &measure, &error) ||
        !measure_of_figure(&before.runs, measure.name, (Location){figure_option.name, 0}, &earlier,
                           &error) ||
        !comparison_make(&before.runs, &after.runs, &filter, measure.name, &comparison, &error))
        return error_report(&error);
    print_comparison(line, &comparison, choices.format);
    results_mention_warnings(&before);
    results_mention_warnings(&after);
    return give_verdict(&comparison, choices.threshold);
}

const Command compare_command = {
    .name = "compare",
    .usage = "BEFORE AFTER [OPTIONS]",
    .summary = "set two sweeps side by side",
    .description = "Compares two sweeps, given as folders or as results files, run by run and for "
                   "each benchmark. An axis on which they share no value is taken as what changed, "
                   "and they are joined on the others.",
    .options = (const Option *const[]){&threshold_option, &figure_option, &where_option,
                                       &all_option, &format_option, NULL},
    .examples = "slotwise compare with-list with-sms\n"
                "slotwise compare recorded/results.csv today --threshold 2\n",
    .min_operands = 2,
    .max_operands = 2,
    .run = run_compare,
};
