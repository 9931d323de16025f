#include "sched/schedulers/report.h"

#include "sched/graph/check.h"
#include "sched/graph/graph_file.h"
#include "sched/graph/lifetimes.h"
#include "sched/schedulers/exact.h"
#include "sched/schedulers/least_live.h"
#include "sched/schedulers/list.h"
#include "sched/schedulers/search.h"

#include <glib.h>

static void add_schedule(const Scheduler *scheduler, const Graph *graph, GraphReport *report)
{
    g_autofree char *name = g_utf8_make_valid(scheduler->name, -1);
    json_object_update_new(
        report->json, json_pack("{s:o, s:o, s:i, s:s, s:s, s:i}", "time",
                                json_from_ints(report->schedule.time, graph->ops.count), "slot",
                                json_from_ints(report->schedule.slot, graph->ops.count), "length",
                                schedule_length(graph, &report->schedule), "sched", name, "machine",
                                graph->machine.name, "version", GRAPH_FORMAT_VERSION));
}

static void add_max_live(const Graph *graph, bool is_least, GraphReport *report)
{
    int max_live[MAX_REGISTER_FILES];
    lifetime_max_live(graph, &report->schedule, max_live);
    machine_sum_kinds(&graph->machine, max_live);
    json_object_update_new(report->json,
                           json_pack("{s:i, s:i, s:i, s:o*}", "max_live",
                                     max_live[FILE_SCALAR] + max_live[FILE_VECTOR],
                                     "max_live_scalar", max_live[FILE_SCALAR], "max_live_vector",
                                     max_live[FILE_VECTOR], "max_live_optimal",
                                     graph->has_room ? json_boolean(is_least) : NULL));
}

static void add_loop_figures(const Search *search, const char *status, GraphReport *report)
{
    const Graph *graph = search->graph;
    const Schedule *schedule = &report->schedule;
    json_t *cycle = json_array();
    for (int i = 0; i < search->bounds.critical_cycle.count; i++)
        json_array_append_new(cycle, json_integer(search->bounds.critical_cycle.items[i].from));
    g_autofree char *limit = bounds_describe(graph, &search->bounds);
    json_object_update_new(report->json,
                           json_pack("{s:s, s:i, s:i, s:s, s:o}", "status", status, "lower_bound",
                                     search->fitting_floor, "stages",
                                     ceil_div(schedule_length(graph, schedule), schedule->ii),
                                     "limit", limit, "critical_cycle", cycle));
    add_max_live(graph, search->is_least_live, report);
}

bool report_loop(const Scheduler *scheduler, const Graph *graph, GraphReport *report, Error *error)
{
    Search search = search_create(scheduler, graph);
    const Attempt attempt = search_smallest_ii(&search, &report->schedule, error);
    if (attempt != ATTEMPT_INVALID) {
        const bool optimal = report->schedule.ii == search.fitting_floor &&
                             lifetime_excess(graph, &report->schedule) == 0;
        report->json =
            json_pack("{s:i, s:i, s:i, s:b}", "ii", report->schedule.ii, "res_mii",
                      search.bounds.res_mii, "rec_mii", search.bounds.rec_mii, "optimal", optimal);
        add_schedule(scheduler, graph, report);
        add_loop_figures(&search,
                         attempt != ATTEMPT_FOUND ? "none found"
                         : optimal                ? "proved optimal"
                                                  : "best found",
                         report);
    }
    search_free(&search);
    return attempt != ATTEMPT_INVALID;
}

// Replaces the schedule if the solver finds one of `words` within the graph's room.
static ExactAnswer solve_block(const Graph *graph, int conflicts, int words, Schedule *schedule)
{
    const ExactRequest request = {.conflicts = conflicts,
                                  .room = graph->has_room ? graph->room : NULL};
    Schedule found = schedule_create(graph, 0);
    const ExactAnswer answer = exact_schedule_block(graph, &request, words, &found);
    const bool takes = answer == EXACT_FOUND && conflicts > 0;
    schedule_free(takes ? schedule : &found);
    if (takes)
        *schedule = found;
    return answer;
}

// Allows ever more words, until the schedule fits the registers or more words cannot help.
static void fit_block(const Graph *graph, int conflicts, Schedule *schedule)
{
    const int most = graph_serial_words(graph);
    for (int words = schedule_length(graph, schedule); lifetime_excess(graph, schedule) > 0;
         words = MIN(2 * words, most))
        if (solve_block(graph, conflicts, words, schedule) != EXACT_FOUND && words >= most)
            return;
}

// Returns whether no shorter schedule exists. With no conflicts to spend, it only asks that.
static bool shorten(const Graph *graph, int conflicts, Schedule *schedule)
{
    for (;;) {
        const ExactAnswer answer =
            solve_block(graph, conflicts, schedule_length(graph, schedule) - 1, schedule);
        if (answer != EXACT_FOUND || conflicts == 0)
            return answer == EXACT_IMPOSSIBLE;
    }
}

// A graph on its own has no exits, and nothing comes before or after it.
static Attempt ask_plugin(const Scheduler *scheduler, const Graph *graph, Schedule *schedule,
                          Error *error)
{
    BlockFacts facts = {.timings = g_new(SlotwiseTiming, graph->ops.count + 1),
                        .room = graph->has_room ? graph->room : NULL};
    for (int op = 0; op < graph->ops.count; op++)
        facts.timings[op] = (SlotwiseTiming){.tail = 1};
    for (int i = 0; i < graph->results.count; i++) {
        const GraphResult *result = &graph->results.items[i];
        ARRAY_PUSH(&facts.values, (SlotwiseValue){result->op, plugin_file(result->file)});
    }
    KeepArray keeps = lifetime_keeps(graph, 0);
    for (int i = graph->results.count; i < keeps.count; i++) {
        const Keep *keep = &keeps.items[i];
        ARRAY_PUSH(&facts.uses, (SlotwiseUse){keep->result, keep->user, keep->lag});
    }
    ARRAY_FREE(&keeps);
    *schedule = schedule_create(graph, 0);
    const Attempt attempt = plugin_schedule_block(scheduler, graph, &facts, schedule, error);
    block_facts_free(&facts);
    return attempt;
}

bool report_block(const Scheduler *scheduler, const Graph *graph, GraphReport *report, Error *error)
{
    const bool has_plugin = plugin_schedules_blocks(scheduler);
    if (!has_plugin && scheduler->kind != SCHEDULER_NONE && scheduler->kind != SCHEDULER_LIST &&
        scheduler->kind != SCHEDULER_EXACT && scheduler->kind != SCHEDULER_AUTO)
        return error_at(error, EXIT_BAD_INPUT, (Location){"--block", 0},
                        "'%s' schedules only loops; use none, list, exact or auto, or a plug-in "
                        "that defines " BLOCK_SCHEDULER_ENTRY,
                        scheduler->name);
    const Attempt attempt =
        has_plugin ? ask_plugin(scheduler, graph, &report->schedule, error) : ATTEMPT_FAILED;
    if (attempt == ATTEMPT_INVALID)
        return false;
    if (attempt == ATTEMPT_FAILED) {
        schedule_free(&report->schedule);
        report->schedule =
            list_schedule(graph, &(ListRequest){.in_order = scheduler->kind == SCHEDULER_NONE});
    }
    const bool solves = scheduler->kind == SCHEDULER_EXACT || scheduler->kind == SCHEDULER_AUTO;
    if (solves)
        fit_block(graph, scheduler->conflicts, &report->schedule);
    const bool fits =
        lifetime_excess(graph, &report->schedule) == 0 && (!has_plugin || attempt == ATTEMPT_FOUND);
    const bool optimal =
        fits && shorten(graph, solves ? scheduler->conflicts : 0, &report->schedule);
    const bool is_least_live =
        solves && fits && graph->has_room &&
        least_live_solve(graph, scheduler->register_conflicts, &report->schedule);
    report->json = json_pack("{s:b, s:s}", "optimal", optimal, "status",
                             !fits     ? "none found"
                             : optimal ? "proved optimal"
                                       : "best found");
    add_schedule(scheduler, graph, report);
    add_max_live(graph, is_least_live, report);
    return schedule_check(graph, &report->schedule, scheduler->name, error);
}

void report_free(GraphReport *report)
{
    schedule_free(&report->schedule);
    json_decref(report->json);
}
