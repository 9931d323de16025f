// With post-increment, an access does the step of its pointer, which then takes no slot:
//
//     p = add p@1, 8
//     x = lw [p@1]                 p, x = lw [p@1], 8
//     y = lw [p@1 + 4]             y = lw [p@1 + 4]
//
// The other accesses have folded the pointer (inductions.c), so they still wait for nothing. The
// pointer has to stay in one register, which the schedule pays for where other ops read it. So a
// body is changed only if that lowers its bound.
#include "sched/code/stepping.h"
#include "sched/loop/body.h"
#include "sched/loop/choice.h"
#include "sched/values/edit.h"

#include <glib.h>

enum { NO_OP = -1 };

static bool is_folded(const Trace *trace, int op, const ValueUse *use)
{
    return use - uses_begin(trace, op) == trace->ops.items[op].folded;
}

// The first access at the pointer as it is before the step, if no op up to it needs the new one and
// none at all needs an old one.
static int find_host(const Trace *trace, int induction)
{
    const int pointer = trace_result(trace, induction, 0);
    const int step = trace_op(trace, induction)->immediate;
    int host = NO_OP;
    for (int op = 0; op < trace->ops.count; op++) {
        const Op *own = trace_op(trace, op);
        for (const ValueUse *use = uses_begin(trace, op); use < uses_end(trace, op); use++) {
            if (use->value != pointer || op == induction)
                continue;
            if (!is_folded(trace, op, use) && (use->distance > 0 || host == NO_OP || host == op))
                return NO_OP;
            if (is_folded(trace, op, use) && host == NO_OP && access_can_step(own, step) &&
                own->immediate == (use->distance - 1) * step &&
                (own->kind == OP_LOAD || uses_begin(trace, op)->value != pointer))
                host = op;
        }
    }
    return host;
}

static void rename_value(Body *body, int old, int fresh)
{
    Trace *trace = &body->trace;
    trace->values.items[fresh].file = trace->values.items[old].file;
    trace->values.items[fresh].original = trace->values.items[old].original;
    for (int i = 0; i < trace->uses.count; i++)
        if (trace->uses.items[i].value == old)
            trace->uses.items[i].value = fresh;
    for (int i = 0; i < body->carries.count; i++)
        if (body->carries.items[i].value == old)
            body->carries.items[i].value = fresh;
}

static void fuse(Body *body, int induction, int host)
{
    Trace *trace = &body->trace;
    const Op step = *trace_op(trace, induction);
    Op access = *trace_op(trace, host);
    access_make_stepping(&access, step.results[0], step.immediate);
    const int fused = trace_add_op(trace, &access);
    for (int read = 0; read < op_read_count(&access); read++)
        trace_add_use(trace, read == access.memory.base ? *uses_begin(trace, induction)
                                                        : uses_begin(trace, host)[read]);
    rename_value(body, trace_result(trace, induction, 0), trace_result(trace, fused, 0));
    if (access.result_count > 1)
        rename_value(body, trace_result(trace, host, 0), trace_result(trace, fused, 1));
    IntArray order = {0};
    for (int op = 0; op < fused; op++)
        if (op != induction)
            ARRAY_PUSH(&order, op == host ? fused : op);
    trace_reorder(trace, &order);
    ARRAY_FREE(&order);
}

static bool fuse_one(Body *body)
{
    for (int op = 0; op < body->trace.ops.count; op++) {
        const int host = trace_is_induction(&body->trace, op) ? find_host(&body->trace, op) : NO_OP;
        if (host != NO_OP) {
            fuse(body, op, host);
            return true;
        }
    }
    return false;
}

void body_step_in_accesses(Body *body)
{
    Body fused = body_copy(body);
    bool changed = false;
    while (fuse_one(&fused))
        changed = true;
    if (changed && steady_bound(&fused) < steady_bound(body)) {
        body_free(body);
        *body = fused;
    } else {
        body_free(&fused);
    }
}
