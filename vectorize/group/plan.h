// Chooses how the work-items of one region run: which dimension is the innermost loop, how many
// work-items one iteration takes, whether the ends of a row get code of their own, and what is
// unrolled. These choices interact, so the candidates are built and their cycles estimated. One
// plan for 4 lanes, with a masked step for what is left over:
//
//     for (id = 0; id < n; id++)          for (id = 0; id + 4 <= n; id += 4) main(id);
//         work_item(id);            =>    if (id < n) rest(id, mask);
//
// A method other than `auto` dictates most of the plan.
#pragma once

#include "vectorize/group/guards.h"
#include "vectorize/wfv/wfv.h"

// A row function, widened or not.
typedef struct RowBody {
    LLVMValueRef function; // NULL if there is none
    int width;
    bool masked;
    WfvCost cost;
    int trial_tag; // for the loop that runs it; 0 for none
} RowBody;

typedef enum Unrolling {
    UNROLL_NOTHING,
    UNROLL_ROW,   // each row is a run of copies, in loops over the other dimensions
    UNROLL_GROUP, // no loop is left
} Unrolling;

typedef struct ItemPlan {
    Row row;
    int usual_length; // of a row, where it is not fixed
    Span live;        // the work-items outside it do nothing
    Span interior;    // where `main` is right, if `split`
    bool clipped;
    bool split;
    bool without_lanes;   // work-items are interleaved as scalar code, although there are lanes
    bool in_lockstep;     // each step is a sub-group, whose work-items meet
    bool guards_local_id; // `live` depends on the position alone, not on where the group lies
    int alignment;        // of the position at which `main` starts
    RowBody main;         // runs as many whole steps as fit
    RowBody rest;         // runs what is left at either end: scalar or masked
    Unrolling unrolling;
    double cycles; // expected, for each work-item
} ItemPlan;

// Also makes the remarks on it, at `where`.
ItemPlan plan_passage(Compilation *compilation, LLVMValueRef passage, Location where,
                      bool may_merge);

// The same for a passage that needs lockstep, under any method: each step is a sub-group. The
// sub-groups lie in rows along x, unless they `span_rows`.
ItemPlan plan_lockstep(Compilation *compilation, LLVMValueRef passage, Location where,
                       bool may_merge, bool span_rows);

static inline bool plan_is_merged(const ItemPlan *plan)
{
    return plan->row.numbering == NUMBER_GLOBALLY || plan->row.numbering == NUMBER_FROM_OFFSET;
}

// The body that runs most work-items.
static inline const RowBody *plan_body(const ItemPlan *plan)
{
    return plan->main.function ? &plan->main : &plan->rest;
}
