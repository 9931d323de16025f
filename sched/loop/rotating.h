// Registers for a steady state that is written once, on a machine whose registers rotate.
#pragma once

#include "sched/loop/steady_state.h"

// Whether the machine and the settings allow it, and no block of the loop makes a call.
bool rotation_is_usable(const Body *body);

// Fills in the steady state's rotation, positions and registers from its lifetimes, and finds
// `predicates` more scalar registers for its stages. False if the registers run out.
bool rotating_allocate(SteadyState *steady, int predicates);
