// Asks a plug-in for an assignment, in the terms of slotwise_clusters.h.
#pragma once

#include "sched/assign/problem.h"
#include "support/plugin.h"

// NULL if the plug-in declines. An answer that is not allowed ends the process, with an error.
int *assign_by_plugin(const Plugin *plugin, const AssignProblem *problem);
