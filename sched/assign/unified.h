// Cluster assignment by unified assign-and-schedule, UAS.
#pragma once

#include "sched/assign/problem.h"

int *assign_unified(const AssignProblem *problem);
