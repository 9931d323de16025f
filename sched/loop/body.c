#include "sched/loop/body.h"

#include "sched/code/clusters.h"
#include "sched/values/edit.h"

#include <glib.h>

// For each value, what its uses are to read instead.
static ValueUse *no_replacements(const Trace *trace)
{
    ValueUse *replacements = g_new(ValueUse, trace->values.count + 1);
    for (int value = 0; value < trace->values.count; value++)
        replacements[value] = use_of(value, 0);
    return replacements;
}

static void replace(ValueUse *use, const ValueUse *replacements)
{
    if (use->value != NO_VALUE)
        *use =
            (ValueUse){replacements[use->value].value, replacements[use->value].distance, use->reg};
}

// `contents` has the value in each promoted slot, or NO_VALUE while that is only in memory. Returns
// whether the access has nothing left to do.
static bool promote_access(const Body *body, int index, int *contents, ValueUse *replacements)
{
    const Trace *trace = &body->trace;
    const Op *op = trace_op(trace, index);
    for (int i = 0; op->memory.spill_slot != NO_SPILL_SLOT && i < body->promotions->count; i++) {
        const Promotion *promotion = &body->promotions->items[i];
        if (promotion->spill_slot != op->memory.spill_slot)
            continue;
        if (op->kind == OP_STORE) {
            contents[i] = uses_begin(trace, index)->value;
            return !promotion->keeps_stores;
        }
        const int result = trace_result(trace, index, 0);
        if (contents[i] == NO_VALUE)
            contents[i] = result;
        replacements[result] = use_of(contents[i], 0);
        return contents[i] != result;
    }
    return false;
}

// Copy propagation, through registers and through the promoted slots. A slot that is loaded on
// entry is carried to the next iteration like the register that it is loaded into.
static void propagate_copies(Body *body)
{
    Trace *trace = &body->trace;
    const PromotionArray *promotions = body->promotions;
    g_autofree int *contents = g_new(int, promotions->count + 1);
    for (int i = 0; i < promotions->count; i++) {
        const Op *load = &promotions->items[i].entry_load;
        contents[i] =
            load->result_count > 0 ? trace_entry_value(trace, load->results[0]) : NO_VALUE;
    }
    g_autofree ValueUse *replacements = no_replacements(trace);
    IntArray kept = {0};
    for (int op = 0; op < trace->ops.count; op++) {
        for (ValueUse *use = uses_begin(trace, op); use < uses_end(trace, op); use++)
            replace(use, replacements);
        if (op_is_any_copy(trace_op(trace, op)))
            replacements[trace_result(trace, op, 0)] = *uses_begin(trace, op);
        else if (!promote_access(body, op, contents, replacements))
            ARRAY_PUSH(&kept, op);
    }
    for (int i = 0; i < trace->at_end.count; i++)
        replace(&trace->at_end.items[i], replacements);
    for (int i = 0; i < promotions->count; i++) {
        const Op *load = &promotions->items[i].entry_load;
        if (load->result_count > 0)
            ARRAY_PUSH(&trace->at_end, (ValueUse){contents[i], 0, load->results[0]});
    }
    trace_reorder(trace, &kept);
    ARRAY_FREE(&kept);
}

// The registers that change from one iteration to the next, while they are being resolved.
typedef struct Closing {
    Body *body;
    RegisterSet waiting;
    int on_entry[REGISTER_COUNT]; // their values at the top of an iteration
    int at_end[REGISTER_COUNT];   // and at its end
    ValueUse *replacements;
} Closing;

// Declares that `reg` starts each iteration with an earlier one's result. False if another register
// already does: the two may differ before the first iteration.
static bool carry(Closing *closing, int reg, int value, int distance)
{
    ValueUseArray *carries = &closing->body->carries;
    for (int i = 0; i < carries->count; i++)
        if (carries->items[i].value == value && carries->items[i].distance == distance)
            return false;
    ARRAY_PUSH(carries, (ValueUse){value, distance, reg});
    closing->replacements[closing->on_entry[reg]] = use_of(value, distance);
    registers_remove(&closing->waiting, reg);
    return true;
}

// A register's value at the top of an iteration is its value at the end of the one before. That
// resolves to some op's result, unless the register ends with an invariant, with the same value as
// another register, or in a cycle of copies such as a swap. Then one copy has to stay.
static void resolve_carries(Closing *closing)
{
    Trace *trace = &closing->body->trace;
    while (registers_first(&closing->waiting) != NO_REGISTER) {
        bool resolved_any = false;
        FOR_EACH_REGISTER (reg, &closing->waiting) {
            const ValueUse last = closing->replacements[closing->at_end[reg]];
            if (trace_definer(trace, last.value) != ON_ENTRY)
                resolved_any |= carry(closing, reg, last.value, last.distance + 1);
        }
        if (resolved_any)
            continue;
        const int reg = registers_first(&closing->waiting);
        const int copy =
            trace_add_copy(trace, use_of(closing->at_end[reg], 0), closing->body->path->loop);
        carry(closing, reg, trace_result(trace, copy, 0), 1);
    }
}

static void close_loop(Body *body)
{
    Trace *trace = &body->trace;
    g_autofree Closing *closing = g_new(Closing, 1);
    closing->body = body;
    closing->waiting = (RegisterSet){0};
    for (int i = 0; i < trace->at_end.count; i++) {
        const ValueUse last = trace->at_end.items[i];
        closing->on_entry[last.reg] = trace_entry_value(trace, last.reg);
        closing->at_end[last.reg] = last.value;
        if (last.value != closing->on_entry[last.reg])
            registers_add(&closing->waiting, last.reg);
    }
    trace->at_end.count = 0;
    g_autofree ValueUse *replacements = closing->replacements = no_replacements(trace);
    resolve_carries(closing);
    for (int op = 0; op < trace->ops.count; op++)
        for (ValueUse *use = uses_begin(trace, op); use < uses_end(trace, op); use++)
            replace(use, replacements);
}

static void remove_dead_ops(Body *body)
{
    trace_remove_dead_ops(&body->trace);
    int kept = 0;
    for (int i = 0; i < body->carries.count; i++)
        if (trace_definer(&body->trace, body->carries.items[i].value) != REMOVED)
            body->carries.items[kept++] = body->carries.items[i];
    body->carries.count = kept;
}

Body body_create(const Function *function, const LoopPath *path, const PromotionArray *promotions)
{
    Body body = {
        .path = path, .promotions = promotions, .trace = trace_from_block(function, &path->joined)};
    propagate_copies(&body);
    close_loop(&body);
    if (function->machine.speculative_loads)
        body_speculate_loads(&body);
    if (pass_is_on(function->runner, PASS_FOLD_INDUCTIONS))
        body_fold_inductions(&body);
    remove_dead_ops(&body);
    trace_untie(&body.trace, true);
    return body;
}

Body body_copy(const Body *body)
{
    Body copy = *body;
    copy.trace = trace_copy(&body->trace);
    copy.carries.items = g_memdup2(body->carries.items, sizeof(ValueUse) * body->carries.capacity);
    copy.entry_moves.items =
        g_memdup2(body->entry_moves.items, sizeof(Move) * body->entry_moves.capacity);
    return copy;
}

void body_free(Body *body)
{
    trace_free(&body->trace);
    ARRAY_FREE(&body->carries);
    ARRAY_FREE(&body->entry_moves);
}

static RegisterSet find_invariants(const Trace *trace, bool with_holds)
{
    RegisterSet found = {0};
    for (int op = 0; op < trace->ops.count; op++) {
        const ValueUse *end = with_holds ? uses_end(trace, op) : reads_end(trace, op);
        for (const ValueUse *use = uses_begin(trace, op); use < end; use++)
            if (use->value != NO_VALUE && trace_definer(trace, use->value) == ON_ENTRY)
                registers_add(&found, trace->values.items[use->value].reg);
    }
    return registers_common(found, trace->function->allocatable);
}

RegisterSet body_invariants(const Body *body)
{
    return find_invariants(&body->trace, false);
}

RegisterSet body_bystanders(const Body *body)
{
    return registers_minus(find_invariants(&body->trace, true), body_invariants(body));
}

RegisterSet body_saved(const Body *body)
{
    RegisterSet saved = {0};
    for (int i = 0; i < body->trace.values.count; i++) {
        const TraceValue *value = &body->trace.values.items[i];
        if (value->definer == ON_ENTRY && value->home != NO_HOME)
            registers_add(&saved, value->reg);
    }
    return saved;
}
