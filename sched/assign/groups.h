// Ever coarser groups of a problem's ops, such that few values pass from one group to another.
#pragma once

#include "sched/assign/problem.h"

// Group n is members[first[n]] up to members[first[n + 1]].
typedef struct Grouping {
    int count;
    int *first;
    int *members;
} Grouping;

typedef ARRAY(Grouping) GroupingArray;

// The first has a group for each op that is not repeatable and may change cluster. `delay_prices`,
// by read, say which ops it is most urgent to keep together.
GroupingArray groupings_find(const AssignProblem *problem, const double *delay_prices);
void groupings_free(GroupingArray *groupings);
