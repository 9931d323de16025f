// In a loop that ends on its data, each load waits for the exit before it, and each exit for its
// load. A speculative load breaks that recurrence:
//
//     loop: lb c, [p]                   loop: lbs c2, [p + 2] | bne c0, 0, loop
//           .
//           bne c, 0, loop
//
// Other loads keep their form: no exit waits for them, so they can simply go in a later stage.
#include "sched/code/speculation.h"
#include "sched/loop/body.h"

#include <glib.h>

void body_speculate_loads(Body *body)
{
    Trace *trace = &body->trace;
    g_autofree bool *seen = g_new0(bool, trace->ops.count + 1);
    IntArray awaited = {0};
    for (int op = 0; op < trace->ops.count; op++)
        if (trace_op(trace, op)->kind == OP_BRANCH)
            ARRAY_PUSH(&awaited, op);
    while (awaited.count > 0) {
        const int op = ARRAY_POP(&awaited);
        if (op == ON_ENTRY || seen[op])
            continue;
        seen[op] = true;
        if (load_can_be_speculative(trace->function, trace_op(trace, op)))
            load_make_speculative(&trace->ops.items[op].op);
        for (const ValueUse *use = uses_begin(trace, op); use < reads_end(trace, op); use++)
            ARRAY_PUSH(&awaited, trace_definer(trace, use->value));
    }
    ARRAY_FREE(&awaited);
}
