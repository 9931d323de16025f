#include "sched/loop/compact.h"

#include "sched/graph/check.h"
#include "sched/graph/lifetimes.h"
#include "sched/loop/rotating.h"
#include "sched/schedulers/relief.h"

#include <glib.h>

enum { MOST_MOVES = 130000 }; // of annealing; a bound on compile time

static bool adopt(SteadyChoice *choice, const Body *body, const Schedule *schedule, SteadyForm form)
{
    SteadyState steady;
    if (!steady_create_as(form, body, &choice->graph, schedule, &steady))
        return false;
    const double cycles = steady_expected_cycles(&choice->graph, &steady);
    const double price = function_real(body->trace.function, HEURISTIC_COMPACT_LOOP_PRICE);
    if (cycles > choice->cycles * (1 + price)) {
        steady_free(&steady);
        return false;
    }
    steady_free(&choice->steady);
    choice->steady = steady;
    choice->cycles = cycles;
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

static bool try_form(SteadyChoice *choice, const Body *body, SteadyForm form)
{
    Schedule schedule = schedule_copy(&choice->graph, &choice->steady.schedule);
    bool adopted = adopt(choice, body, &schedule, form);
    Error ignored;
    if (!adopted && make_room(choice, form, &schedule) &&
        schedule_check(&choice->graph, &schedule, "annealing", &ignored) &&
        adopt(choice, body, &schedule, form)) {
        choice->raw.repairs |= REPAIR_ANNEALING;
        adopted = true;
    }
    schedule_free(&schedule);
    return adopted;
}

void steady_compact(SteadyChoice *choice)
{
    const SteadyState *steady = &choice->steady;
    if (!choice->exists || !rotation_is_usable(&steady->body))
        return;
    Body body = body_copy(&steady->body);
    FOR_EACH_REGISTER (reg, &steady->borrowed)
        body.trace.values.items[trace_entry_value(&body.trace, reg)].home = NO_HOME;
    const bool has_ramps = steady->start > 0 && body.trace.function->machine.predication;
    if (!(has_ramps && try_form(choice, &body, FORM_KERNEL_ONLY)) && steady->copies > 1)
        try_form(choice, &body, FORM_ROTATING);
    body_free(&body);
}
