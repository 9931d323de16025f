// The search goes up from the bound until a schedule fits the registers. One that does not is first
// annealed towards lower pressure. If the II still ends up above the bound for want of registers,
// the search is repeated with the least used invariants kept in memory.
#include "sched/loop/pipeline.h"

#include "sched/graph/check.h"
#include "sched/graph/lifetimes.h"
#include "sched/loop/expand.h"
#include "sched/schedulers/relief.h"
#include "sched/schedulers/search.h"

#include <glib.h>

enum {
    MOST_OPS = 3000,
    POLISH_MOVES = 60, // for each op
    RELIEF_MOVES = 500,
    MOST_RELIEF_MOVES = 400000, // for one schedule
    MOVE_BUDGET = 3000000,      // for one loop
    MOST_SPILL_ROUNDS = 3,
};
static const double most_rejoin_probability = 0.3;

typedef struct Candidate {
    bool exists;
    double cost;
    SchedulerKind author;
    bool optimal;
    Graph graph;
    Kernel kernel;
} Candidate;

typedef struct Pipeliner {
    const Scheduler *scheduler;
    Error *error;
    bool faulty;
    int moves_left;
    double cost_to_beat;
    Candidate best;
    int shortfall[FILE_COUNT]; // the registers missing at the smallest II that had a schedule
    int smallest_ii;           // that had a schedule; 0 if none did
} Pipeliner;

// How often, for each iteration, the pipeline fills and drains. A loop that looks long at all is
// likely to be much longer than a static estimate dares say.
static double restart_rate(const Body *body)
{
    const double rejoining = body_rejoin_probability(body);
    const double leaving = 1 - body_continue_probability(body) - rejoining;
    return rejoining + (leaving < 0.05 ? leaving / 4 : leaving);
}

static double expected_cycles(const Graph *graph, const Kernel *kernel)
{
    const Machine *machine = &graph->machine;
    const int ii = kernel->schedule.ii;
    const double ramps = MAX(0, schedule_length(graph, &kernel->schedule) - ii) +
                         (double)register_set_size(kernel->body.saved) /
                             slot_set_size(machine->units[UNIT_STORE].slots) +
                         (kernel->copies > 1) + 0.01 * kernel->copies;
    return ii + (double)machine->branch_penalty / kernel->copies +
           restart_rate(&kernel->body) * ramps;
}

static void candidate_free(Candidate *candidate)
{
    if (!candidate->exists)
        return;
    graph_free(&candidate->graph);
    kernel_free(&candidate->kernel);
    candidate->exists = false;
}

// Returns whether the schedule fits the registers.
static bool offer(Pipeliner *pipeliner, const Body *body, const Search *search,
                  const Schedule *schedule, SchedulerKind author)
{
    Candidate candidate = {.exists = true, .author = author};
    if (!schedule_check(search->graph, schedule, pipeliner->scheduler->name, pipeliner->error)) {
        pipeliner->faulty = true;
        return false;
    }
    if (!kernel_create(body, search->graph, schedule, &candidate.kernel))
        return false;
    candidate.cost = expected_cycles(search->graph, &candidate.kernel);
    if (candidate.cost >= pipeliner->cost_to_beat) {
        kernel_free(&candidate.kernel);
        return true;
    }
    candidate.optimal = schedule->ii == search->proved_floor && !body->saved;
    candidate.graph = graph_copy(search->graph);
    candidate_free(&pipeliner->best);
    pipeliner->best = candidate;
    pipeliner->cost_to_beat = candidate.cost;
    return true;
}

// The registers of each file that the schedule lacks, and their sum.
static int find_shortfall(const Body *body, const Graph *graph, const Schedule *schedule,
                          int *shortfall)
{
    int total = 0;
    lifetime_max_live(graph, schedule, shortfall);
    for (RegisterFile file = 0; file < FILE_NONE; file++) {
        shortfall[file] = MAX(0, shortfall[file] - kernel_most_registers(body, file));
        total += shortfall[file];
    }
    return total;
}

// Aims at `margin` registers fewer than there are.
static void anneal(Pipeliner *pipeliner, const Body *body, const Graph *graph, int moves_per_op,
                   int margin, Schedule *schedule)
{
    const int moves =
        MIN(MIN(moves_per_op * graph->ops.count, MOST_RELIEF_MOVES), pipeliner->moves_left);
    ReliefRequest request = {.moves_per_op = moves / graph->ops.count};
    for (RegisterFile file = 0; file < FILE_NONE; file++)
        request.limit[file] = kernel_most_registers(body, file) - margin;
    pipeliner->moves_left -= moves;
    if (request.moves_per_op > 0)
        relief_anneal(graph, &request, schedule);
}

// A plug-in's schedule is changed only if it does not fit.
static bool fit_registers(Pipeliner *pipeliner, const Body *body, const Search *search,
                          Schedule *schedule, SchedulerKind author)
{
    const Graph *graph = search->graph;
    bool fits = offer(pipeliner, body, search, schedule, author);
    if (!fits || author != SCHEDULER_PLUGIN) {
        anneal(pipeliner, body, graph, fits ? POLISH_MOVES : RELIEF_MOVES, 0, schedule);
        fits |= offer(pipeliner, body, search, schedule, author);
    }
    int shortfall[FILE_COUNT];
    if (!fits && find_shortfall(body, graph, schedule, shortfall) <= 1) {
        anneal(pipeliner, body, graph, RELIEF_MOVES, 1, schedule);
        fits = offer(pipeliner, body, search, schedule, author);
    }
    if (pipeliner->smallest_ii == 0) {
        pipeliner->smallest_ii = schedule->ii;
        find_shortfall(body, graph, schedule, pipeliner->shortfall);
    }
    return fits;
}

typedef enum Outcome { OUTCOME_NO_SCHEDULE, OUTCOME_NO_REGISTERS, OUTCOME_FITS } Outcome;

static Outcome try_scheduler(Pipeliner *pipeliner, const Body *body, Search *search,
                             SchedulerKind kind, int ii)
{
    Schedule schedule;
    const Attempt attempt = search_try(search, kind, ii, &schedule, pipeliner->error);
    pipeliner->faulty |= attempt == ATTEMPT_INVALID;
    if (attempt != ATTEMPT_FOUND)
        return OUTCOME_NO_SCHEDULE;
    const bool fits = fit_registers(pipeliner, body, search, &schedule, kind);
    schedule_free(&schedule);
    return fits ? OUTCOME_FITS : OUTCOME_NO_REGISTERS;
}

static Outcome try_ii(Pipeliner *pipeliner, const Body *body, Search *search, int ii)
{
    if (pipeliner->scheduler->kind != SCHEDULER_AUTO)
        return try_scheduler(pipeliner, body, search, pipeliner->scheduler->kind, ii);
    const Outcome swing = try_scheduler(pipeliner, body, search, SCHEDULER_SMS, ii);
    const Outcome iterative = try_scheduler(pipeliner, body, search, SCHEDULER_IMS, ii);
    if (swing == OUTCOME_NO_SCHEDULE && iterative == OUTCOME_NO_SCHEDULE)
        return try_scheduler(pipeliner, body, search, SCHEDULER_EXACT, ii);
    return MAX(swing, iterative);
}

// Only `auto` looks past the first II that fits, for one whose ramps are cheaper.
static void search_body(Pipeliner *pipeliner, const Body *body, Search *search)
{
    pipeliner->smallest_ii = 0;
    memset(pipeliner->shortfall, 0, sizeof pipeliner->shortfall);
    int ii = bounds_mii(&search->bounds);
    while (ii < pipeliner->cost_to_beat && ii <= search->unpipelined.ii && !pipeliner->faulty) {
        const Outcome outcome = try_ii(pipeliner, body, search, ii);
        if (outcome == OUTCOME_FITS && pipeliner->scheduler->kind != SCHEDULER_AUTO)
            break;
        ii = MAX(search_next_ii(search, ii), outcome == OUTCOME_NO_SCHEDULE ? 0 : ii + ii / 24);
    }
}

static int least_read_invariant(const Body *body, RegisterFile file)
{
    int reads[REGISTER_COUNT] = {0};
    for (int op = 0; op < body->ops.count; op++)
        for (const Operand *source = body->inputs.items[op].of;
             source < body->inputs.items[op].of + MAX_SOURCES; source++)
            if (source->op == INVARIANT && source->reg != NO_REGISTER)
                reads[source->reg]++;
    int least = NO_REGISTER;
    for (RegisterSet set = body_invariants(body) & file_registers(file); set; set &= set - 1)
        if (least == NO_REGISTER || reads[register_set_first(set)] < reads[least])
            least = register_set_first(set);
    return least;
}

// One more than is missing, since the reloads need a register too.
static bool spill_invariants(Body *body, const int *shortfall)
{
    const RegisterSet before = body->saved;
    for (RegisterFile file = 0; file < FILE_NONE; file++) {
        for (int i = 0; shortfall[file] > 0 && i <= shortfall[file]; i++) {
            const int reg = least_read_invariant(body, file);
            if (reg != NO_REGISTER)
                body_save_invariant(body, reg);
        }
    }
    return body->saved != before;
}

static void search_with_spills(Pipeliner *pipeliner, const Body *original)
{
    Body body = body_copy(original);
    for (int round = 0; round < MOST_SPILL_ROUNDS && !pipeliner->faulty &&
                        spill_invariants(&body, pipeliner->shortfall);
         round++) {
        Graph graph = body_graph(&body);
        Search search = search_create(pipeliner->scheduler, &graph);
        search_body(pipeliner, &body, &search);
        search_free(&search);
        graph_free(&graph);
    }
    body_free(&body);
}

static void record_graph(LoopRecord *record, const Graph *graph)
{
    Bounds bounds = bounds_find(graph);
    graph_free(&record->graph);
    g_free(record->limit);
    record->graph = graph_copy(graph);
    record->limit = bounds_describe(graph, &bounds);
    record->ops = graph->ops.count;
    record->res_mii = bounds.res_mii;
    record->rec_mii = bounds.rec_mii;
    bounds_free(&bounds);
}

static void record_kernel(LoopRecord *record, const Pipeliner *pipeliner, int smallest_ii)
{
    const Candidate *best = &pipeliner->best;
    const Kernel *kernel = &best->kernel;
    record_graph(record, &best->graph);
    record->schedule = schedule_copy(&best->graph, &kernel->schedule);
    record->ii = record->kernel_words = kernel->schedule.ii;
    record->stages = ceil_div(schedule_length(&best->graph, &kernel->schedule), record->ii);
    record->copies = kernel->copies;
    record->optimal = best->optimal || record->ii == MAX(record->res_mii, record->rec_mii);
    g_free(record->scheduler);
    record->scheduler = g_strdup(best->author == SCHEDULER_PLUGIN ? pipeliner->scheduler->name
                                                                  : scheduler_names[best->author]);
    record->spills = 0;
    for (int op = 0; op < kernel->body.ops.count; op++)
        record->spills += kernel->body.ops.items[op].access.spill;
    if (record->ii > smallest_ii)
        record->remark = g_strdup_printf(
            "II %d needs more registers, or longer ramps than it saves", smallest_ii);
    else if (record->ii > MAX(record->res_mii, record->rec_mii))
        record->remark = g_strdup(record->optimal ? "the solver proved that no smaller II exists"
                                                  : "no schedule was found at a smaller II");
}

static const char *pipeline_body(Function *function, const Body *body, Pipeliner *pipeliner)
{
    LoopRecord *record = &function->loops.items[body->loop].record;
    Search search = search_create(pipeliner->scheduler, &record->graph);
    pipeliner->cost_to_beat = pipeliner->scheduler->kind != SCHEDULER_AUTO
                                  ? G_MAXDOUBLE
                                  : search.unpipelined.ii + function->machine.branch_penalty + 0.25;
    search_body(pipeliner, body, &search);
    search_free(&search);
    const int smallest_ii = pipeliner->smallest_ii;
    const bool short_of_registers =
        pipeliner->shortfall[FILE_SCALAR] + pipeliner->shortfall[FILE_VECTOR] > 0;
    search_with_spills(pipeliner, body);
    if (!pipeliner->best.exists || pipeliner->faulty)
        return smallest_ii == 0     ? "no schedule was found"
               : short_of_registers ? "no schedule fits the registers"
                                    : "overlapping its iterations would not pay";
    if (!expand_loop(function, &pipeliner->best.kernel))
        return "its prologue and epilogues would be too large";
    record_kernel(record, pipeliner, smallest_ii);
    return NULL;
}

bool pipeline_loop(Function *function, int loop, const Scheduler *scheduler, const char *refusal,
                   Error *error)
{
    LoopRecord *record = &function->loops.items[loop].record;
    Pipeliner pipeliner = {.scheduler = scheduler, .error = error, .moves_left = MOVE_BUDGET};
    Body body;
    const char *obstacle = body_create(function, loop, &body);
    if (!obstacle && body.ops.count > MOST_OPS)
        obstacle = "it has more than 3000 ops";
    if (!obstacle) {
        body_fold_inductions(&body);
        body_remove_dead_ops(&body);
        Graph graph = body_graph(&body);
        record_graph(record, &graph);
        graph_free(&graph);
        if (refusal)
            obstacle = refusal;
        else if (body_rejoin_probability(&body) > most_rejoin_probability)
            obstacle = "no one path through it is likely enough";
        else
            obstacle = pipeline_body(function, &body, &pipeliner);
    }
    if (obstacle)
        record->remark = g_strdup(obstacle);
    candidate_free(&pipeliner.best);
    body_free(&body);
    return !pipeliner.faulty;
}
