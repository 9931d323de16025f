// The ways into and out of a kernel, as sequences of ops on values that have no registers yet.
//
// The prologue is what the schedule issues before the kernel's first word. Each branch in it or in
// the kernel has an epilogue of its own: the ops that precede it in the program but have not
// issued. So no trip count is ever tested, or even known.
#pragma once

#include "sched/loop/kernel.h"

// A value is an invariant, numbered like its register, or one iteration's result of an op.
enum { NO_RAMP_VALUE = -1 };

typedef struct Ramp Ramp;

typedef struct Step {
    Op op;
    int result;
    int sources[MAX_SOURCES];
    int kernel_register; // that the result has, or would have, in the kernel
    Ramp *epilogue;      // of a branch
} Step;

struct Ramp {
    ARRAY(Step) steps;
    int goal[REGISTER_COUNT]; // what each register must hold at the end
    int target;               // the block it leads to; NO_BLOCK for the kernel
    IntArray needs;           // the values that it takes from the code before it
};

int ramp_value(const Kernel *kernel, Operand operand, int iteration);
int ramp_value_count(const Kernel *kernel);
RegisterFile ramp_value_file(const Kernel *kernel, int value);

// What each register holds once the kernel has issued the word at `time`.
void kernel_contents(const Kernel *kernel, int time, int *contents);

// The op as `iteration` issues it, where a folded source is the induction's value of `version`.
// False if the immediate does not fit.
bool kernel_instance(const Kernel *kernel, int op, int iteration, int version, Op *instance);

// Both return NULL if an immediate does not fit, or if they would take more steps than `budget` has
// left. The epilogue is that of the branch that the kernel issues for `iteration`.
Ramp *ramp_prologue(const Kernel *kernel, int *budget);
Ramp *ramp_epilogue(const Kernel *kernel, int branch, int iteration, int *budget);
void ramp_free(Ramp *ramp);
