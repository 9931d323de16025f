// Rewrites of the prepared scalar function that make its loops cheaper to widen. Each returns
// whether it changed the function, which must then be analysed again.
#pragma once

#include "vectorize/wfv/analysis/analysis.h"

// A loop whose lanes leave at different times, but by a count or a bound, first runs as a uniform
// loop for as long as all lanes stay in it. If they all have the same count, that is all there is.
bool loops_run_together(const Analysis *analysis);

// An index that starts differently in each lane and moves by a uniform step becomes the sum of its
// start and a uniform counter, so that the lanes' addresses need not be worked out in the loop.
bool loops_split_inductions(const Analysis *analysis);

// A uniform loop in which each lane walks along a row of its own is unrolled until it takes a
// vector from each row.
bool loops_unroll_rows(const Analysis *analysis);

// The operations in one iteration of a loop, for one work-item.
double loop_body_cost(const Analysis *analysis, const FlowLoop *loop);
// Whether it holds no other loop, and only its latch leaves it, by a conditional branch.
bool loop_is_simple(const FlowGraph *graph, const FlowLoop *loop);
