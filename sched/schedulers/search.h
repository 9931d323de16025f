// The search for a loop's II: the one interface to every modulo scheduler.
#pragma once

#include "sched/graph/bounds.h"
#include "sched/schedulers/scheduler.h"

typedef struct Search {
    const Scheduler *scheduler;
    const Graph *graph;
    Bounds bounds;
    Schedule unpipelined; // the list schedule, whose II no search need pass
    int proved_floor;     // no II below it is possible
    int solver_defeats;
    int *swing_order;
} Search;

typedef enum Attempt { ATTEMPT_FOUND, ATTEMPT_FAILED, ATTEMPT_INVALID } Attempt;

Search search_create(const Scheduler *scheduler, const Graph *graph);
void search_free(Search *search);

// Tries one II. A schedule that is found has passed the checker, starts at time 0, and is the
// caller's to free. ATTEMPT_INVALID fills in the error.
Attempt search_try(Search *search, SchedulerKind kind, int ii, Schedule *schedule, Error *error);

// The II to try after `ii`. The steps grow, so that a large loop is settled in few of them.
int search_next_ii(const Search *search, int ii);

// The schedule with the smallest II that the scheduler finds, ignoring registers. With
// ATTEMPT_FAILED it found none, and `schedule` is the unpipelined one.
Attempt search_smallest_ii(Search *search, Schedule *schedule, Error *error);
