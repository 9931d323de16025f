// `slotwise sched`: schedules dependence graphs, and answers in JSON.
#include "pipeline/cli/commands.h"
#include "pipeline/cli/outputs.h"
#include "pipeline/cli/shared_options.h"
#include "sched/assign/assigned_report.h"
#include "sched/graph/graph_file.h"
#include "support/file.h"

#include <time.h>

static const Option block_option = {
    .name = "--block",
    .help = "schedule straight-line code: leave out the edges between iterations",
    .form = OPTION_FLAG};
static const Option fit_option = {
    .name = "--fit-registers",
    .help = "keep MaxLive within the graph's 'registers', or else the machine's",
    .form = OPTION_FLAG};
static const Option conflicts_option = {.name = "--conflicts",
                                        .value = "N",
                                        .help =
                                            "the solver's budget for each II (30000 for exact)"};
static const Option graphviz_option = {
    .name = "--dot", .value = "FILE", .help = "also write the scheduled graph for Graphviz"};

static const Option time_option = {
    .name = "--time", .help = "add the CPU time of the search, as 'seconds'", .form = OPTION_FLAG};
static const Option answer_option = {
    .name = "-o", .value = "FILE", .help = "write the answers here, not to standard output"};

static bool open_scheduler(const CommandLine *line, Scheduler *scheduler, Error *error)
{
    int64_t conflicts = -1;
    if (!command_line_integer(line, &conflicts_option, 0, INT32_MAX, &conflicts, error) ||
        !scheduler_open(command_line_value(line, &sched_option, NULL), scheduler, error))
        return false;
    if (conflicts >= 0)
        scheduler->conflicts = (int)conflicts;
    scheduler->register_conflicts = scheduler->conflicts;
    if (scheduler->kind != SCHEDULER_LLVM)
        return true;
    scheduler_close(scheduler);
    return error_at(error, EXIT_BAD_INPUT, (Location){sched_option.name, 0},
                    "LLVM's pipeliner works on machine code, not on graphs; use it with "
                    "'slotwise run' or 'slotwise cc'");
}

static bool draw_graph(const CommandLine *line, const Graph *graph, const Schedule *schedule,
                       Error *error)
{
    const char *path = command_line_value(line, &graphviz_option, NULL);
    if (!path)
        return true;
    if (line->operands.count > 1)
        return error_set(error, EXIT_BAD_INPUT, "--dot draws one graph; name only one");
    g_autofree char *dot = graph_to_dot(graph, schedule, line->operands.items[0]);
    return file_write(path, dot, strlen(dot), error);
}

static bool answer_graph(const CommandLine *line, const Scheduler *scheduler,
                         const Assigner *assigner, Graph *graph, GString *answers, Error *error)
{
    GraphReport report = {0};
    const clock_t start = clock();
    const bool is_block = command_line_has(line, &block_option);
    const int floor = graph_assign(assigner, graph, !is_block);
    bool done = is_block ? report_block(scheduler, graph, &report, error)
                         : report_loop(scheduler, graph, &report, error);
    if (done)
        report_add_clusters(graph, floor, &report);
    if (done && command_line_has(line, &time_option))
        json_object_set_new(report.json, "seconds",
                            json_real((double)(clock() - start) / CLOCKS_PER_SEC));
    done = done && draw_graph(line, graph, &report.schedule, error);
    if (done) {
        char *json = json_dumps(report.json, JSON_REAL_PRECISION(6));
        g_string_append_printf(answers, "%s\n", json);
        free(json);
    }
    report_free(&report);
    return done;
}

static bool answer_files(const CommandLine *line, const Scheduler *scheduler,
                         const Assigner *assigner, Error *error)
{
    Machine machine;
    g_autoptr(GString) answers = g_string_new(NULL);
    static const Option *const outputs[] = {&answer_option, &graphviz_option, NULL};
    bool done =
        outputs_check(line, outputs, NULL, error) && options_read_machine(line, &machine, error);
    for (int i = 0; done && i < line->operands.count; i++) {
        Graph graph;
        if (!graph_read(line->operands.items[i], &machine, &graph, error))
            return false;
        graph.has_room = command_line_has(line, &fit_option);
        done = answer_graph(line, scheduler, assigner, &graph, answers, error);
        graph_free(&graph);
    }
    return done && file_write(command_line_value(line, &answer_option, "-"), answers->str,
                              answers->len, error);
}

static int run_sched(const CommandLine *line)
{
    Scheduler scheduler;
    Error error;
    if (!open_scheduler(line, &scheduler, &error))
        return error_report(&error);
    Assigner assigner;
    bool done = assigner_open(command_line_value(line, &assign_option, NULL), &assigner, &error);
    if (command_line_has(line, &conflicts_option))
        assigner.conflicts = scheduler.conflicts;
    done = done && answer_files(line, &scheduler, &assigner, &error);
    assigner_close(&assigner);
    scheduler_close(&scheduler);
    return done ? EXIT_OK : error_report(&error);
}

const Command sched_command = {
    .name = "sched",
    .usage = "GRAPH.json... [OPTIONS]",
    .summary = "schedule dependence graphs, and print a line of JSON for each",
    .description = "Finds the smallest initiation interval (II) that the scheduler can reach for a "
                   "loop's dependence graph. 'slotwise explain --graphs DIR' "
                   "exports the loops of any program as such graphs.",
    .options = (const Option *const[]){MACHINE_OPTIONS, &sched_option, &assign_option,
                                       &block_option, &fit_option, &conflicts_option,
                                       &graphviz_option, &time_option, &answer_option, NULL},
    .examples = "slotwise sched loop.json --sched exact --machine vliw4\n"
                "slotwise sched loop.json --sched ./mine.so --dot loop.dot\n",
    .min_operands = 1,
    .max_operands = ANY_OPERAND_COUNT,
    .run = run_sched,
};
