// Cluster assignment by graph partitioning.
#pragma once

#include "sched/assign/problem.h"

// Different seeds may give different assignments; one seed always gives the same.
int *assign_by_partition(const AssignProblem *problem, uint32_t seed);
