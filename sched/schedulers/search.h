// The search for a loop's II: the one interface to every modulo scheduler.
#pragma once

#include "sched/schedulers/plugin.h"

typedef struct Search {
    const Scheduler *scheduler;
    const Graph *graph;
    Bounds bounds;
    Schedule unpipelined; // the list schedule, whose II no search need pass
    int proved_floor;     // no II below it is possible
    int fitting_floor;    // none below it is possible within the graph's room
    bool is_least_live;   // the latest schedule's MaxLive is proved least for its II
    // Before it counts registers, `exact` restages and anneals its schedule, unless these forbid
    // it.
    bool forbids_restaging;
    bool forbids_annealing;
    bool is_annealed; // the latest schedule is what that annealing left
    int solver_defeats;
    Refusal refusal;
    int *swing_order;
} Search;

Search search_create(const Scheduler *scheduler, const Graph *graph);
void search_free(Search *search);

// Tries one II. A schedule that is found has passed the checker, starts at time 0, and is the
// caller's to free. ATTEMPT_INVALID fills in the error.
Attempt search_try(Search *search, SchedulerKind kind, int ii, Schedule *schedule, Error *error);

// Tells the scheduler, at its next try, that this answer could not be given registers.
void search_refuse(Search *search, const Schedule *schedule);

// The II to try after `ii`. The steps grow, so that a large loop is settled in few of them.
int search_next_ii(const Search *search, int ii);

// The largest II that is worth a try. With few registers, it may pay to go slower than the list
// schedule, which ignores them.
static inline int search_last_ii(const Search *search)
{
    return search->unpipelined.ii + search->unpipelined.ii / 4;
}

// The schedule with the smallest II that the scheduler finds within the graph's room, if it has
// any. With ATTEMPT_FAILED it found none, and `schedule` is the unpipelined one.
Attempt search_smallest_ii(Search *search, Schedule *schedule, Error *error);
