// The steady state of a software pipeline, which the literature calls its kernel: a modulo schedule
// with registers. Iteration i issues an op at time[op] + i * ii.
#pragma once

#include "sched/loop/body.h"

enum { NOT_ROTATING = INT32_MIN };

typedef enum SteadyForm {
    FORM_EXPANDED,    // by modulo variable expansion
    FORM_ROTATING,    // written once (rotating.h)
    FORM_KERNEL_ONLY, // and with no ramps either (stage_predicates.h)
} SteadyForm;

typedef struct SteadyState {
    SteadyForm form;
    Body body; // with every invariant spilled whose register the steady state takes
    Schedule schedule;
    int closing;    // the branch in the last word, which is turned round to close the loop
    int start;      // the time of the first word; what comes before is the prologue
    int copies;     // of the II words, so that no value is overwritten by the next iteration's
    int *end;       // by value: the first time, in iteration 0, at which its register is free again
    int *registers; // by value, then by iteration modulo `copies`
    RegisterSet borrowed; // the registers that it takes from values that only pass through

    // The rest is zero in the expanded form.
    int *begin; // by value: from when its register is taken
    Rotation rotation;
    int *positions;        // by value: in its file's ring, for iteration 0 in the first pass; or
                           // NOT_ROTATING
    int entry_ops;         // what the form adds before and behind the loop
    bool *takes_predicate; // by op, in kernel-only code
} SteadyState;

// False if the registers run out; then there is nothing to free. The second expands, or else
// rotates.
bool steady_create_as(SteadyForm form, const Body *body, const Graph *graph,
                      const Schedule *schedule, SteadyState *steady);
bool steady_create(const Body *body, const Graph *graph, const Schedule *schedule,
                   SteadyState *steady);
void steady_free(SteadyState *steady);

// The op as `iteration` issues it, if its folded read takes the induction variable's value of the
// iteration `version`. False if the immediate that makes up for this does not fit.
bool steady_instance(const SteadyState *steady, int op, int iteration, int version, Op *instance);

static inline int steady_time(const SteadyState *steady, int op, int iteration)
{
    return steady->schedule.time[op] + iteration * steady->schedule.ii;
}

// The last iteration that has issued `op` by `time`.
static inline int steady_iteration(const SteadyState *steady, int op, int time)
{
    return floor_div(time - steady->schedule.time[op], steady->schedule.ii);
}

// The pass through the kernel in which iteration 0 issues the op.
static inline int steady_stage(const SteadyState *steady, int op)
{
    return -steady_iteration(steady, op, steady->start + steady->schedule.ii - 1);
}

static inline int steady_predicate(const SteadyState *steady, int stage)
{
    return register_of(FILE_SCALAR, steady->rotation.stages.numbers[stage]);
}

// Whether the value is an induction variable that kernel-only code steps in every pass, even while
// it fills and drains, because other ops' immediates count on that.
static inline bool steady_runs_free(const SteadyState *steady, int value)
{
    const Trace *trace = &steady->body.trace;
    for (int op = 0; steady->form == FORM_KERNEL_ONLY && op < trace->ops.count; op++) {
        const int folded = trace->ops.items[op].folded;
        if (folded != NO_SOURCE && uses_begin(trace, op)[folded].value == value)
            return true;
    }
    return false;
}

// An invariant leaves its register if that rotates.
static inline int steady_invariant_register(const SteadyState *steady, int value)
{
    return steady->form == FORM_EXPANDED ? steady->body.trace.values.items[value].reg
                                         : steady->registers[value];
}

// In the first pass. One rotation later, a value is where the iteration before had it.
static inline int steady_register(const SteadyState *steady, int value, int iteration)
{
    if (steady->positions && steady->positions[value] != NOT_ROTATING) {
        const RegisterFile file = steady->body.trace.values.items[value].file;
        const Ring *ring = &steady->rotation.rings[file];
        return register_of(
            file, ring->numbers[floor_mod(steady->positions[value] - iteration, ring->count)]);
    }
    return steady->registers[value * steady->copies + floor_mod(iteration, steady->copies)];
}
