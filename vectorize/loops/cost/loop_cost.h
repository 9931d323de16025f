// The one estimate by which scalar code, LLVM's vector loops and the project's are compared: the
// cycles of a loop as it stands in IR, summed from target/cost's answers. An innermost loop counts
// as pipelined, at the larger of its resource bound and its recurrence bound.
#pragma once

#include "target/cost/frequencies.h"
#include "target/cost/trips.h"
#include "target/cost/workload.h"

typedef struct LoopCost {
    double iteration;
    double start; // for each entry: setting up, and filling the pipeline
    bool waits;   // a recurrence leaves slots empty
} LoopCost;

typedef struct LoopCosts {
    CostModel model;
    Analyses *analyses;
    Frequencies frequencies;
    PointerIndex numbers; // of the loops
    bool are_final;       // no later pass will learn more about the accesses
    double *entries;      // for each loop, the cycles of one entry with its usual trips
    PointerSet straight;  // the loops that will be unrolled fully
} LoopCosts;

LoopCosts loop_costs_create(const CostModel *model, Analyses *analyses, LLVMValueRef function);
void loop_costs_free(LoopCosts *costs);

// Inner loops count with their `entries`, which a caller may lower once it has a better form.
LoopCost loop_cost(const LoopCosts *costs, const IrLoop *loop);
double *loop_entry_cycles(const LoopCosts *costs, const IrLoop *loop);
// Its share of a pipelined loop. `analyses` may be NULL.
double block_throughput(const CostModel *model, Analyses *analyses, LLVMBasicBlockRef block);
double block_cycles(const CostModel *model, LLVMBasicBlockRef block); // scheduled by itself

// A loop that runs `width` iterations in each step, in front of a scalar one.
typedef struct SteppedCost {
    LoopCost steps; // `start` includes the tests, and the combining of lanes at the end
    int width;
    int left_at_least; // to the scalar loop
    bool is_masked;    // nothing is left
    LoopCost rest;
} SteppedCost;

// Its cycles as a share of `other`'s, as the geometric mean over the likely trip counts.
double stepped_share(const SteppedCost *stepped, LoopCost other, const TripCounts *trips);
