// One iteration of a loop, along its likeliest path, as values rather than registers.
//
// Every branch on that path becomes an exit, whether it leaves the loop or only the path. Copies
// are gone: an operand names the op that makes its value, and how many iterations ago.
#pragma once

#include "sched/code/red_zone.h"

enum { INVARIANT = -1, NO_HOME = 0 };

typedef struct Operand {
    int op; // or INVARIANT
    int distance;
    int reg; // that holds an invariant on entry; NO_REGISTER for no operand at all
} Operand;

typedef struct OpInputs {
    Operand of[MAX_SOURCES];
    // A source that may be any iteration's value of an induction, with the immediate adjusted to
    // match; or NO_SOURCE. It needs neither an edge nor a longer lifetime.
    int folded;
    int home; // where in the red zone its result is stored, or NO_HOME
} OpInputs;

typedef struct Exit {
    int branch;
    bool rejoins;   // it stays in the loop
    bool is_detour; // and the certain loads need not wait for it
    RegisterSet live;
    Operand values[REGISTER_COUNT]; // of the live registers
} Exit;

// On entry, `reg` holds what `op` would have made `distance` iterations before the first.
typedef Operand Carry;

// A spill slot whose reloads are taken for copies of what was stored there.
typedef struct Promotion {
    int slot;
    // Fetches what the slot holds on entry into a register that is free then. It has no result if
    // the slot is stored first, or if no register is free.
    Op entry_load;
    bool keeps_stores;
} Promotion;

typedef ARRAY(Promotion) PromotionArray;

typedef struct Body {
    const Function *function;
    int loop;
    IntArray blocks;                  // the path
    const PromotionArray *promotions; // must outlive the body and its copies
    OpArray ops;
    ARRAY(OpInputs) inputs;
    ARRAY(Exit) exits;
    ARRAY(Carry) carries;

    // Invariants that wait in the red zone, and where.
    RegisterSet saved;
    int saved_offset[REGISTER_COUNT];
    int saved_bytes;
} Body;

// Needs the function's liveness. Returns NULL, or why the loop cannot be pipelined. Either way,
// free the body.
const char *body_create(const Function *function, int loop, const PromotionArray *promotions,
                        Body *body);
Body body_copy(const Body *body);
void body_free(Body *body);

// Simplifies the steps of inductions, and folds them into the ops that can take an offset.
void body_fold_inductions(Body *body);
bool body_is_induction(const Body *body, int op);

// Takes out the ops that nothing needs.
void body_remove_dead_ops(Body *body);
// Puts the ops in the order given, which leaves some out or lists new ones where they belong.
void body_reorder(Body *body, const IntArray *order);

// The invariants that ops read, and those that only some exit needs.
RegisterSet body_invariants(const Body *body);
RegisterSet body_bystanders(const Body *body);

// The chance that an iteration reaches the next along the path; and that it leaves the path but not
// the loop.
double body_continue_probability(const Body *body);
double body_rejoin_probability(const Body *body);

// Keeps an invariant in the red zone. Any op that reads it gets it from a load.
void body_save_invariant(Body *body, int reg);
int body_reloads(const Body *body, int reg); // how many loads that would add

// Gives the ops from `user` on, and later iterations, a reload or a repeat of the result of `op`.
void body_split_value(Body *body, int op, int user);
int body_split_cost(const Body *body, int op); // in ops

Graph body_graph(const Body *body);

static inline bool immediate_fits(int64_t value, int bits)
{
    return bits > 0 && value >= -((int64_t)1 << (bits - 1)) && value < (int64_t)1 << (bits - 1);
}
