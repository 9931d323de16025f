// The ways to issue a load before the branch that decides whether it runs: another access shows
// that it cannot fault, it takes the machine's speculative form, or it gets the branch's condition.
#pragma once

#include "sched/code/function.h"

// Whether `load` cannot fault once `access` has run, given that the two have the same base.
bool access_vouches_for(const Op *access, const Op *load);

// False also if it cannot fault as it is. The speculative form hides a true fault too, so a load
// takes it only when it does pass a branch.
bool load_can_be_speculative(const Function *function, const Op *load);
void load_make_speculative(Op *load);

bool load_can_be_conditional(const Op *load);
// Adds a last source. Where that is zero, the load gives zero and cannot fault.
void load_make_conditional(Op *load, int condition);

// From now on the op, which is no control op, runs only where `reg` is nonzero, or only where it is
// zero.
void op_set_guard(Op *op, int reg, bool negated);

// The source of a branch that is nonzero just if it goes that way; NO_REGISTER if it has no such.
int branch_nonzero_register(const Op *branch, bool is_taken);
// An op that gives 1 if the branch goes that way, and else 0.
Op branch_condition(const Op *branch, bool is_taken, int result);
