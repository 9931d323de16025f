// The cycles of each call site in a run that did not follow its calls. As in gprof (Graham, Kessler
// and McKusick, 1982), a function's cycles, with those of its callees, are shared among its callers
// by their numbers of calls. That is exact where all calls of a function take equally long.
#pragma once

#include "isa/sim/word_runs.h"

// An indirect call has one arc, whose callee is 0.
CallArcs call_arcs_estimate(const Program *program, const WordRuns *runs);
