// The assignment of a small loop that has the least II, whatever registers it needs.
#pragma once

#include "sched/assign/problem.h"

// Replaces `cluster` if it finds an assignment that can be scheduled at a smaller II. Returns an II
// below which no assignment has a schedule. `conflicts` is the solver's budget for each question.
int assign_least_ii(const AssignProblem *problem, int conflicts, int *cluster);
