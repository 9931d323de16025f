#include "sched/schedulers/search.h"

#include "sched/graph/check.h"
#include "sched/graph/lifetimes.h"
#include "sched/schedulers/exact.h"
#include "sched/schedulers/iterative.h"
#include "sched/schedulers/least_live.h"
#include "sched/schedulers/list.h"
#include "sched/schedulers/relief.h"
#include "sched/schedulers/slack.h"
#include "sched/schedulers/stages.h"
#include "sched/schedulers/swing.h"

#include <glib.h>

enum { SINGLE_STEPS = 6, MOST_SOLVER_DEFEATS = 3, MOST_AUTO_SOLVER_OPS = 100 };
enum { MOST_LIVE_SOLVER_OPS = 100, FIRST_BOUND_MOVES = 300 };

Search search_create(const Scheduler *scheduler, const Graph *graph)
{
    Search search = {.scheduler = scheduler, .graph = graph, .bounds = bounds_find(graph)};
    search.proved_floor = search.fitting_floor = bounds_mii(&search.bounds);
    search.unpipelined =
        list_schedule(graph, &(ListRequest){.in_order = scheduler->kind == SCHEDULER_NONE});
    list_close_loop(graph, &search.unpipelined);
    return search;
}

void search_free(Search *search)
{
    bounds_free(&search->bounds);
    schedule_free(&search->unpipelined);
    g_free(search->swing_order);
}

static bool run_swing(Search *search, Schedule *schedule)
{
    if (!search->swing_order)
        search->swing_order = swing_order(search->graph, bounds_mii(&search->bounds));
    return swing_schedule(search->graph, search->swing_order, schedule);
}

static bool run_solver(Search *search, Schedule *schedule)
{
    const Scheduler *scheduler = search->scheduler;
    if (search->solver_defeats >= MOST_SOLVER_DEFEATS ||
        (scheduler->kind == SCHEDULER_AUTO && search->graph->ops.count > MOST_AUTO_SOLVER_OPS))
        return false;
    const ExactAnswer answer = exact_schedule_loop(
        search->graph, &(ExactRequest){.conflicts = scheduler->conflicts}, schedule);
    search->solver_defeats += answer == EXACT_UNKNOWN;
    search->proved_floor += answer == EXACT_IMPOSSIBLE && schedule->ii == search->proved_floor;
    search->fitting_floor += answer == EXACT_IMPOSSIBLE && schedule->ii == search->fitting_floor;
    return answer == EXACT_FOUND;
}

// The solver is only asked about an II that the heuristics cannot reach.
static bool reach_ii(Search *search, Schedule *schedule)
{
    return run_swing(search, schedule) || iterative_schedule(search->graph, schedule) ||
           run_solver(search, schedule);
}

static bool have_same_times(const Graph *graph, const Schedule *left, const Schedule *right)
{
    for (int op = 0; op < graph->ops.count; op++)
        if (left->time[op] - left->time[0] != right->time[op] - right->time[0])
            return false;
    return true;
}

// Every schedule that the heuristics find is one that the solver need not.
// Returns whether annealing changed the schedule.
static bool shorten_lifetimes(const Search *search, Schedule *schedule)
{
    const Graph *graph = search->graph;
    if (!search->forbids_restaging)
        stages_shorten_lifetimes(graph, schedule);
    schedule_normalize(graph, schedule);
    if (search->forbids_annealing)
        return false;
    ReliefRequest request = {.moves_per_op = FIRST_BOUND_MOVES};
    memcpy(request.limit, graph->room, sizeof request.limit);
    int moves = 0;
    Schedule before = schedule_copy(graph, schedule);
    relief_anneal(graph, &request, schedule, &moves);
    const bool changed = !have_same_times(graph, &before, schedule);
    schedule_free(&before);
    return changed;
}

// Leaves a schedule that does not fit if it finds none that does.
static void solve_for_registers(Search *search, Schedule *schedule)
{
    const Graph *graph = search->graph;
    const Scheduler *scheduler = search->scheduler;
    const bool was_annealed = shorten_lifetimes(search, schedule);
    Schedule shortened = schedule_copy(graph, schedule);
    if (lifetime_excess(graph, schedule) > 0 && search->solver_defeats < MOST_SOLVER_DEFEATS) {
        const ExactRequest request = {.conflicts = scheduler->register_conflicts,
                                      .room = graph->room};
        const ExactAnswer answer = exact_schedule_loop(graph, &request, schedule);
        search->solver_defeats += answer == EXACT_UNKNOWN;
        search->fitting_floor +=
            answer == EXACT_IMPOSSIBLE && schedule->ii == search->fitting_floor;
    }
    search->is_least_live = lifetime_excess(graph, schedule) == 0 &&
                            least_live_solve(graph, scheduler->register_conflicts, schedule);
    search->is_annealed = was_annealed && have_same_times(graph, &shortened, schedule);
    schedule_free(&shortened);
}

static bool run_exact(Search *search, Schedule *schedule)
{
    if (!reach_ii(search, schedule))
        return false;
    if (search->scheduler->kind == SCHEDULER_EXACT && search->graph->has_room &&
        search->graph->ops.count <= MOST_LIVE_SOLVER_OPS)
        solve_for_registers(search, schedule);
    return true;
}

static bool run_stages(const Graph *graph, Schedule *schedule)
{
    if (!iterative_schedule(graph, schedule))
        return false;
    stages_shorten_lifetimes(graph, schedule);
    return true;
}

static bool run(Search *search, SchedulerKind kind, Schedule *schedule)
{
    switch (kind) {
    case SCHEDULER_SMS:
        return run_swing(search, schedule);
    case SCHEDULER_IMS:
        return iterative_schedule(search->graph, schedule);
    case SCHEDULER_SLACK:
        return slack_schedule(search->graph, schedule);
    case SCHEDULER_STAGE:
        return run_stages(search->graph, schedule);
    case SCHEDULER_AUTO:
    case SCHEDULER_EXACT:
        return run_exact(search, schedule);
    case SCHEDULER_PLUGIN:
        return plugin_schedule(search->scheduler, search->graph, &search->bounds, &search->refusal,
                               schedule);
    default:
        return false;
    }
}

Attempt search_try(Search *search, SchedulerKind kind, int ii, Schedule *schedule, Error *error)
{
    *schedule = schedule_create(search->graph, ii);
    search->is_annealed = false;
    Attempt attempt = run(search, kind, schedule) ? ATTEMPT_FOUND : ATTEMPT_FAILED;
    if (attempt == ATTEMPT_FOUND && kind != SCHEDULER_PLUGIN)
        schedule_normalize(search->graph, schedule);
    if (attempt == ATTEMPT_FOUND &&
        !schedule_check(search->graph, schedule, search->scheduler->name, error))
        attempt = ATTEMPT_INVALID;
    if (attempt == ATTEMPT_FOUND)
        schedule_normalize(search->graph, schedule);
    else
        schedule_free(schedule);
    return attempt;
}

void search_refuse(Search *search, const Schedule *schedule)
{
    search->refusal.reason = lifetime_excess(search->graph, schedule) > 0 ? SLOTWISE_TOO_MANY_LIVE
                                                                          : SLOTWISE_NOT_ALLOCATED;
    search->refusal.ii = schedule->ii;
    lifetime_max_live(search->graph, schedule, search->refusal.max_live);
}

int search_next_ii(const Search *search, int ii)
{
    const int above = ii - search->fitting_floor;
    const int next = ii + 1 + MAX(0, above - SINGLE_STEPS) / 4 + (above > 0 ? ii / 100 : 0);
    return ii < search->unpipelined.ii ? MIN(next, search->unpipelined.ii) : next;
}

// The solver goes on for as long as it refutes every II, up to one that leaves each op to itself.
static bool is_proving(const Search *search, int ii)
{
    return search->graph->has_room && ii == search->fitting_floor &&
           ii <= graph_serial_words(search->graph);
}

Attempt search_smallest_ii(Search *search, Schedule *schedule, Error *error)
{
    const SchedulerKind kind = search->scheduler->kind;
    const int last = search->graph->has_room ? search_last_ii(search) : search->unpipelined.ii;
    for (int ii = bounds_mii(&search->bounds);
         scheduler_pipelines(kind) && (ii <= last || is_proving(search, ii));
         ii = search_next_ii(search, ii)) {
        const Attempt attempt = search_try(search, kind, ii, schedule, error);
        if (attempt == ATTEMPT_FOUND && lifetime_excess(search->graph, schedule) > 0) {
            search_refuse(search, schedule);
            schedule_free(schedule);
        } else if (attempt != ATTEMPT_FAILED) {
            return attempt;
        }
    }
    search->is_least_live = false;
    *schedule = schedule_copy(search->graph, &search->unpipelined);
    if (schedule_check(search->graph, schedule, "list", error))
        return scheduler_pipelines(kind) || lifetime_excess(search->graph, schedule) > 0
                   ? ATTEMPT_FAILED
                   : ATTEMPT_FOUND;
    schedule_free(schedule);
    return ATTEMPT_INVALID;
}
