// Matches the entries of [args] with each kernel's parameters, and checks that they fit.
#include "pipeline/launch/plan/stages.h"
#include "support/text.h"

#include <string.h>

typedef struct Binder {
    Plan *plan;
    GString *log;
    Error *error;
} Binder;

static const KernelInfo *kernel_of(const Plan *plan, int launch)
{
    return plan->kernels.items[plan->launches.items[launch].kernel].info;
}

static bool has_parameter(const KernelInfo *kernel, const char *name)
{
    for (int i = 0; i < kernel->arguments.count; i++)
        if (strcmp(kernel->arguments.items[i].name, name) == 0)
            return true;
    return false;
}

// Letter case counts only where the kernel has both spellings.
static bool names_parameter(const ArgumentEntry *entry, const KernelInfo *kernel, const char *name)
{
    return strcmp(entry->name, name) == 0 ||
           (text_equal(entry->name, name) && !has_parameter(kernel, entry->name));
}

// The launch's own entries go first, then the shared ones, then the other launches' buffers.
static const ArgumentEntry *find_entry(const Plan *plan, int launch, const char *name)
{
    const ArgumentEntry *best = NULL;
    int best_rank = 0;
    for (int i = 0; i < plan->file->arguments.count; i++) {
        const ArgumentEntry *entry = &plan->file->arguments.items[i];
        const int reach = entry->launch == launch          ? 3
                          : entry->launch == SHARED_BY_ALL ? 2
                                                           : entry->kind == ENTRY_ARRAY;
        const int rank = 2 * reach + (strcmp(entry->name, name) == 0);
        if (reach > 0 && rank > best_rank &&
            names_parameter(entry, kernel_of(plan, launch), name)) {
            best = entry;
            best_rank = rank;
        }
    }
    return best;
}

static int buffer_named_by(const Plan *plan, const ArgumentEntry *entry, Error *error)
{
    const char *name = entry->kind == ENTRY_ARRAY  ? entry->name
                       : entry->kind == ENTRY_PART ? entry->whole
                                                   : argument_entry_bare_name(entry);
    return name ? plan_find_buffer(plan, name, entry->where, error) : NO_BUFFER;
}

// Finds the entry for each parameter, and marks in `used` the entries that something needs.
static void match_entries(Plan *plan, bool *used)
{
    const ArgumentEntry *entries = plan->file->arguments.items;
    for (int i = 0; i < plan->launches.count; i++) {
        const KernelInfo *kernel = kernel_of(plan, i);
        Binding *bindings = g_new0(Binding, kernel->arguments.count + 1);
        g_ptr_array_add(plan->memory, bindings);
        plan->launches.items[i].bindings = bindings;
        for (int j = 0; j < kernel->arguments.count; j++) {
            const ArgumentEntry *entry = find_entry(plan, i, kernel->arguments.items[j].name);
            Error ignored;
            const int buffer = entry ? buffer_named_by(plan, entry, &ignored) : NO_BUFFER;
            bindings[j] = (Binding){.entry = entry, .buffer = buffer};
            if (entry)
                used[entry - entries] = true;
            if (buffer != NO_BUFFER)
                used[plan->buffers.items[buffer].entry - entries] = true;
        }
    }
    for (int i = 0; i < plan->file->steps.count; i++)
        for (int j = 0; j < plan->swaps[i].count; j++)
            used[plan->buffers.items[plan->swaps[i].items[j]].entry - entries] = true;
}

static bool refuse_unused(const Plan *plan, const ArgumentEntry *entry, Error *error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, true);
    for (int i = 0; i < plan->launches.count; i++) {
        const KernelInfo *kernel = kernel_of(plan, i);
        const bool applies = entry->launch == i || entry->launch == SHARED_BY_ALL;
        for (int j = 0; applies && j < kernel->arguments.count; j++) {
            char *name = kernel->arguments.items[j].name;
            if (text_equal(name, entry->name))
                return error_at(error, EXIT_BAD_INPUT, entry->where,
                                "nothing uses this '%s': line %d goes before it; remove one",
                                entry->name,
                                plan->launches.items[i].bindings[j].entry
                                    ? plan->launches.items[i].bindings[j].entry->where.line
                                    : entry->where.line);
            if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
                g_ptr_array_add(names, name);
        }
    }
    if (entry->launch == SHARED_BY_ALL && plan->kernels.count > 1)
        error_at(error, EXIT_BAD_INPUT, entry->where, "no kernel has a parameter '%s'",
                 entry->name);
    else
        error_at(error, EXIT_BAD_INPUT, entry->where, "the kernel '%s' has no parameter '%s'",
                 kernel_of(plan, MAX(entry->launch, 0))->name, entry->name);
    return error_suggest(error, entry->name, (const char *const *)names->pdata);
}

static void suggest_entry(const KernelArgument *parameter, Error *error)
{
    static const char *const sizes[] = {"64", "64 x 64", "64 x 64 x 4"};
    ValueType type;
    const bool is_known = value_type_of_parameter(parameter->base_type, &type);
    const ShortText element = is_known ? value_type_text(type) : (ShortText){"uchar"};
    error_append(error, "%s = ", parameter->name);
    const ImageKind image = image_kind_named(parameter->base_type);
    if (parameter->kind == ARGUMENT_IMAGE && image != NOT_AN_IMAGE)
        error_append(error, "%s rgba unorm_int8[%s] zero", image_kind_name(image),
                     sizes[image_kind_dimensions(image) - 1]);
    else if (parameter->kind == ARGUMENT_SAMPLER)
        error_append(error, "sampler(unnormalized, clamp_to_edge, nearest)");
    else if (parameter->kind == ARGUMENT_LOCAL)
        error_append(error, "local %s[wg.x]", element.text);
    else if (parameter->kind != ARGUMENT_VALUE)
        error_append(error, "%s[1024] zero", element.text);
    else if (is_known)
        error_append(error, "%s 1", element.text);
    else
        error_append(error, "uchar[%d] zero", parameter->size);
}

static bool refuse_mismatch(const KernelArgument *parameter, const ArgumentEntry *entry,
                            Error *error)
{
    static const char *const spaces[] = {[ARGUMENT_VALUE] = "",
                                         [ARGUMENT_GLOBAL] = "global ",
                                         [ARGUMENT_CONSTANT] = "constant ",
                                         [ARGUMENT_LOCAL] = "local ",
                                         [ARGUMENT_IMAGE] = "",
                                         [ARGUMENT_SAMPLER] = ""};
    error_at(error, EXIT_BAD_INPUT, entry->where,
             "this does not fit the kernel's parameter '%s%s %s'; write it like: ",
             spaces[parameter->kind], parameter->type, parameter->name);
    suggest_entry(parameter, error);
    return false;
}

static bool bind_value(const Binder *binder, const KernelArgument *parameter, Binding *binding)
{
    const ArgumentEntry *entry = binding->entry;
    ValueType wanted;
    const bool is_known = value_type_of_parameter(parameter->base_type, &wanted);
    if (entry->kind != ENTRY_VALUE)
        return (!is_known && entry->kind == ENTRY_ARRAY && entry->image.kind == NOT_AN_IMAGE &&
                binder->plan->buffers.items[binding->buffer].size == (size_t)parameter->size) ||
               refuse_mismatch(parameter, entry, binder->error);

    binding->buffer = NO_BUFFER;
    const ValueType type = entry->type.scalar || !is_known ? entry->type : wanted;
    if (!type.scalar || value_type_size(type) != (size_t)parameter->size ||
        (is_known &&
         (type.width != wanted.width || type.scalar->is_real != wanted.scalar->is_real)))
        return refuse_mismatch(parameter, entry, binder->error);
    binding->type = type;
    const int count = expression_list_length(entry->values);
    return count == 1 || count == type.width ||
           error_at(binder->error, EXIT_BAD_INPUT, entry->where,
                    "'%s' is of type %s, but has %d values", entry->name,
                    value_type_text(type).text, count);
}

// Bytes of another type may be meant, as in a file of pixels, so this is only a warning.
static void warn_of_reinterpreting(const Binder *binder, const KernelArgument *parameter,
                                   const ArgumentEntry *buffer)
{
    ValueType wanted;
    const ScalarType *given = buffer->type.scalar;
    if (buffer->fill.kind != FILL_ZERO && buffer->fill.kind != FILL_FILE &&
        value_type_of_parameter(parameter->base_type, &wanted) &&
        (wanted.scalar->is_real != given->is_real || wanted.scalar->size != given->size))
        log_warning(binder->log, buffer->where,
                    "'%s' is filled as %s, but the kernel reads it as %s", buffer->name,
                    given->name, wanted.scalar->name);
}

// For a pointer or an image.
static bool bind_memory(const Binder *binder, const KernelArgument *parameter, const Scope *scope,
                        Binding *binding)
{
    const ArgumentEntry *entry = binding->entry;
    const bool is_image = parameter->kind == ARGUMENT_IMAGE;
    if (binding->buffer == NO_BUFFER) {
        const char *bare_name = argument_entry_bare_name(entry);
        if (!bare_name && entry->kind != ENTRY_PART)
            return refuse_mismatch(parameter, entry, binder->error);
        return (bare_name && !is_image && text_equal(bare_name, "null")) ||
               buffer_named_by(binder->plan, entry, binder->error) != NO_BUFFER;
    }
    if (!binding_find_part(binder->plan, scope, binding, binder->error))
        return false;
    if (binding->image.kind != (is_image ? image_kind_named(parameter->base_type) : NOT_AN_IMAGE))
        return refuse_mismatch(parameter, entry, binder->error);
    warn_of_reinterpreting(binder, parameter, binder->plan->buffers.items[binding->buffer].entry);
    return true;
}

static bool bind_parameter(const Binder *binder, int launch, int index)
{
    const KernelInfo *kernel = kernel_of(binder->plan, launch);
    const KernelArgument *parameter = &kernel->arguments.items[index];
    Binding *binding = &binder->plan->launches.items[launch].bindings[index];
    const Location where = binder->plan->file->launches.items[launch].where;
    // Unless the file says what the variables hold, the runner provides them.
    if (!binding->entry && parameter->role == ROLE_PROGRAM_VARIABLES)
        return true;
    if (!binding->entry) {
        error_at(binder->error, EXIT_BAD_INPUT, where,
                 "the parameter '%s' of '%s' has no argument; under [args], add a line like: ",
                 parameter->name, kernel->name);
        suggest_entry(parameter, binder->error);
        return false;
    }
    if (parameter->kind == ARGUMENT_VALUE)
        return bind_value(binder, parameter, binding);
    if (parameter->kind == ARGUMENT_LOCAL || parameter->kind == ARGUMENT_SAMPLER)
        return binding->entry->kind ==
                   (parameter->kind == ARGUMENT_LOCAL ? ENTRY_LOCAL : ENTRY_SAMPLER) ||
               refuse_mismatch(parameter, binding->entry, binder->error);
    return bind_memory(binder, parameter, binder->plan->launches.items[launch].scope, binding);
}

bool plan_bindings(Plan *plan, GString *log, Error *error)
{
    const LaunchFile *file = plan->file;
    g_autofree bool *used = g_new0(bool, file->arguments.count + 1);
    match_entries(plan, used);
    // First, since a misspelt name is both unused and missing, and only this knows its line.
    for (int i = 0; i < file->arguments.count; i++)
        if (!used[i])
            return refuse_unused(plan, &file->arguments.items[i], error);
    const Binder binder = {plan, log, error};
    for (int i = 0; i < plan->launches.count; i++)
        for (int j = 0; j < kernel_of(plan, i)->arguments.count; j++)
            if (!bind_parameter(&binder, i, j))
                return false;
    return true;
}
