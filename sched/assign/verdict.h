// How good an assignment is, as far as can be told without the scheduler that will follow.
#pragma once

#include "sched/assign/problem.h"

typedef struct Verdict {
    int words; // a loop's bound on the II with its copies, or a block's length when list-scheduled
    double cost; // those words, and the prices of the copies and of the registers that are lacking
} Verdict;

// Settles the assignment first.
Verdict verdict_of(const AssignProblem *problem, int *cluster);

// The best assignment so far. A zeroed one has none yet.
typedef struct BestAssignment {
    int *cluster;
    Verdict verdict;
} BestAssignment;

// Takes over `cluster`, and keeps it if it is better.
Verdict best_assignment_offer(BestAssignment *best, const AssignProblem *problem, int *cluster);

// The II or the length below which no assignment can go.
int assign_lower_bound(const AssignProblem *problem);
