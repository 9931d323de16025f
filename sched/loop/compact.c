#include "sched/loop/compact.h"

#include "sched/graph/check.h"
#include "sched/graph/lifetimes.h"
#include "sched/graph/paths.h"
#include "sched/loop/rotating.h"
#include "sched/schedulers/relief.h"

#include <glib.h>

enum { MOST_MOVES = 130000 }; // of annealing; a bound on compile time

typedef struct Compaction {
    SteadyChoice *choice;
    Body body;      // with no register borrowed
    double allowed; // the cycles that an iteration may lose
} Compaction;

// For a call of the function. The blocks' own frequencies do not know the expected trip counts.
static double iterations_of(const Function *function, const LoopPath *path)
{
    const Loop *loop = &function->loops.items[path->loop];
    const double frequency = function->blocks.items[path->blocks.items[0]].frequency;
    const double leaves = 1 - loop_path_continues(path) - loop_path_rejoins(function, path);
    return loop->expected_trips > 0 ? frequency * leaves * loop->expected_trips : frequency;
}

double cycles_for_each_loop(const Function *function)
{
    double ops = 0;
    for (int i = 0; i < function->layout.count; i++) {
        const Block *block = &function->blocks.items[function->layout.items[i]];
        ops += block->loop == NO_LOOP ? block->frequency * block->ops.count : 0;
    }
    for (int loop = 0; loop < function->loops.count; loop++) {
        LoopPath path;
        if (!loop_path_find(function, loop, &path))
            ops += iterations_of(function, &path) * path.joined.ops.count;
        loop_path_free(&path);
    }
    return ops / function->machine.slots / MAX(function->loops.count, 1);
}

// Kernel-only code takes whole passes to fill and drain. A prologue and an epilogue are packed
// anew, and then lose only what the longest chain of one iteration forces on them.
static int words_lost_in_draining(const Graph *graph, const SteadyState *steady)
{
    const int ii = steady->schedule.ii;
    g_autofree int *depths = graph_depths(graph, 0, FORWARD);
    int chain = ii;
    for (int op = 0; op < graph->ops.count; op++)
        chain = MAX(chain, depths[op] + 1);
    return steady->rotation.stages.count * ii + MAX(0, steady->start) - chain;
}

// The choice keeps its cycles, so that plans are compared as they would be without this step.
static bool adopt(const Compaction *compaction, const Schedule *schedule, SteadyForm form)
{
    SteadyChoice *choice = compaction->choice;
    SteadyState steady;
    if (!steady_create_as(form, &compaction->body, &choice->graph, schedule, &steady))
        return false;
    double lost = steady_expected_cycles(&choice->graph, &steady) - choice->cycles;
    if (form == FORM_KERNEL_ONLY) {
        // It gains nothing by a schedule that is shorter within the same stages.
        const int shortening = schedule_length(&choice->graph, &choice->steady.schedule) -
                               schedule_length(&choice->graph, schedule);
        lost += restart_rate(&steady.body) *
                (shortening + words_lost_in_draining(&choice->graph, &steady));
    }
    if (lost > compaction->allowed) {
        steady_free(&steady);
        return false;
    }
    steady_free(&choice->steady);
    choice->steady = steady;
    return true;
}

// The schedule was annealed until it just fitted. A ring has gaps, and the predicates take
// registers too. False if it has that much room already, or may not be changed.
static bool make_room(const SteadyChoice *choice, SteadyForm form, Schedule *schedule)
{
    const Function *function = choice->steady.body.trace.function;
    const Graph *graph = &choice->graph;
    if (choice->author == SCHEDULER_PLUGIN || !pass_is_on(function->runner, PASS_REPAIR) ||
        !pass_is_on(function->runner, PASS_ANNEAL))
        return false;
    ReliefRequest request = {.moves_per_op = MIN(function_whole(function, HEURISTIC_RELIEF_MOVES),
                                                 MOST_MOVES / graph->ops.count)};
    int max_live[MAX_REGISTER_FILES];
    lifetime_max_live(graph, schedule, max_live);
    const int stages = ceil_div(schedule_length(graph, schedule), schedule->ii);
    bool is_tight = false;
    for (RegisterFile file = 0; file < MAX_REGISTER_FILES; file++) {
        request.limit[file] =
            MAX(0, graph->room[file] - 1 -
                       (form == FORM_KERNEL_ONLY && file == FILE_SCALAR ? stages : 0));
        is_tight |= max_live[file] > request.limit[file];
    }
    int moves = 0;
    return is_tight && relief_anneal(graph, &request, schedule, &moves);
}

static bool try_form(const Compaction *compaction, SteadyForm form)
{
    SteadyChoice *choice = compaction->choice;
    Schedule schedule = schedule_copy(&choice->graph, &choice->steady.schedule);
    bool adopted = adopt(compaction, &schedule, form);
    Error ignored;
    if (!adopted && make_room(choice, form, &schedule) &&
        schedule_check(&choice->graph, &schedule, "annealing", &ignored) &&
        adopt(compaction, &schedule, form)) {
        choice->raw.repairs |= REPAIR_ANNEALING;
        adopted = true;
    }
    schedule_free(&schedule);
    return adopted;
}

void steady_compact(SteadyChoice *choice, double share)
{
    const SteadyState *steady = &choice->steady;
    if (!choice->exists || !rotation_is_usable(&steady->body))
        return;
    const Function *function = steady->body.trace.function;
    const double iterations = MAX(iterations_of(function, steady->body.path), G_MINFLOAT);
    Compaction compaction = {
        .choice = choice,
        .body = body_copy(&steady->body),
        .allowed =
            MAX(function_real(function, HEURISTIC_COMPACT_LOOP_PRICE) * choice->cycles,
                function_real(function, HEURISTIC_COMPACT_FUNCTION_PRICE) * share / iterations)};
    Trace *trace = &compaction.body.trace;
    FOR_EACH_REGISTER (reg, &steady->borrowed)
        trace->values.items[trace_entry_value(trace, reg)].home = NO_HOME;
    const bool has_ramps = steady->start > 0 && function->machine.predication;
    if (!(has_ramps && try_form(&compaction, FORM_KERNEL_ONLY)) && steady->copies > 1)
        try_form(&compaction, FORM_ROTATING);
    body_free(&compaction.body);
}
