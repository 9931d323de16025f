// A schedule in the making, for the methods that choose each op's cluster by where it could issue.
// Placing an op also places the copies that it needs, in the first free slots. A loop's draft has a
// modulo reservation table, but leaves the recurrences to the scheduler that follows.
#pragma once

#include "sched/assign/problem.h"
#include "sched/schedulers/reservations.h"

enum { NOT_PLACED = -1 };

typedef struct Draft {
    const AssignProblem *problem;
    Graph issues; // the ops, and then for each value and cluster the op that may bring it there
    Schedule schedule;
    Reservations table;
    int *cluster;    // by op, or NOT_PLACED
    bool *is_issued; // by issue
    int load[MAX_CLUSTERS];
    IntArray latest; // the issues of the latest placement
} Draft;

// What placing an op in some cluster comes to.
typedef struct Placement {
    bool fits;  // false if the table of a loop has no room
    int finish; // when its results are everywhere that they are known to be needed
    int copies;
} Placement;

// Every op that is not repeatable is to be placed, after those that it waits for.
Draft *draft_create(const AssignProblem *problem, int ii);
void draft_free(Draft *draft);

Placement draft_try(Draft *draft, int op, int cluster);
void draft_place(Draft *draft, int op, int cluster); // where it fits

// Places all ops, or returns false if one fits nowhere.
typedef bool DraftMethod(Draft *draft);

// The assignment of the method's draft: for a loop, at the first II at which it succeeds.
int *assign_by_draft(const AssignProblem *problem, DraftMethod *method);
