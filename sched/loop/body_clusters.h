// Spreads a loop's body over the clusters.
#pragma once

#include "sched/loop/body.h"

// Assigns the ops with the function's strategy, and adds the transfers. Until then, the body's
// graph lets every op take any slot of its unit. Returns false if a cluster has too few registers
// for the values that the loop is entered with; the body is then only good for freeing.
bool body_spread(Body *body);
