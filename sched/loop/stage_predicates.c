// Kernel-only code (Dehnert, Hsu and Bratt, ASPLOS 1989; Rau, Schlansker and Tirumalai, MICRO
// 1992). Each stage has a predicate, which says whether the iteration now in that stage exists. The
// predicates shift at the end of each pass, so the kernel turns its own stages on and off:
//
//           lw a0                                    p0 = 1, p1 = 0
//     loop: lw a1 | sw a0 | endloop            loop: (p0) lw a1 | (p1) sw a0 | stages | endloop
//                   sw a1
//
// An op that is speculable takes no predicate: for an iteration that does not exist, it computes
// something that nothing reads. Two kinds of values need more care. What the loop is entered with
// must outlast the filling, and what it leaves behind must outlast the draining.
#include "sched/loop/stage_predicates.h"

#include "sched/code/red_zone.h"

#include <glib.h>

enum { UNUSED = -1 };

// How many iterations back a value is needed on entry to the loop, and behind its exit.
typedef struct Reach {
    int carried;
    int held;
} Reach;

static Reach reach_of(const SteadyState *steady, int value)
{
    const Body *body = &steady->body;
    Reach reach = {UNUSED, UNUSED};
    for (int i = 0; i < body->carries.count; i++)
        if (body->carries.items[i].value == value)
            reach.carried = MAX(reach.carried, body->carries.items[i].distance);
    for (const ValueUse *hold = reads_end(&body->trace, steady->closing);
         hold < uses_end(&body->trace, steady->closing); hold++)
        if (hold->value == value)
            reach.held = MAX(reach.held, hold->distance);
    return reach;
}

static bool has_tie(const Trace *trace, int value)
{
    for (int other = 0; other < trace->values.count; other++) {
        const ValueUse *tied = trace_tied_to(trace, other);
        if (tied && (other == value || tied->value == value))
            return true;
    }
    return false;
}

// A short-lived value keeps one register to itself, which its op writes only under the predicate.
// Any other lives on in the ring, from the first pass or until the last.
static bool protect(SteadyState *steady, int value, int stages)
{
    const Trace *trace = &steady->body.trace;
    const int op = trace_definer(trace, value);
    const int stage = steady_stage(steady, op);
    const int ii = steady->schedule.ii;
    const Reach reach = reach_of(steady, value);
    if (steady_runs_free(steady, value)) {
        steady->entry_ops += (stage > 0) + (reach.held != UNUSED);
        return reach.carried <= 1 && reach.held <= 1;
    }
    const bool in_filling = reach.carried != UNUSED && stage > 0;
    const bool in_draining = reach.held != UNUSED && stage < stages - 1 + reach.held;
    if (!in_filling && reach.held == UNUSED)
        return true;
    if (has_tie(trace, value))
        return false;
    if ((in_filling || in_draining) && stage >= 0 && reach.held <= 0 &&
        steady->end[value] - steady->begin[value] <= ii) {
        steady->takes_predicate[op] = true;
        steady->end[value] = steady->begin[value] + ii;
        return true;
    }
    steady->takes_predicate[op] |= in_filling;
    if (in_filling)
        steady->begin[value] = steady->start + ii - 1;
    if (reach.held != UNUSED)
        steady->end[value] = MAX(steady->end[value], steady->start + (stages + reach.held) * ii);
    steady->entry_ops += (reach.carried != UNUSED) + (reach.held != UNUSED);
    return true;
}

// The closing branch cannot be turned round, so it must reach the kernel's first word. A pointer
// must be stepped in every pass, which an access under a predicate would not do.
static bool is_candidate(const SteadyState *steady)
{
    const Trace *trace = &steady->body.trace;
    const Function *function = trace->function;
    for (int op = 0; op < trace->ops.count; op++)
        if ((trace_op(trace, op)->kind == OP_BRANCH && op != steady->closing) ||
            op_steps(trace_op(trace, op)))
            return false;
    return function->machine.predication && pass_is_on(function->runner, PASS_STAGE_PREDICATES) &&
           (steady->schedule.ii + MOST_MARKS) * machine_word_bytes(&function->machine) <
               function->branch_reach;
}

// Stage 0 ends with the closing branch, which decides whether the next iteration exists. Whatever
// issues before that stage is speculable, and is left to a prologue.
int stage_predicates_plan(SteadyState *steady)
{
    const Trace *trace = &steady->body.trace;
    if (!is_candidate(steady))
        return 0;
    steady->start = steady->schedule.time[steady->closing] + 1 - steady->schedule.ii;
    steady->takes_predicate = g_new0(bool, trace->ops.count);
    int stages = 1;
    for (int index = 0; index < trace->ops.count; index++) {
        const Op *op = trace_op(trace, index);
        stages = MAX(stages, steady_stage(steady, index) + 1);
        steady->takes_predicate[index] =
            index != steady->closing && !op_is_speculable(op) && !op_uses_red_zone(op);
    }
    for (int value = 0; value < trace->values.count; value++)
        if (trace_definer(trace, value) >= 0 && !protect(steady, value, stages))
            return 0;
    for (int op = 0; op < trace->ops.count; op++)
        if (steady->takes_predicate[op] &&
            (trace_op(trace, op)->guard != NO_REGISTER || steady_stage(steady, op) < 0))
            return 0;
    steady->entry_ops += stages;
    return stages > 1 ? stages : 0;
}

void stage_predicates_set(const SteadyState *steady, OpArray *ops)
{
    for (int stage = 0; stage < steady->rotation.stages.count; stage++) {
        Op constant = op_create(OP_COMPUTE, UNIT_ALU, steady->body.path->loop);
        constant.name = "constant";
        constant.immediate = stage == 0;
        op_add_result(&constant, steady_predicate(steady, stage));
        op_add_source(&constant, NO_REGISTER);
        ARRAY_PUSH(ops, constant);
    }
}
