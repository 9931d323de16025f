#include "sched/values/edit.h"

#include "sched/code/red_zone.h"
#include "sched/values/users.h"

#include <glib.h>

static void set_definer(Trace *trace, const TraceOp *op, int definer)
{
    for (int i = 0; i < op->op.result_count; i++)
        trace->values.items[op->first_result + i].definer = definer;
}

void trace_reorder(Trace *trace, const IntArray *order)
{
    g_autofree TraceOp *old = trace->ops.items;
    for (int op = 0; op < trace->ops.count; op++)
        set_definer(trace, &old[op], REMOVED);
    trace->ops.items = g_new(TraceOp, trace->ops.capacity);
    trace->ops.count = order->count;
    for (int op = 0; op < order->count; op++) {
        trace->ops.items[op] = old[order->items[op]];
        set_definer(trace, &trace->ops.items[op], op);
    }
}

static void push_definer(const Trace *trace, const ValueUse *use, IntArray *stack)
{
    if (trace_definer(trace, use->value) != ON_ENTRY)
        ARRAY_PUSH(stack, trace_definer(trace, use->value));
}

void trace_remove_dead_ops(Trace *trace)
{
    g_autofree bool *needed = g_new0(bool, trace->ops.count + 1);
    IntArray ops = {0};
    for (int op = 0; op < trace->ops.count; op++)
        if (op_has_effect(trace_op(trace, op)))
            ARRAY_PUSH(&ops, op);
    for (int i = 0; i < trace->at_end.count; i++)
        push_definer(trace, &trace->at_end.items[i], &ops);
    while (ops.count > 0) {
        const int op = ARRAY_POP(&ops);
        if (needed[op])
            continue;
        needed[op] = true;
        for (const ValueUse *use = uses_begin(trace, op); use < uses_end(trace, op); use++)
            push_definer(trace, use, &ops);
    }
    for (int op = 0; op < trace->ops.count; op++)
        if (needed[op])
            ARRAY_PUSH(&ops, op);
    if (ops.count < trace->ops.count)
        trace_reorder(trace, &ops);
    ARRAY_FREE(&ops);
}

// A register to describe a new op on the value with. Only its file matters.
static int stand_in(const Trace *trace, int value)
{
    const TraceValue *own = &trace->values.items[value];
    return own->reg == NO_REGISTER ? register_of(own->file, 0) : own->reg;
}

int trace_add_copy(Trace *trace, ValueUse source, int loop)
{
    const int reg = stand_in(trace, source.value);
    const Op copy = op_create_copy(reg, reg, loop);
    const int index = trace_add_op(trace, &copy);
    trace_add_use(trace, use_of(source.value, source.distance));
    return index;
}

static int add_red_zone_access(Trace *trace, OpKind kind, int value, int loop)
{
    const Op op = red_zone_access(trace->function, kind, stand_in(trace, value),
                                  trace->values.items[value].home, loop);
    const int original = trace_entry_value(trace, trace->function->stack_pointer);
    const int stack = trace_entry_value(trace, op.sources[op.memory.base]);
    trace->values.items[stack].original = trace->values.items[original].original;
    const int index = trace_add_op(trace, &op);
    if (kind == OP_STORE)
        trace_add_use(trace, use_of(value, 0));
    trace_add_use(trace, use_of(stack, 0));
    return index;
}

int trace_add_store(Trace *trace, int value, int loop)
{
    return add_red_zone_access(trace, OP_STORE, value, loop);
}

int trace_add_reload(Trace *trace, int value, int loop)
{
    return add_red_zone_access(trace, OP_LOAD, value, loop);
}

int trace_add_repeat(Trace *trace, int op)
{
    const Op repeated = *trace_op(trace, op);
    const int index = trace_add_op(trace, &repeated);
    for (int i = 0; i < op_read_count(&repeated); i++)
        trace_add_use(trace, uses_begin(trace, op)[i]);
    return index;
}

void trace_give_home(Trace *trace, int value)
{
    TraceValue *spilled = &trace->values.items[value];
    spilled->home = red_zone_take(trace->function, spilled->file, &trace->red_zone_bytes);
}

static bool may_overwrite(const Trace *trace, const Users *users, int op, int result, bool is_loop)
{
    const ValueUse *tied = trace_tied_use(trace, op, result);
    const TraceValue *value = &trace->values.items[tied->value];
    if (value->definer == ON_ENTRY &&
        (is_loop || registers_have(&trace->function->reserved, value->reg)))
        return false;
    for (int later = result + 1; later < trace_op(trace, op)->result_count; later++)
        if (trace_tied_use(trace, op, later)->value == tied->value)
            return false;
    for (const ValueUser *user = users_begin(users, tied->value);
         user < users_end(users, tied->value); user++)
        if (user->distance > tied->distance || (user->distance == tied->distance && user->op > op))
            return false;
    return true;
}

static bool has_guards(const Trace *trace)
{
    for (int op = 0; op < trace->ops.count; op++)
        if (trace_op(trace, op)->guard != NO_REGISTER)
            return true;
    return false;
}

void trace_untie(Trace *trace, bool is_loop)
{
    if (!has_guards(trace))
        return;
    Users users = users_find(trace);
    IntArray order = {0};
    for (int op = 0, count = trace->ops.count; op < count; op++) {
        for (int i = 0; i < trace_op(trace, op)->result_count; i++) {
            if (!trace_tied_use(trace, op, i) || may_overwrite(trace, &users, op, i, is_loop))
                continue;
            const int copy =
                trace_add_copy(trace, *trace_tied_use(trace, op, i), trace_op(trace, op)->loop);
            *trace_tied_use(trace, op, i) = use_of(trace_result(trace, copy, 0), 0);
            ARRAY_PUSH(&order, copy);
        }
        ARRAY_PUSH(&order, op);
    }
    trace_reorder(trace, &order);
    ARRAY_FREE(&order);
    users_free(&users);
}
