// Cluster assignment by the bottom-up greedy method, BUG.
#pragma once

#include "sched/assign/problem.h"

int *assign_bottom_up(const AssignProblem *problem);
