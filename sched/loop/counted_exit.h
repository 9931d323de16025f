// The exit of a hardware loop in a software pipeline. It reads no register and takes no slot, so
// the schedulers never see it: the body's graph leaves it out, and it gets its time afterwards.
#pragma once

#include "sched/loop/body.h"

enum { NO_EXIT = -1 };

int counted_exit_of(const Body *body); // an op, or NO_EXIT
// Whether the graph leaves it out. It must be the last op for that, as it nearly always is.
bool counted_exit_is_free(const Body *body);

// The time for a free exit among the other ops. False if every word has another branch.
bool counted_exit_time(const Body *body, const Schedule *schedule, int *time);

// The stall of the branch that closes the loop.
int closing_penalty(const Body *body);
