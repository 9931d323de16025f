// One iteration of a loop along its likeliest path, as a trace that feeds itself.
//
// Every branch on that path becomes an exit, whether it leaves the loop or only the path. Copies
// are gone, and a use names the iteration that its value comes from:
//
//     loop: add r3, r1, r2          s = add s@2, s@1
//           copy r1, r2             bne s, n, out
//           copy r2, r3             on entry: s@2 in r1, s@1 in r2
//           beq r3, r4, loop
//
// The values that come from before the trace are the loop's invariants.
#pragma once

#include "sched/loop/path.h"
#include "sched/registers/parallel_move.h"

// A spill slot of LLVM's allocator whose contents the body keeps in a register instead.
typedef struct Promotion {
    int spill_slot;
    // Fetches what the slot holds on entry into a register that is free then. It has no result if
    // the slot is stored first, or if no register is free.
    Op entry_load;
    bool keeps_stores; // because something outside the body reads the slot
} Promotion;

typedef ARRAY(Promotion) PromotionArray;

typedef struct Body {
    const LoopPath *path; // both must outlive the body and its copies
    const PromotionArray *promotions;
    Trace trace;
    // Where the results of iterations before the first, which the loop reads, are on entry.
    ValueUseArray carries;
    // Once the ops have their clusters: what brings the carries and the invariants to their
    // registers there, and an II below which no assignment can go. Until then that is 0.
    MoveArray entry_moves;
    int least_ii;
} Body;

// Needs the function's liveness.
Body body_create(const Function *function, const LoopPath *path, const PromotionArray *promotions);
Body body_copy(const Body *body);
void body_free(Body *body);

// Gives the loads that exits wait for their speculative form, so that they wait for no exit.
void body_speculate_loads(Body *body);

// Simplifies the steps of induction variables, and folds them into the ops that take an offset.
void body_fold_inductions(Body *body);

// Lets accesses do the steps of their pointers, if that lowers the bound.
void body_step_in_accesses(Body *body);

// The registers of the invariants that ops read.
RegisterSet body_invariants(const Body *body);
// Those of the other invariants, which only pass through the loop to some exit.
RegisterSet body_bystanders(const Body *body);
// The registers whose invariants have been spilled to the red zone.
RegisterSet body_saved(const Body *body);

// Spills an invariant. Any op that reads it gets it from a reload.
void body_save_invariant(Body *body, int value);
int body_reloads(const Body *body, int value); // how many loads that would add

// Splits a result's live range: the ops from `user` on, and later iterations, get it from a reload
// or by computing it again.
void body_split_value(Body *body, int value, int user);
int body_split_cost(const Body *body, int value); // in ops

// Its ops are the body's, less a counted exit that is free (counted_exit.h).
Graph body_graph(const Body *whole);
