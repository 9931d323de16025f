#include "sched/loop/ramp.h"

#include "sched/code/stepping.h"
#include "sched/loop/counted_exit.h"
#include "sched/values/edit.h"
#include "sched/values/users.h"

#include <glib.h>

// One iteration's execution of an op.
typedef struct Issue {
    int op;
    int iteration;
    int64_t rank;
} Issue;

typedef ARRAY(Issue) IssueArray;

typedef struct RampBuilder {
    const SteadyState *steady;
    Ramp *ramp;
    GHashTable *values; // from an instance's key to one more than its value in the ramp
    bool sound;
    int time; // of an epilogue: that of the last word before it
} RampBuilder;

static RampBuilder start_ramp(const SteadyState *steady, int target, int time)
{
    Ramp *ramp = g_new0(Ramp, 1);
    ramp->trace = trace_create(steady->body.trace.function);
    ramp->target = target;
    return (RampBuilder){steady, ramp, g_hash_table_new(NULL, NULL), true, time};
}

static void *key_of(const RampBuilder *builder, Instance instance)
{
    const Trace *body = &builder->steady->body.trace;
    const int iteration = trace_definer(body, instance.value) == ON_ENTRY ? 0 : instance.iteration;
    return GINT_TO_POINTER(iteration * body->values.count + instance.value);
}

static void name_instance(const RampBuilder *builder, Instance instance, int value)
{
    g_hash_table_insert(builder->values, key_of(builder, instance), GINT_TO_POINTER(value + 1));
}

// An instance that the ramp has not computed becomes one of its inputs.
static int value_of(const RampBuilder *builder, Instance instance)
{
    if (instance.value == NO_VALUE)
        return NO_VALUE;
    const int known =
        GPOINTER_TO_INT(g_hash_table_lookup(builder->values, key_of(builder, instance)));
    if (known > 0)
        return known - 1;
    const RegisterFile file = builder->steady->body.trace.values.items[instance.value].file;
    const int value = trace_add_entry_value(&builder->ramp->trace, file, NO_REGISTER);
    name_instance(builder, instance, value);
    ARRAY_PUSH(&builder->ramp->inputs, (RampInput){instance, value});
    return value;
}

static Instance instance_of(const ValueUse *use, int iteration)
{
    return (Instance){use->value, iteration - use->distance};
}

static void leave_in(const RampBuilder *builder, Instance instance, int reg)
{
    ARRAY_PUSH(&builder->ramp->trace.at_end, (ValueUse){value_of(builder, instance), 0, reg});
}

// Computes one iteration's value of an induction variable from that of another.
static void step_induction(RampBuilder *builder, Instance from, int iteration)
{
    if (from.iteration == iteration)
        return;
    const Trace *body = &builder->steady->body.trace;
    Op step = *trace_op(body, trace_definer(body, from.value));
    const int64_t distance = (int64_t)step.immediate * (iteration - from.iteration);
    builder->sound &= immediate_fits(distance, step.immediate_bits);
    step.immediate = (int)distance;
    Trace *trace = &builder->ramp->trace;
    const int source = value_of(builder, from);
    const int index = trace_add_op(trace, &step);
    trace_add_use(trace, use_of(source, 0));
    name_instance(builder, (Instance){from.value, iteration}, trace_result(trace, index, 0));
}

// A folded read takes the induction variable as it is at `time`, or as it is on entry to the loop
// if it has not been stepped yet.
static void add_issue(RampBuilder *builder, Issue issue, int time, int own_iteration)
{
    const SteadyState *steady = builder->steady;
    const Trace *body = &steady->body.trace;
    const ValueUse *reads = uses_begin(body, issue.op);
    const int folded = body->ops.items[issue.op].folded;
    const int version =
        folded == NO_SOURCE
            ? 0
            : MAX(-1, steady_iteration(steady, trace_definer(body, reads[folded].value), time));
    Op op;
    builder->sound &= steady_instance(steady, issue.op, issue.iteration, version, &op);
    op.iteration = issue.iteration - own_iteration;
    for (int i = 0; i < op.result_count; i++)
        op.results[i] = steady_register(steady, trace_result(body, issue.op, i), issue.iteration);

    // Here a step is an op of its own, which waits for no exit and ties no registers.
    const int steps = op_steps(&op);
    const Op step = steps ? access_split_step(&op) : op;
    Trace *trace = &builder->ramp->trace;
    const int index = trace_add_op(trace, &op);
    for (int i = 0; i < op_read_count(&op); i++) {
        const Instance read = i == folded ? (Instance){reads[i].value, version}
                                          : instance_of(&reads[i], issue.iteration);
        trace_add_use(trace, use_of(value_of(builder, read), 0));
    }
    for (int i = 0; i < op.result_count; i++)
        name_instance(builder, (Instance){trace_result(body, issue.op, steps + i), issue.iteration},
                      trace_result(trace, index, i));
    if (!steps)
        return;
    const int addition = trace_add_op(trace, &step);
    trace_add_use(trace, uses_begin(trace, index)[op.memory.base]);
    name_instance(builder, (Instance){trace_result(body, issue.op, 0), issue.iteration},
                  trace_result(trace, addition, 0));
}

// Gives the branch just added its epilogue, which may be NULL for one that failed.
static void attach_epilogue(RampBuilder *builder, Ramp *epilogue)
{
    builder->sound &= epilogue != NULL;
    if (!epilogue)
        return;
    ARRAY_PUSH(&builder->ramp->epilogues, epilogue);
    for (int i = 0; i < epilogue->inputs.count; i++)
        trace_add_use(&builder->ramp->trace,
                      use_of(value_of(builder, epilogue->inputs.items[i].instance), 0));
}

static Ramp *finish_ramp(RampBuilder *builder, int *budget)
{
    Ramp *ramp = builder->ramp;
    g_hash_table_destroy(builder->values);
    trace_remove_dead_ops(&ramp->trace);
    trace_untie(&ramp->trace, false);
    Users users = users_find(&ramp->trace);
    int kept = 0;
    for (int i = 0; i < ramp->inputs.count; i++)
        if (users_exist(&users, ramp->inputs.items[i].value))
            ramp->inputs.items[kept++] = ramp->inputs.items[i];
    ramp->inputs.count = kept;
    users_free(&users);
    *budget -= 1 + ramp->trace.ops.count;
    if (builder->sound && *budget >= 0)
        return ramp;
    ramp_free(ramp);
    return NULL;
}

static int compare_ranks(const void *left, const void *right)
{
    const Issue *a = left;
    const Issue *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return a->iteration != b->iteration ? a->iteration - b->iteration : a->op - b->op;
}

static bool is_branch(const SteadyState *steady, int op)
{
    return trace_op(&steady->body.trace, op)->kind == OP_BRANCH;
}

// Into program order, or into that of the schedule with each word's branch last. The second needs
// no more registers than the steady state does.
static void sort_issues(const SteadyState *steady, IssueArray *issues, bool by_time)
{
    for (int i = 0; by_time && i < issues->count; i++) {
        Issue *issue = &issues->items[i];
        issue->rank = 2 * (int64_t)steady_time(steady, issue->op, issue->iteration) +
                      is_branch(steady, issue->op);
    }
    if (issues->count > 1)
        qsort(issues->items, issues->count, sizeof(Issue), compare_ranks);
}

// A hardware loop may have counted iterations that the pipeline has started and now drops. If the
// exit leads back into the loop, they are still to come.
static void take_back_counts(const RampBuilder *builder, int branch, int iteration)
{
    const Body *body = &builder->steady->body;
    const int exit = counted_exit_of(body);
    if (exit == NO_EXIT || !loop_path_stays_in_loop(body->trace.function, body->path,
                                                    trace_op(&body->trace, branch)->target))
        return;
    Op add = op_create(OP_COUNTER, UNIT_ALU, body->path->loop);
    add.counter = trace_op(&body->trace, exit)->counter;
    add.immediate =
        steady_iteration(builder->steady, exit, builder->time) + 1 - iteration - (exit < branch);
    if (add.immediate > 0)
        trace_add_op(&builder->ramp->trace, &add);
}

// Ends the ramp with the values that the code behind an exit expects.
static Ramp *finish_at_exit(RampBuilder *builder, int branch, int iteration, int *budget)
{
    const Trace *body = &builder->steady->body.trace;
    take_back_counts(builder, branch, iteration);
    for (const ValueUse *hold = reads_end(body, branch); hold < uses_end(body, branch); hold++)
        if (registers_have(&body->function->allocatable, hold->reg))
            leave_in(builder, instance_of(hold, iteration), hold->reg);
    return finish_ramp(builder, budget);
}

// Kernel-only code has left nothing to issue, but has stepped some variables too far.
static Ramp *ramp_after_draining(const SteadyState *steady, int *budget)
{
    const Trace *body = &steady->body.trace;
    const int branch = steady->closing;
    const int time = steady_time(steady, branch, steady->rotation.stages.count - 1);
    RampBuilder builder = start_ramp(steady, trace_op(body, branch)->target, time);
    for (const ValueUse *hold = reads_end(body, branch); hold < uses_end(body, branch); hold++) {
        if (!steady_runs_free(steady, hold->value))
            continue;
        const int last = steady_iteration(steady, trace_definer(body, hold->value), time);
        step_induction(&builder, (Instance){hold->value, last}, -hold->distance);
    }
    return finish_at_exit(&builder, branch, 0, budget);
}

// If the branch was moved above other branches, the epilogue has those too. Then its ops go in
// program order, so that at each of them nothing is left to do but move values to their registers.
Ramp *ramp_epilogue(const SteadyState *steady, int branch, int iteration, int *budget)
{
    if (steady->form == FORM_KERNEL_ONLY)
        return ramp_after_draining(steady, budget);
    const Trace *body = &steady->body.trace;
    const int time = steady_time(steady, branch, iteration);
    IssueArray pending = {0};
    bool has_branches = false;
    for (int op = 0; op < body->ops.count; op++) {
        for (int i = MAX(0, steady_iteration(steady, op, time) + 1); i < iteration + (op < branch);
             i++) {
            ARRAY_PUSH(&pending, (Issue){.op = op, .iteration = i});
            has_branches |= is_branch(steady, op);
        }
    }
    sort_issues(steady, &pending, !has_branches);
    RampBuilder builder = start_ramp(steady, trace_op(body, branch)->target, time);
    for (int i = 0; i < pending.count && builder.sound; i++) {
        const Issue issue = pending.items[i];
        add_issue(&builder, issue, time, iteration);
        if (!is_branch(steady, issue.op))
            continue;
        RampBuilder inner = start_ramp(steady, trace_op(body, issue.op)->target, time);
        attach_epilogue(&builder, finish_at_exit(&inner, issue.op, issue.iteration, budget));
    }
    ARRAY_FREE(&pending);
    return finish_at_exit(&builder, branch, iteration, budget);
}

// Before the first iteration there are only the values that the loop is entered with.
static bool exists(const Body *body, Instance instance)
{
    for (int i = 0; i < body->carries.count; i++)
        if (body->carries.items[i].value == instance.value &&
            body->carries.items[i].distance == -instance.iteration)
            return true;
    return instance.iteration >= 0;
}

// Ends the ramp with all that is live as the steady state starts.
static Ramp *finish_at_steady_state(RampBuilder *builder, int *budget)
{
    const SteadyState *steady = builder->steady;
    const Body *body = &steady->body;
    const RegisterSet invariants = registers_minus(
        registers_union(body_invariants(body), body_bystanders(body)), body_saved(body));
    const int time = steady->start - 1;
    for (int value = 0; value < body->trace.values.count; value++) {
        const TraceValue *own = &body->trace.values.items[value];
        if (own->definer == ON_ENTRY && registers_have(&invariants, own->reg))
            leave_in(builder, (Instance){value, 0}, steady_invariant_register(steady, value));
        if (own->definer < 0)
            continue;
        // Kernel-only code starts before the later stages have reached the values on entry.
        const int latest = steady_iteration(steady, own->definer, time);
        if (latest < -1 && steady_runs_free(steady, value)) {
            step_induction(builder, (Instance){value, -1}, latest);
            leave_in(builder, (Instance){value, latest}, steady_register(steady, value, latest));
            continue;
        }
        for (int i = MAX(latest, -1); steady->end[value] + i * steady->schedule.ii > time; i--)
            if (exists(body, (Instance){value, i}))
                leave_in(builder, (Instance){value, i}, steady_register(steady, value, i));
    }
    return finish_ramp(builder, budget);
}

Ramp *ramp_prologue(const SteadyState *steady, int *budget)
{
    IssueArray issued = {0};
    for (int op = 0; op < steady->body.trace.ops.count; op++)
        for (int i = 0; steady_time(steady, op, i) < steady->start; i++)
            ARRAY_PUSH(&issued, (Issue){.op = op, .iteration = i});
    sort_issues(steady, &issued, true);
    RampBuilder builder = start_ramp(steady, NO_BLOCK, 0);
    for (int i = 0; i < issued.count && builder.sound; i++) {
        const Issue issue = issued.items[i];
        add_issue(&builder, issue, steady_time(steady, issue.op, issue.iteration) - 1, 0);
        if (is_branch(steady, issue.op))
            attach_epilogue(&builder, ramp_epilogue(steady, issue.op, issue.iteration, budget));
    }
    ARRAY_FREE(&issued);
    return finish_at_steady_state(&builder, budget);
}

void ramp_free(Ramp *ramp)
{
    if (!ramp)
        return;
    for (int i = 0; i < ramp->epilogues.count; i++)
        ramp_free(ramp->epilogues.items[i]);
    ARRAY_FREE(&ramp->epilogues);
    ARRAY_FREE(&ramp->inputs);
    trace_free(&ramp->trace);
    g_free(ramp);
}
