// The modulo schedulers ignore registers, so their answer may need more than there are. There are
// three remedies (Llosa, Valero and Ayguadé compare the last two, MICRO 1996), in rising order of
// cost:
//
//  1. Anneal the schedule towards shorter lifetimes, at the same II.
//  2. Spill. That adds ops, so it gives a new version of the body with its own bound on the II.
//  3. Raise the II, so that fewer iterations overlap.
//
// Each version is first tried at its own bound. Then the version with the smallest untried II is
// tried next, for as long as that II could beat the best result so far. With `repair` off,
// only the third remedy is left.
#include "sched/loop/choice.h"

#include "sched/code/spill_slots.h"
#include "sched/graph/check.h"
#include "sched/graph/lifetimes.h"
#include "sched/loop/counted_exit.h"
#include "sched/loop/pressure.h"
#include "sched/schedulers/relief.h"
#include "sched/schedulers/search.h"

#include <glib.h>

// Bounds on compile time.
enum {
    MOST_RELIEF_MOVES = 130000, // of annealing, for one schedule
    MOVE_BUDGET = 500000,       // for one loop
    SHORT_LOOP_BUDGET = 10000,
    MOST_POLISHED_OPS = 150,
    MOST_VERSIONS = 4,
    MOST_COUNTED_LACK = 25, // in registers, when the next II is chosen
    BISECTIONS = 4,
};

// The body with some amount of spill code, and how far the search for its II has come.
typedef struct Version {
    Body body;
    Graph graph;
    Search search;
    int next_ii;
    int smallest_ii;                   // that had a schedule; 0 if none did
    int shortfall[MAX_REGISTER_FILES]; // the registers missing there
    int lack;                          // the fewest missing at the latest II
    bool is_spilled;
    bool fits;
} Version;

typedef struct Chooser {
    const Function *function;
    const Scheduler *scheduler;
    Error *error;
    bool faulty;
    int moves_made;
    int move_budget;
    int unspilled_mii;
    int only_ii; // 0 if any will do
    bool repairs;
    SteadyChoice *best;
} Chooser;

static int tuning(const Chooser *chooser, Heuristic heuristic)
{
    return function_whole(chooser->function, heuristic);
}

static bool may_anneal(const Chooser *chooser)
{
    return chooser->repairs && pass_is_on(chooser->function->runner, PASS_ANNEAL);
}

static Search start_search(const Chooser *chooser, const Graph *graph)
{
    Search search = search_create(chooser->scheduler, graph);
    search.forbids_restaging = !chooser->repairs;
    search.forbids_annealing = !may_anneal(chooser);
    return search;
}

static bool is_small(const Chooser *chooser, const Version *version)
{
    return version->graph.ops.count <= tuning(chooser, HEURISTIC_ANNEALED_LOOP_SIZE);
}

double restart_rate(const Body *body)
{
    const Function *function = body->trace.function;
    const double rejoining = loop_path_rejoins(function, body->path);
    const int trips = function->loops.items[body->path->loop].expected_trips;
    return trips > 0 ? rejoining + 1.0 / trips : 1 - loop_path_continues(body->path);
}

// For one iteration: the II, the stalls of spills and of the closing branch, and a share of the
// prologue and an epilogue. Of two equal schedules, the one with fewer copies is the smaller code.
double steady_expected_cycles(const Graph *graph, const SteadyState *steady)
{
    const Machine *machine = &graph->machine;
    const int ii = steady->schedule.ii;
    const RegisterSet saved = body_saved(&steady->body);
    const double ramps =
        MAX(0, schedule_length(graph, &steady->schedule) - ii) +
        (double)steady->entry_ops / machine->slots +
        (double)registers_total(&saved) / slot_set_size(machine->units[UNIT_STORE].slots) +
        (steady->copies > 1) + 0.01 * steady->copies;
    double stalls = 0;
    for (int op = 0; op < graph->ops.count; op++)
        stalls += spill_stalls(machine, trace_op(&steady->body.trace, op));
    return ii + stalls + (double)closing_penalty(&steady->body) / steady->copies +
           restart_rate(&steady->body) * ramps;
}

void steady_choice_free(SteadyChoice *choice)
{
    if (!choice->exists)
        return;
    graph_free(&choice->graph);
    steady_free(&choice->steady);
    choice->exists = false;
}

static Optimality optimality(const Chooser *chooser, const Version *version, int ii)
{
    // What is proved of one assignment to clusters says nothing of the others.
    if (version->body.least_ii > 0)
        return ii <= version->body.least_ii ? OPTIMAL_FOR_SOURCE : OPTIMAL_UNPROVED;
    if (ii <= chooser->unspilled_mii ||
        (!version->is_spilled && ii == version->search.proved_floor))
        return OPTIMAL_FOR_SOURCE;
    return !version->is_spilled && ii == version->search.fitting_floor ? OPTIMAL_FOR_REGISTERS
                                                                       : OPTIMAL_UNPROVED;
}

// Returns whether the schedule fits the registers.
static bool offer(Chooser *chooser, const Version *version, const Schedule *schedule,
                  SchedulerKind author, bool is_annealed)
{
    SteadyState steady;
    if (!schedule_check(&version->graph, schedule, chooser->scheduler->name, chooser->error)) {
        chooser->faulty = true;
        return false;
    }
    if (!steady_create(&version->body, &version->graph, schedule, &steady))
        return false;
    SteadyChoice *best = chooser->best;
    const double cycles = steady_expected_cycles(&version->graph, &steady);
    if (cycles >= best->cycles) {
        steady_free(&steady);
        return true;
    }
    steady_choice_free(best);
    best->exists = true;
    best->cycles = cycles;
    best->author = author;
    best->optimal = optimality(chooser, version, schedule->ii);
    best->raw.repairs =
        (version->is_spilled ? REPAIR_SPILLS : 0) | (is_annealed ? REPAIR_ANNEALING : 0);
    best->graph = graph_copy(&version->graph);
    best->steady = steady;
    return true;
}

// The registers of each file that the schedule lacks, and their sum.
static int find_shortfall(const Version *version, const Schedule *schedule, int *shortfall)
{
    int total = 0;
    lifetime_max_live(&version->graph, schedule, shortfall);
    for (RegisterFile file = 0; file < MAX_REGISTER_FILES; file++) {
        shortfall[file] = MAX(0, shortfall[file] - version->graph.room[file]);
        total += shortfall[file];
    }
    return total;
}

// Aims at `margin` registers fewer than there are. Returns whether it left a valid schedule.
static bool anneal(Chooser *chooser, const Version *version, Heuristic moves, int margin,
                   Schedule *schedule)
{
    const int ops = version->graph.ops.count;
    ReliefRequest request = {
        .moves_per_op =
            MIN(tuning(chooser, moves), MIN(MOST_RELIEF_MOVES, chooser->move_budget) / ops)};
    for (RegisterFile file = 0; file < MAX_REGISTER_FILES; file++)
        request.limit[file] = version->graph.room[file] - margin;
    return may_anneal(chooser) && chooser->moves_made < chooser->move_budget &&
           relief_anneal(&version->graph, &request, schedule, &chooser->moves_made);
}

static void note_shortfall(Version *version, const Schedule *schedule)
{
    int shortfall[MAX_REGISTER_FILES];
    const int lack = find_shortfall(version, schedule, shortfall);
    if (version->smallest_ii == 0 ||
        (version->smallest_ii == schedule->ii && lack < version->lack)) {
        version->smallest_ii = schedule->ii;
        memcpy(version->shortfall, shortfall, sizeof shortfall);
    }
    version->lack = MIN(version->lack, lack);
}

// Anneals a schedule that needs too many registers, and then polishes it for shorter ramps. The
// allocator may need a register more than MaxLive; then annealing aims one lower. A plug-in's
// schedule is changed only if it does not fit.
static void fit_registers(Chooser *chooser, Version *version, Schedule *schedule,
                          SchedulerKind author, bool may_relieve)
{
    int shortfall[MAX_REGISTER_FILES];
    bool fits = offer(chooser, version, schedule, author,
                      author == SCHEDULER_AUTO || version->search.is_annealed);
    if (!fits)
        search_refuse(&version->search, schedule);
    if (!fits && may_relieve && find_shortfall(version, schedule, shortfall) > 0 &&
        anneal(chooser, version, HEURISTIC_RELIEF_MOVES, 0, schedule))
        fits = offer(chooser, version, schedule, author, true);
    const bool is_final =
        fits && (author == SCHEDULER_PLUGIN || version->graph.ops.count > MOST_POLISHED_OPS);
    if (find_shortfall(version, schedule, shortfall) == 0 && !is_final) {
        if (anneal(chooser, version, HEURISTIC_POLISH_MOVES, 0, schedule))
            fits |= offer(chooser, version, schedule, author, true);
        if (!fits && anneal(chooser, version, HEURISTIC_RELIEF_MOVES, 1, schedule))
            fits = offer(chooser, version, schedule, author, true);
    }
    version->fits |= fits;
    note_shortfall(version, schedule);
}

static bool has_busy_unit(const Graph *graph)
{
    for (int op = 0; op < graph->ops.count; op++)
        if (graph_timing(graph, op)->busy > 1)
            return true;
    return false;
}

static void note_raw_answer(const Graph *graph, const Schedule *schedule, RawAnswer *raw)
{
    raw->ii = schedule->ii;
    lifetime_max_live(graph, schedule, raw->max_live);
    machine_sum_kinds(&graph->machine, raw->max_live);
}

// Returns whether it found a schedule, be it one that does not fit.
static bool try_scheduler(Chooser *chooser, Version *version, SchedulerKind kind, int ii,
                          bool may_relieve)
{
    Schedule schedule;
    const Attempt attempt = search_try(&version->search, kind, ii, &schedule, chooser->error);
    chooser->faulty |= attempt == ATTEMPT_INVALID;
    if (attempt != ATTEMPT_FOUND)
        return false;
    if (!version->is_spilled && chooser->best->raw.ii == 0)
        note_raw_answer(&version->graph, &schedule, &chooser->best->raw);
    fit_registers(chooser, version, &schedule, kind, may_relieve);
    schedule_free(&schedule);
    return true;
}

// Anneals from the ops spread evenly over the II in their own order. In a large loop, that comes
// far closer to fitting than annealing a scheduler's answer does.
static bool try_paced(Chooser *chooser, Version *version, int ii)
{
    if (has_busy_unit(&version->graph))
        return false;
    Schedule schedule = relief_paced_start(&version->graph, ii);
    const bool found = anneal(chooser, version, HEURISTIC_RELIEF_MOVES, 0, &schedule);
    if (found)
        fit_registers(chooser, version, &schedule, SCHEDULER_AUTO, false);
    schedule_free(&schedule);
    return found;
}

static void try_all_schedulers(Chooser *chooser, Version *version, int ii)
{
    const bool small = is_small(chooser, version);
    const bool relieves = small || has_busy_unit(&version->graph);
    bool found = try_scheduler(chooser, version, SCHEDULER_SMS, ii, relieves);
    if (small || !version->fits)
        found |= try_scheduler(chooser, version, SCHEDULER_IMS, ii, relieves);
    if (!version->fits && (found || !small))
        found |= try_paced(chooser, version, ii);
    if (!found)
        try_scheduler(chooser, version, SCHEDULER_EXACT, ii, relieves);
}

// Only `auto` looks past the first II that fits, for one whose ramps are cheaper.
static bool is_worth_a_try(const Chooser *chooser, const Version *version)
{
    if (chooser->only_ii > 0)
        return version->next_ii == chooser->only_ii && !chooser->faulty;
    const int least_gain = version->next_ii / tuning(chooser, HEURISTIC_II_GAIN_PARTS);
    if (version->next_ii + least_gain >= chooser->best->cycles || chooser->faulty ||
        version->next_ii > search_last_ii(&version->search))
        return false;
    if (chooser->scheduler->kind != SCHEDULER_AUTO)
        return !version->fits;
    return chooser->moves_made < chooser->move_budget ||
           (!chooser->best->exists && is_small(chooser, version));
}

static void try_next_ii(Chooser *chooser, Version *version)
{
    const int ii = version->next_ii;
    version->lack = INT32_MAX;
    const SchedulerKind kind = chooser->scheduler->kind;
    if (kind == SCHEDULER_AUTO)
        try_all_schedulers(chooser, version, ii);
    else if (try_scheduler(chooser, version, kind, ii, true) && kind == SCHEDULER_EXACT &&
             !version->fits && chooser->repairs)
        try_scheduler(chooser, version, SCHEDULER_IMS, ii, true);
    version->next_ii = search_next_ii(&version->search, ii);
    const bool is_refuted = version->search.fitting_floor > ii;
    if (version->lack != INT32_MAX && chooser->repairs && !is_refuted)
        version->next_ii = MAX(version->next_ii,
                               ii + ii * CLAMP(version->lack, 1, MOST_COUNTED_LACK) *
                                        tuning(chooser, HEURISTIC_II_PERCENT_PER_REGISTER) / 100);
}

// The one with the smallest II to try, or NULL.
static Version *most_promising(const Chooser *chooser, Version *versions, int count)
{
    Version *best = NULL;
    for (Version *version = versions; version < versions + count; version++)
        if (is_worth_a_try(chooser, version) && (!best || version->next_ii <= best->next_ii))
            best = version;
    return best;
}

// On a wide machine the registers, not the slots, set the II, and the annealing budget may be spent
// on IIs far too small. The version that came closest to fitting then gets a few more tries, which
// bisect the IIs that are left.
static void bisect_what_is_left(Chooser *chooser, Version *versions, int count)
{
    Version *closest = versions;
    for (Version *version = versions; version < versions + count; version++)
        if (version->lack <= closest->lack)
            closest = version;
    const int moves_per_try = MIN(chooser->move_budget, 2 * MOST_RELIEF_MOVES);
    int low = closest->next_ii;
    for (int tries = 0; tries < BISECTIONS && !chooser->faulty; tries++) {
        const int high = (int)MIN(chooser->best->cycles, 2 * low);
        if (high - low <= low / 8)
            return;
        closest->next_ii = low + (high - low) / 3;
        closest->fits = false;
        chooser->move_budget = chooser->moves_made + moves_per_try;
        try_next_ii(chooser, closest);
        if (!closest->fits)
            low = closest->next_ii;
    }
}

// Annealing from another start may fit where the paced one did not. It is tried once, on the most
// spilled version that could still win.
static void anneal_ims_once(Chooser *chooser, Version *versions, int count)
{
    for (Version *version = versions + count; version-- > versions && !chooser->faulty;) {
        const int ii = version->smallest_ii;
        if (ii == 0 || is_small(chooser, version) ||
            ii + MAX(1, ii / tuning(chooser, HEURISTIC_II_GAIN_PARTS)) >= chooser->best->cycles)
            continue;
        chooser->move_budget = chooser->moves_made + MIN(chooser->move_budget, MOST_RELIEF_MOVES);
        try_scheduler(chooser, version, SCHEDULER_IMS, ii, true);
        return;
    }
}

// The search points into the version, which must stay where it is.
static void version_start(Version *version, const Body *body, const int *limit,
                          const Chooser *chooser)
{
    *version = (Version){.body = body_copy(body)};
    for (RegisterFile file = 0; file < MAX_REGISTER_FILES; file++)
        if (chooser->repairs && registers_count(&body->trace.function->allocatable, file) > 0)
            pressure_limit(&version->body, file, limit[file]);
    version->is_spilled = version->body.trace.ops.count > body->trace.ops.count;
    version->graph = body_graph(&version->body);
    version->search = start_search(chooser, &version->graph);
    version->next_ii = MAX(bounds_mii(&version->search.bounds), chooser->only_ii);
}

static void version_free(Version *version)
{
    search_free(&version->search);
    graph_free(&version->graph);
    body_free(&version->body);
}

// False if the version lacks nothing, or could not be spilled as far as was asked.
static bool lower_limits(const Version *version, int step, int *limit)
{
    bool lowered = false;
    for (RegisterFile file = 0; file < MAX_REGISTER_FILES; file++) {
        if (version->shortfall[file] == 0)
            continue;
        const int peak = pressure_peak(&version->body, file);
        if (peak > limit[file])
            continue;
        limit[file] = peak - MIN(version->shortfall[file], step);
        lowered = true;
    }
    return lowered;
}

int steady_bound(const Body *body)
{
    Graph graph = body_graph(body);
    Bounds bounds = bounds_find(&graph);
    const int mii = bounds_mii(&bounds);
    bounds_free(&bounds);
    graph_free(&graph);
    return mii;
}

// Returns the bound of the version with the most spills.
static int try_versions(Chooser *chooser, const Body *body, int spill_step)
{
    int limit[MAX_REGISTER_FILES];
    for (RegisterFile file = 0; file < MAX_REGISTER_FILES; file++) {
        limit[file] = registers_count(&body->trace.function->allocatable, file);
        if (limit[file] > 0 && pressure_peak(body, file) > limit[file])
            limit[file] -= tuning(chooser, HEURISTIC_SPILL_MARGIN);
    }
    chooser->moves_made = 0;
    chooser->move_budget =
        restart_rate(body) > function_real(chooser->function, HEURISTIC_SHORT_LOOP_RESTARTS)
            ? SHORT_LOOP_BUDGET
            : MOVE_BUDGET;
    Version versions[MOST_VERSIONS];
    int count = 0;
    for (Version *version = NULL;
         !version || (chooser->repairs && count < MOST_VERSIONS && !version->fits &&
                      lower_limits(version, spill_step, limit));) {
        version = &versions[count++];
        version_start(version, body, limit, chooser);
        while (version->smallest_ii == 0 && is_worth_a_try(chooser, version))
            try_next_ii(chooser, version);
    }
    SteadyChoice *choice = chooser->best;
    choice->smallest_ii = versions[0].is_spilled ? chooser->unspilled_mii : versions[0].smallest_ii;
    choice->short_of_registers =
        versions[0].is_spilled || (choice->smallest_ii > 0 && !versions[0].fits);
    for (Version *version; (version = most_promising(chooser, versions, count));)
        try_next_ii(chooser, version);
    if (chooser->scheduler->kind == SCHEDULER_AUTO && choice->short_of_registers &&
        chooser->only_ii == 0) {
        bisect_what_is_left(chooser, versions, count);
        anneal_ims_once(chooser, versions, count);
    }
    const int bound = bounds_mii(&versions[count - 1].search.bounds);
    while (count > 0)
        version_free(&versions[--count]);
    return bound;
}

// A body that had to be spilled from the start was never put to the scheduler as it is.
static void ask_without_spills(Chooser *chooser, const Body *body)
{
    Graph graph = body_graph(body);
    Search search = start_search(chooser, &graph);
    Attempt attempt = ATTEMPT_FAILED;
    Schedule schedule;
    for (int ii = chooser->unspilled_mii; attempt == ATTEMPT_FAILED && ii <= search.unpipelined.ii;
         ii = search_next_ii(&search, ii))
        attempt = search_try(&search, chooser->scheduler->kind, ii, &schedule, chooser->error);
    chooser->faulty |= attempt == ATTEMPT_INVALID;
    if (attempt == ATTEMPT_FOUND) {
        note_raw_answer(&graph, &schedule, &chooser->best->raw);
        schedule_free(&schedule);
    }
    search_free(&search);
    graph_free(&graph);
}

static void finish_raw_answer(Chooser *chooser, const Body *body)
{
    SteadyChoice *best = chooser->best;
    const SchedulerKind kind = chooser->scheduler->kind;
    if (best->raw.ii == 0)
        ask_without_spills(chooser, body);
    if (best->raw.ii > 0 && best->steady.schedule.ii > best->raw.ii)
        best->raw.repairs |= REPAIR_LARGER_II;
    if (kind != SCHEDULER_AUTO && best->author != kind)
        best->raw.repairs |= REPAIR_OTHER_SCHEDULER;
}

static bool choose(const Body *body, const Scheduler *scheduler, double cycles_to_beat, int only_ii,
                   SteadyChoice *choice, Error *error)
{
    *choice = (SteadyChoice){.cycles = cycles_to_beat};
    Chooser chooser = {.function = body->trace.function,
                       .scheduler = scheduler,
                       .error = error,
                       .unspilled_mii = steady_bound(body),
                       .only_ii = only_ii,
                       .repairs = pass_is_on(body->trace.function->runner, PASS_REPAIR),
                       .best = choice};
    const int spill_step = tuning(&chooser, HEURISTIC_SPILL_STEP);
    const int bound = try_versions(&chooser, body, spill_step);
    // A steady state so far above its bound has empty slots for many more spills.
    if (chooser.repairs && choice->exists && choice->short_of_registers &&
        2 * choice->steady.schedule.ii > 3 * bound)
        try_versions(&chooser, body, 2 * spill_step);
    if (choice->exists && !chooser.faulty)
        finish_raw_answer(&chooser, body);
    return !chooser.faulty;
}

bool steady_choose(const Body *body, const Scheduler *scheduler, double cycles_to_beat,
                   SteadyChoice *choice, Error *error)
{
    return choose(body, scheduler, cycles_to_beat, 0, choice, error);
}

bool steady_choose_at(const Body *body, const Scheduler *scheduler, int ii, SteadyChoice *choice,
                      Error *error)
{
    return choose(body, scheduler, G_MAXDOUBLE, ii, choice, error);
}
