// Register pressure in a body's own order, and the spills that lower it.
#pragma once

#include "sched/loop/body.h"

// The most values of a file that are live at once, invariants included.
int pressure_peak(const Body *body, RegisterFile file);

// Spills until the peak is at most `limit`, or until no spill would lower it.
void pressure_limit(Body *body, RegisterFile file, int limit);
