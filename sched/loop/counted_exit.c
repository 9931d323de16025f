#include "sched/loop/counted_exit.h"

#include "sched/code/red_zone.h"

#include <glib.h>

int counted_exit_of(const Body *body)
{
    for (int op = body->trace.ops.count - 1; op >= 0; op--)
        if (op_is_counted_branch(trace_op(&body->trace, op)))
            return op;
    return NO_EXIT;
}

bool counted_exit_is_free(const Body *body)
{
    const int last = body->trace.ops.count - 1;
    return last > 0 && op_is_counted_branch(trace_op(&body->trace, last));
}

// A guarded or stepping op counts too, since it may overwrite a value that the code behind the exit
// reads.
static bool must_follow_exit(const Op *op)
{
    return (!op_is_speculable(op) && !op_uses_red_zone(op)) || op->guard != NO_REGISTER ||
           op_steps(op);
}

static bool word_has_branch(const Trace *trace, const Schedule *schedule, int time)
{
    for (int op = 0; op < trace->ops.count - 1; op++)
        if (trace_op(trace, op)->kind == OP_BRANCH &&
            floor_mod(schedule->time[op] - time, schedule->ii) == 0)
            return true;
    return false;
}

// The end of the first stage is best: the prologue and epilogues are then whole stages. But any
// other exit that has not issued by then is repeated in the epilogues, so those go first if the
// next iteration can wait.
bool counted_exit_time(const Body *body, const Schedule *schedule, int *time)
{
    const Trace *trace = &body->trace;
    const int ii = schedule->ii;
    int wanted = ii - 1;
    int latest = INT32_MAX;
    for (int op = 0; op < trace->ops.count - 1; op++) {
        if (trace_op(trace, op)->kind == OP_BRANCH)
            wanted = MAX(wanted, schedule->time[op] + 1);
        if (must_follow_exit(trace_op(trace, op)))
            latest = MIN(latest, schedule->time[op] + ii - 1);
    }
    wanted = MIN(wanted, latest);
    for (*time = wanted; *time > wanted - ii; --*time)
        if (!word_has_branch(trace, schedule, *time))
            return true;
    return false;
}

int closing_penalty(const Body *body)
{
    return counted_exit_of(body) == NO_EXIT ? body->trace.function->machine.branch_penalty : 0;
}
