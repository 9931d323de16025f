#include "pipeline/launch/plan/stages.h"
#include "pipeline/launch/plan/walk.h"
#include "support/text.h"

#include <string.h>

static Plan *empty_plan(const LaunchFile *file)
{
    Plan *plan = g_new0(Plan, 1);
    plan->file = file;
    plan->memory = g_ptr_array_new_with_free_func(g_free);
    plan->swaps = g_new0(IntArray, file->steps.count);
    return plan;
}

bool plan_check_required_sizes(const LaunchFile *file, Extent group_size, Error *error)
{
    g_autoptr(Plan) plan = empty_plan(file);
    g_autoptr(GString) log = g_string_new(NULL);
    return plan_kernels(plan, group_size, log, error) || !plan->breaks_required_size;
}

Plan *plan_create(const LaunchFile *file, Extent group_size, const OperationTable *operations,
                  GString *log, Error *error)
{
    g_autoptr(Plan) plan = empty_plan(file);
    plan->operations = operations;
    // The walk with no runner finds every bad size and value before anything slow starts.
    const bool ok = plan_kernels(plan, group_size, log, error) && plan_buffer_sizes(plan, error) &&
                    plan_swaps(plan, error) && plan_bindings(plan, log, error) &&
                    plan_walk(plan, NULL, NULL, error) && plan_checks(plan, error) &&
                    plan_buffer_contents(plan, error);
    if (ok)
        plan_overlaps(plan);
    return ok ? g_steal_pointer(&plan) : NULL;
}

void plan_free(Plan *plan)
{
    for (int i = 0; i < plan->sources.count; i++) {
        g_strfreev(plan->sources.items[i].options);
        kernel_program_free(&plan->sources.items[i].parsed);
    }
    for (int i = 0; i < plan->buffers.count; i++) {
        g_bytes_unref(plan->buffers.items[i].initial);
        g_bytes_unref(plan->buffers.items[i].check.expected);
    }
    for (int i = 0; i < plan->file->steps.count; i++)
        ARRAY_FREE(&plan->swaps[i]);
    g_free(plan->swaps);
    ARRAY_FREE(&plan->sources);
    ARRAY_FREE(&plan->kernels);
    ARRAY_FREE(&plan->launches);
    ARRAY_FREE(&plan->buffers);
    g_ptr_array_unref(plan->memory);
    g_free(plan);
}

int plan_find_buffer(const Plan *plan, const char *name, Location where, Error *error)
{
    g_autofree const char **names = g_new0(const char *, plan->buffers.count + 1);
    for (int i = 0; i < plan->buffers.count; i++)
        names[i] = plan->buffers.items[i].entry->name;
    const int index = text_find_closest_case(name, names);
    if (index >= 0)
        return index;
    error_at(error, EXIT_BAD_INPUT, where, "there is no buffer '%s'", name);
    error_suggest(error, name, names);
    return NO_BUFFER;
}

static void add_input(GPtrArray *inputs, const char *path)
{
    if (path && !g_ptr_array_find_with_equal_func(inputs, path, g_str_equal, NULL))
        g_ptr_array_add(inputs, g_strdup(path));
}

char **plan_inputs(const Plan *plan)
{
    GPtrArray *inputs = g_ptr_array_new_null_terminated(1, NULL, true);
    add_input(inputs, plan->file->ini.path);
    for (int i = 0; i < plan->sources.count; i++) {
        add_input(inputs, plan->sources.items[i].path);
        for (char **path = plan->sources.items[i].parsed.inputs; path && *path; path++)
            add_input(inputs, *path);
    }
    for (int i = 0; i < plan->buffers.count; i++) {
        add_input(inputs, plan->buffers.items[i].entry->fill.path);
        add_input(inputs, plan->buffers.items[i].check.expected_path);
    }
    return (char **)g_ptr_array_free(inputs, false);
}

bool blame_line(Location where, Error *error)
{
    const Error inner = *error;
    return inner.origin_length > 0 &&
           error_at(error, inner.status, where, "%.*s: %s", inner.origin_length, inner.message,
                    error_cause(&inner));
}

void log_warning(GString *log, Location where, const char *format, ...)
{
    g_string_append_printf(log, "%s:%d: warning: ", where.file, where.line);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(log, format, arguments);
    va_end(arguments);
    g_string_append_c(log, '\n');
}
