// The text of `slotwise explain`.
#pragma once

#include "pipeline/launch/run/simulation.h"

// For each kernel, the compiler's remarks under their source lines, and then its loops with the
// cycles that they have taken so far. Free it with g_free.
char *simulation_explain(const Simulation *simulation);
