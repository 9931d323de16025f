// The choice of a steady state for a loop's body: its spills, its II, its schedule and its
// registers.
#pragma once

#include "sched/loop/steady_state.h"
#include "sched/records/loop_record.h"
#include "sched/schedulers/scheduler.h"

typedef struct SteadyChoice {
    bool exists;
    double cycles; // expected, for one iteration
    SchedulerKind author;
    Optimality optimal;
    RawAnswer raw;
    Graph graph;
    SteadyState steady;

    // These two explain a large II, or why there is no steady state.
    int smallest_ii; // at which a schedule was found, fitting or not; 0 if none was
    bool short_of_registers;
} SteadyChoice;

// The larger of the two bounds on the body's II.
int steady_bound(const Body *body);

// How often, for each iteration, the pipeline fills and drains: when the loop is entered, and when
// an iteration leaves the pipelined path and comes back.
double restart_rate(const Body *body);
double steady_expected_cycles(const Graph *graph, const SteadyState *steady); // of one iteration

// Looks for one that takes fewer than `cycles_to_beat`. Fails only if a scheduler returns an
// invalid schedule. Either way, free the choice.
bool steady_choose(const Body *body, const Scheduler *scheduler, double cycles_to_beat,
                   SteadyChoice *choice, Error *error);
// The same for one II alone, whatever it costs. `ii` is at least the body's bound.
bool steady_choose_at(const Body *body, const Scheduler *scheduler, int ii, SteadyChoice *choice,
                      Error *error);
void steady_choice_free(SteadyChoice *choice);
