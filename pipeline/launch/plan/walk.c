#include "pipeline/launch/plan/walk.h"

#include "pipeline/launch/plan/stages.h"

#include <string.h>

typedef struct Walk {
    Scope counters[LAUNCH_FILE_MAX_NESTING + 1];
    const Plan *plan;
    Runner *runner;
    int *storage; // for each buffer's name
    int depth;
    int steps_taken;
    Error *error;
} Walk;

// The counters of the open steps, in front of a scope of parameters.
static const Scope *with_counters(Walk *walk, const Scope *scope)
{
    for (int i = 0; i < walk->depth; i++) {
        walk->counters[i].outer = scope;
        scope = &walk->counters[i];
    }
    return scope;
}

static bool evaluate_offset(SizeExpression written, const Scope *scope, Extent range,
                            uint32_t offset[LAUNCH_DIMENSIONS], Error *error)
{
    if (written.count > range.dimensions)
        return error_at(error, EXIT_BAD_INPUT, written.first->where,
                        "the offset has more dimensions than the range");
    int dimension = 0;
    for (const Expression *term = written.first; term; term = term->next, dimension++) {
        int64_t value;
        if (!evaluate_whole(term, scope, "the offset", 0,
                            LAUNCH_MAX_GLOBAL_END - range.size[dimension], &value, error))
            return false;
        offset[dimension] = (uint32_t)value;
    }
    return true;
}

static bool evaluate_block(const LaunchSection *section, const PlannedKernel *kernel,
                           const Scope *scope, LaunchBlock *block, Error *error)
{
    const Extent group = kernel->group_size;
    Extent range;
    uint32_t offset[LAUNCH_DIMENSIONS] = {0};
    if (!extent_evaluate(section->global, scope, "the range", LAUNCH_MAX_GLOBAL_END, &range,
                         error) ||
        !evaluate_offset(section->offset, scope, range, offset, error))
        return false;
    // Sweeps know a run that does not apply by the words "does not divide".
    if (!kernel->info->takes_partial_groups && !extent_divides(group, range))
        return error_at(error, EXIT_BAD_INPUT, section->global.first->where,
                        "the group size %s does not divide the range %s; change one of them",
                        extent_text(group).text, extent_text(range).text);
    *block = launch_block_for(range, group, offset);
    return true;
}

static bool evaluate_value(const Binding *binding, const Scope *scope, uint8_t *bytes, Error *error)
{
    const ScalarType *scalar = binding->type.scalar;
    const Expression *component = binding->entry->values;
    for (int i = 0; i < binding->type.width; i++) {
        Number value;
        if (!evaluate_scalar(component, scope, scalar, &value, error))
            return false;
        scalar_store(scalar, value, bytes + i * scalar->size);
        if (component->next)
            component = component->next;
    }
    return true;
}

static bool evaluate_argument(const Walk *walk, const KernelArgument *parameter,
                              const Binding *binding, const Scope *scope, uint8_t *bytes,
                              CallArgument *argument)
{
    *argument = (CallArgument){.storage = NO_BUFFER, .binding = binding};
    if (parameter->kind == ARGUMENT_SAMPLER)
        memcpy(bytes, &(uint32_t){binding->entry->sampler}, sizeof(uint32_t));
    if (parameter->kind == ARGUMENT_LOCAL)
        return entry_size(binding->entry, scope, &argument->local_bytes, walk->error);
    if (binding->buffer == NO_BUFFER)
        return parameter->kind != ARGUMENT_VALUE ||
               evaluate_value(binding, scope, bytes, walk->error);

    const int storage = walk->storage[binding->buffer];
    if (parameter->kind != ARGUMENT_VALUE)
        argument->storage = storage;
    else if (walk->runner)
        memcpy(bytes, g_bytes_get_data(walk->plan->buffers.items[storage].initial, NULL),
               parameter->size);
    return true;
}

static bool run_launch(Walk *walk, int index)
{
    const LaunchSection *section = &walk->plan->file->launches.items[index];
    const PlannedLaunch *launch = &walk->plan->launches.items[index];
    const PlannedKernel *kernel = &walk->plan->kernels.items[launch->kernel];
    const KernelInfo *info = kernel->info;
    const Scope *scope = with_counters(walk, launch->scope);
    g_autofree LaunchBlock *block = g_malloc0(MAX((size_t)info->block_size, sizeof *block));
    g_autofree CallArgument *arguments = g_new(CallArgument, info->arguments.count + 1);
    if (!evaluate_block(section, kernel, scope, block, walk->error))
        return false;
    for (int i = 0; i < info->arguments.count; i++) {
        const KernelArgument *parameter = &info->arguments.items[i];
        if (!evaluate_argument(walk, parameter, &launch->bindings[i], scope,
                               (uint8_t *)block + parameter->offset, &arguments[i]))
            return false;
    }
    const Call call = {launch->kernel, section->where, block, arguments};
    return !walk->runner || walk->runner->launch(walk->runner, &call, walk->error);
}

static void swap_buffers(Walk *walk, const IntArray *pairs)
{
    for (int i = 0; i < pairs->count; i += 2) {
        const int first = walk->storage[pairs->items[i]];
        walk->storage[pairs->items[i]] = walk->storage[pairs->items[i + 1]];
        walk->storage[pairs->items[i + 1]] = first;
    }
}

static bool run_steps(Walk *walk, int begin, int end);

static bool run_step(Walk *walk, int index)
{
    const Plan *plan = walk->plan;
    const Step *step = &plan->file->steps.items[index];
    const bool is_launch = step->launch != NOT_A_LAUNCH;
    const Scope *scope =
        with_counters(walk, is_launch ? plan->launches.items[step->launch].scope : plan->scope);
    int64_t count = 1;
    if (step->count && !evaluate_whole(step->count, scope, "the number of repeats", 0,
                                       PLAN_MAX_STEPS, &count, walk->error))
        return false;
    walk->steps_taken += (int)MAX(count, 1);
    if (walk->steps_taken > PLAN_MAX_STEPS)
        return error_at(walk->error, EXIT_BAD_INPUT, step->where,
                        "the launches and repeats are past the limit of %d in all", PLAN_MAX_STEPS);

    Scope *counter = &walk->counters[walk->depth++];
    for (int64_t i = 0; i < count; i++) {
        *counter = (Scope){.name = step->counter, .value = number_whole(i)};
        if (!(is_launch ? run_launch(walk, step->launch) : run_steps(walk, index + 1, step->end)))
            return false;
        swap_buffers(walk, &plan->swaps[index]);
    }
    walk->depth--;
    return true;
}

static bool run_steps(Walk *walk, int begin, int end)
{
    for (int i = begin; i < end; i = walk->plan->file->steps.items[i].end)
        if (!run_step(walk, i))
            return false;
    return true;
}

bool plan_walk(const Plan *plan, Runner *runner, GPtrArray **results, Error *error)
{
    g_autofree int *storage = g_new(int, plan->buffers.count + 1);
    for (int i = 0; i < plan->buffers.count; i++)
        storage[i] = i;
    Walk walk = {.plan = plan, .runner = runner, .storage = storage, .error = error};
    if (!run_steps(&walk, 0, plan->file->steps.count))
        return false;
    if (!runner)
        return true;
    g_autoptr(GPtrArray) contents = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (int i = 0; i < plan->buffers.count; i++) {
        GBytes *bytes = runner->read(runner, storage[i], error);
        if (!bytes)
            return false;
        g_ptr_array_add(contents, bytes);
    }
    *results = g_steal_pointer(&contents);
    return true;
}
