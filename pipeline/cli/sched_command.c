// `slotwise sched`: schedules one dependence graph, and answers in JSON.
#include "pipeline/cli/commands.h"
#include "pipeline/cli/shared_options.h"
#include "sched/graph/graph_file.h"
#include "sched/schedulers/report.h"
#include "support/file.h"

static const Option block_option = {
    .name = "--block",
    .help = "schedule straight-line code: leave out the edges between iterations",
    .form = OPTION_FLAG};
static const Option conflicts_option = {.name = "--conflicts",
                                        .value = "N",
                                        .help =
                                            "the solver's budget for each II (30000 for exact)"};
static const Option graphviz_option = {
    .name = "--dot", .value = "FILE", .help = "also write the scheduled graph for Graphviz"};

static bool open_scheduler(const CommandLine *line, Scheduler *scheduler, Error *error)
{
    int64_t conflicts = -1;
    if (!command_line_integer(line, &conflicts_option, 0, INT32_MAX, &conflicts, error) ||
        !scheduler_open(command_line_value(line, &sched_option, NULL), scheduler, error))
        return false;
    if (conflicts >= 0)
        scheduler->conflicts = (int)conflicts;
    if (scheduler->kind != SCHEDULER_LLVM)
        return true;
    scheduler_close(scheduler);
    return error_at(error, EXIT_BAD_INPUT, (Location){sched_option.name, 0},
                    "LLVM's pipeliner works on machine code, not on graphs; use it with "
                    "'slotwise run' or 'slotwise cc'");
}

static bool write_answer(const CommandLine *line, const Graph *graph, const GraphReport *report,
                         Error *error)
{
    const char *dot_path = command_line_value(line, &graphviz_option, NULL);
    if (dot_path) {
        g_autofree char *dot = graph_to_dot(graph, &report->schedule, line->operands.items[0]);
        if (!file_write(dot_path, dot, strlen(dot), error))
            return false;
    }
    char *json = json_dumps(report->json, 0);
    g_autofree char *text = g_strconcat(json, "\n", NULL);
    free(json);
    return file_write("-", text, strlen(text), error);
}

static bool schedule_file(const CommandLine *line, const Scheduler *scheduler, Error *error)
{
    Machine machine;
    Graph graph;
    if (!options_read_machine(line, &machine, error) ||
        !graph_read(line->operands.items[0], &machine, &graph, error))
        return false;
    GraphReport report = {0};
    const bool done =
        (command_line_has(line, &block_option) ? report_block(scheduler, &graph, &report, error)
                                               : report_loop(scheduler, &graph, &report, error)) &&
        write_answer(line, &graph, &report, error);
    report_free(&report);
    graph_free(&graph);
    return done;
}

static int run_sched(const CommandLine *line)
{
    Scheduler scheduler;
    Error error;
    if (!open_scheduler(line, &scheduler, &error))
        return error_report(&error);
    const bool done = schedule_file(line, &scheduler, &error);
    scheduler_close(&scheduler);
    return done ? EXIT_OK : error_report(&error);
}

const Command sched_command = {
    .name = "sched",
    .usage = "GRAPH.json [OPTIONS]",
    .summary = "schedule one dependence graph, and print the result as JSON",
    .description = "Finds the smallest initiation interval (II) that the scheduler can reach for a "
                   "loop's dependence graph, ignoring registers. 'slotwise explain --graphs DIR' "
                   "exports the loops of any program as such graphs.",
    .options = (const Option *const[]){MACHINE_OPTIONS, &sched_option, &block_option,
                                       &conflicts_option, &graphviz_option, NULL},
    .examples = "slotwise sched loop.json --sched exact --machine vliw4\n"
                "slotwise sched loop.json --sched ./mine.so --dot loop.dot\n",
    .min_operands = 1,
    .max_operands = 1,
    .run = run_sched,
};
