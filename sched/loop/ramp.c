#include "sched/loop/ramp.h"

#include <glib.h>

typedef struct Instance {
    int op;
    int iteration;
    int64_t rank;
} Instance;

typedef ARRAY(Instance) InstanceArray;

static int first_iteration(const Kernel *kernel)
{
    int first = 0;
    for (int i = 0; i < kernel->body.carries.count; i++)
        first = MIN(first, -kernel->body.carries.items[i].distance);
    return first;
}

int ramp_value(const Kernel *kernel, Operand operand, int iteration)
{
    if (operand.op == INVARIANT)
        return operand.reg == NO_REGISTER ? NO_RAMP_VALUE : operand.reg;
    return REGISTER_COUNT + operand.op +
           (iteration - operand.distance - first_iteration(kernel)) * kernel->body.ops.count;
}

int ramp_value_count(const Kernel *kernel)
{
    const int iterations = MAX(0, kernel->start) / kernel->schedule.ii + kernel->copies + 2;
    return ramp_value(kernel, (Operand){.op = 0}, iterations);
}

RegisterFile ramp_value_file(const Kernel *kernel, int value)
{
    if (value < REGISTER_COUNT)
        return register_file(value);
    return register_file(
        kernel->body.ops.items[(value - REGISTER_COUNT) % kernel->body.ops.count].result);
}

void kernel_contents(const Kernel *kernel, int time, int *contents)
{
    const Body *body = &kernel->body;
    const RegisterSet kept = (body_invariants(body) | body_bystanders(body)) & ~body->saved;
    for (int reg = 0; reg < REGISTER_COUNT; reg++)
        contents[reg] =
            (kept | ~body->function->allocatable) & register_bit(reg) ? reg : NO_RAMP_VALUE;
    for (int op = 0; op < body->ops.count; op++)
        for (int iteration = kernel_iteration(kernel, op, time);
             body->ops.items[op].result != NO_REGISTER && iteration >= first_iteration(kernel) &&
             kernel->end[op] + iteration * kernel->schedule.ii > time;
             iteration--)
            contents[kernel_register(kernel, op, iteration)] =
                ramp_value(kernel, (Operand){.op = op}, iteration);
}

bool kernel_instance(const Kernel *kernel, int op, int iteration, int version, Op *instance)
{
    const Body *body = &kernel->body;
    const OpInputs *inputs = &body->inputs.items[op];
    *instance = body->ops.items[op];
    if (inputs->folded == NO_SOURCE)
        return true;
    const Operand *induction = &inputs->of[inputs->folded];
    const int64_t immediate =
        instance->immediate + (int64_t)body->ops.items[induction->op].immediate *
                                  (iteration - induction->distance - version);
    instance->immediate = (int)immediate;
    return immediate_fits(immediate, instance->immediate_bits);
}

static int compare_ranks(const void *left, const void *right)
{
    const Instance *a = left;
    const Instance *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return a->iteration != b->iteration ? a->iteration - b->iteration : a->op - b->op;
}

// The order of issue, with a word's branch last, needs no more registers than the kernel does.
static void sort_instances(const Kernel *kernel, InstanceArray *instances, bool by_time)
{
    for (int i = 0; i < instances->count; i++) {
        Instance *instance = &instances->items[i];
        const bool branches = kernel->body.ops.items[instance->op].kind == OP_BRANCH;
        instance->rank =
            by_time ? 2 * (int64_t)kernel_time(kernel, instance->op, instance->iteration) + branches
                    : 0;
    }
    if (instances->count > 1)
        qsort(instances->items, instances->count, sizeof(Instance), compare_ranks);
}

static Ramp *ramp_create(int target)
{
    Ramp *ramp = g_new0(Ramp, 1);
    ramp->target = target;
    return ramp;
}

// A folded source reads the induction as it is at `time`, or as it is on entry if that is later.
static bool add_step(const Kernel *kernel, Ramp *ramp, Instance instance, int time,
                     int own_iteration)
{
    const OpInputs *inputs = &kernel->body.inputs.items[instance.op];
    Step step = {.result = NO_RAMP_VALUE,
                 .kernel_register = kernel_register(kernel, instance.op, instance.iteration)};
    int version = 0;
    for (int i = 0; i < MAX_SOURCES; i++) {
        step.sources[i] = ramp_value(kernel, inputs->of[i], instance.iteration);
        if (i == inputs->folded) {
            version = MAX(-1, kernel_iteration(kernel, inputs->of[i].op, time));
            step.sources[i] = ramp_value(kernel, (Operand){.op = inputs->of[i].op}, version);
        }
    }
    if (step.kernel_register != NO_REGISTER)
        step.result = ramp_value(kernel, (Operand){.op = instance.op}, instance.iteration);
    const bool fits = kernel_instance(kernel, instance.op, instance.iteration, version, &step.op);
    step.op.iteration = instance.iteration - own_iteration;
    ARRAY_PUSH(&ramp->steps, step);
    return fits;
}

static void mark_needed(const int *values, int count, bool *needed)
{
    for (int i = 0; i < count; i++)
        if (values[i] != NO_RAMP_VALUE)
            needed[values[i]] = true;
}

// Drops the steps that lead to nothing, and finds what the others need.
static void finish(const Kernel *kernel, Ramp *ramp, int *budget)
{
    const int value_count = ramp_value_count(kernel);
    g_autofree bool *needed = g_new0(bool, value_count);
    mark_needed(ramp->goal, REGISTER_COUNT, needed);
    Step *steps = ramp->steps.items;
    int first = ramp->steps.count;
    for (int i = ramp->steps.count - 1; i >= 0; i--) {
        const Step step = steps[i];
        if (!op_has_effect(&step.op) && (step.result == NO_RAMP_VALUE || !needed[step.result]))
            continue;
        if (step.result != NO_RAMP_VALUE)
            needed[step.result] = false;
        mark_needed(step.sources, MAX_SOURCES, needed);
        if (step.epilogue)
            mark_needed(step.epilogue->needs.items, step.epilogue->needs.count, needed);
        steps[--first] = step;
    }
    ramp->steps.count -= first;
    if (first > 0)
        memmove(steps, steps + first, sizeof(Step) * ramp->steps.count);
    for (int value = 0; value < value_count; value++)
        if (needed[value])
            ARRAY_PUSH(&ramp->needs, value);
    *budget -= 1 + ramp->steps.count;
}

// A ramp that only hands the live values over to what lies behind an exit.
static Ramp *ramp_to_exit(const Kernel *kernel, int branch, int iteration)
{
    const Exit *exit = kernel->body.exits.items;
    while (exit->branch != branch)
        exit++;
    Ramp *ramp = ramp_create(kernel->body.ops.items[branch].target);
    for (int reg = 0; reg < REGISTER_COUNT; reg++)
        ramp->goal[reg] = ramp_value(kernel, exit->values[reg], iteration);
    return ramp;
}

static Ramp *finish_or_drop(const Kernel *kernel, Ramp *ramp, bool sound, int *budget)
{
    if (sound)
        finish(kernel, ramp, budget);
    if (sound && *budget >= 0)
        return ramp;
    ramp_free(ramp);
    return NULL;
}

// If the exit ran ahead of other branches, the ops go in program order. Then nothing is left to do
// at any of those branches but hand over.
Ramp *ramp_epilogue(const Kernel *kernel, int branch, int iteration, int *budget)
{
    const Body *body = &kernel->body;
    const int time = kernel_time(kernel, branch, iteration);
    InstanceArray pending = {0};
    bool has_branches = false;
    for (int op = 0; op < body->ops.count; op++) {
        for (int i = MAX(0, kernel_iteration(kernel, op, time) + 1); i < iteration + (op < branch);
             i++) {
            ARRAY_PUSH(&pending, (Instance){.op = op, .iteration = i});
            has_branches |= body->ops.items[op].kind == OP_BRANCH;
        }
    }
    sort_instances(kernel, &pending, !has_branches);
    Ramp *ramp = ramp_to_exit(kernel, branch, iteration);
    bool sound = true;
    for (int i = 0; i < pending.count && sound; i++) {
        const Instance instance = pending.items[i];
        sound = add_step(kernel, ramp, instance, time, iteration);
        Step *step = &ramp->steps.items[i];
        if (step->op.kind == OP_BRANCH) {
            step->epilogue = ramp_to_exit(kernel, instance.op, instance.iteration);
            finish(kernel, step->epilogue, budget);
        }
    }
    ARRAY_FREE(&pending);
    return finish_or_drop(kernel, ramp, sound, budget);
}

// Of what the registers hold as the kernel starts, only what it or an epilogue will read.
static void set_kernel_goal(const Kernel *kernel, Ramp *ramp)
{
    const Body *body = &kernel->body;
    g_autofree bool *exists = g_new0(bool, ramp_value_count(kernel));
    for (int i = 0; i < body->carries.count; i++)
        exists[ramp_value(kernel, body->carries.items[i], 0)] = true;
    const int first_made = ramp_value(kernel, (Operand){.op = 0}, 0);
    kernel_contents(kernel, kernel->start - 1, ramp->goal);
    for (int reg = 0; reg < REGISTER_COUNT; reg++)
        if (ramp->goal[reg] >= REGISTER_COUNT && ramp->goal[reg] < first_made &&
            !exists[ramp->goal[reg]])
            ramp->goal[reg] = NO_RAMP_VALUE;
}

Ramp *ramp_prologue(const Kernel *kernel, int *budget)
{
    InstanceArray issued = {0};
    for (int op = 0; op < kernel->body.ops.count; op++)
        for (int i = 0; kernel_time(kernel, op, i) < kernel->start; i++)
            ARRAY_PUSH(&issued, (Instance){.op = op, .iteration = i});
    sort_instances(kernel, &issued, true);
    Ramp *ramp = ramp_create(NO_BLOCK);
    set_kernel_goal(kernel, ramp);
    bool sound = true;
    for (int i = 0; i < issued.count && sound; i++) {
        const Instance instance = issued.items[i];
        sound = add_step(kernel, ramp, instance,
                         kernel_time(kernel, instance.op, instance.iteration) - 1, 0);
        Step *step = &ramp->steps.items[i];
        if (sound && step->op.kind == OP_BRANCH) {
            step->epilogue = ramp_epilogue(kernel, instance.op, instance.iteration, budget);
            sound = step->epilogue != NULL;
        }
    }
    ARRAY_FREE(&issued);
    return finish_or_drop(kernel, ramp, sound, budget);
}

void ramp_free(Ramp *ramp)
{
    if (!ramp)
        return;
    for (int i = 0; i < ramp->steps.count; i++)
        ramp_free(ramp->steps.items[i].epilogue);
    ARRAY_FREE(&ramp->steps);
    ARRAY_FREE(&ramp->needs);
    g_free(ramp);
}
