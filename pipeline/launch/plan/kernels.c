// Settles each launch's group size, parses its source with the options for that size, and finds its
// kernel.
#include "pipeline/launch/plan/stages.h"
#include "support/text.h"

#include <string.h>
#include <unistd.h>

enum { USUAL_GROUP_SIZE = 8 };

typedef struct Planner {
    Plan *plan;
    Extent given;     // by --wg, or zeroed
    Extent requested; // by --wg or [params], or zeroed
    bool *size_was_read;
    GString *log;
    Error *error;
} Planner;

static Extent row_of(uint32_t size)
{
    return (Extent){1, {size, 1, 1}};
}

static Scope *add_name(Plan *plan, const Scope *outer, const char *name, Number value)
{
    Scope *scope = g_new(Scope, 1);
    *scope = (Scope){.outer = outer, .name = name, .value = value};
    g_ptr_array_add(plan->memory, scope);
    return scope;
}

// The parameters, evaluated for a group size. Reading one that depends on it sets `size_was_read`.
static const Scope *scope_for_size(const Planner *planner, Extent size)
{
    static const char *const size_names[] = {"wg.x", "wg.y", "wg.z"};
    Scope *scope = NULL;
    for (int i = 0; i < LAUNCH_DIMENSIONS; i++) {
        scope = add_name(planner->plan, scope, size_names[i], number_whole(size.size[i]));
        scope->used = planner->size_was_read;
    }
    const LaunchFile *file = planner->plan->file;
    for (int i = 0; i < file->parameters.count; i++) {
        Number value;
        *planner->size_was_read = false;
        if (!evaluate(file->parameters.items[i].value, scope, &value, planner->error))
            return NULL;
        scope = add_name(planner->plan, scope, file->parameters.items[i].name, value);
        scope->used = *planner->size_was_read ? planner->size_was_read : NULL;
    }
    *planner->size_was_read = false;
    return scope;
}

static bool evaluate_group_size(const Planner *planner, SizeExpression written, Extent *size)
{
    const Scope *scope = scope_for_size(
        planner, planner->requested.dimensions ? planner->requested : row_of(USUAL_GROUP_SIZE));
    return scope && extent_evaluate(written, scope, "the group size", LAUNCH_MAX_GROUP_ITEMS, size,
                                    planner->error);
}

// A range that depends on a counter has no value yet, and gets the size that divides any.
static Extent choose_group_size(const Planner *planner, const LaunchSection *section)
{
    for (uint32_t size = LARGEST_DEFAULT_GROUP; size > 1; size /= 2) {
        const Scope *scope = scope_for_size(planner, row_of(size));
        Extent range;
        if (scope &&
            extent_evaluate(section->global, scope, "the range", LAUNCH_MAX_GLOBAL_END, &range,
                            planner->error) &&
            extent_divides(row_of(size), range))
            return row_of(size);
    }
    return row_of(1);
}

// Leaves the size zeroed if nothing states one.
static bool stated_group_size(const Planner *planner, const LaunchSection *section, Extent *size)
{
    *size = planner->requested;
    if (section->local.count == 0)
        return true;
    if (!evaluate_group_size(planner, section->local, size))
        return false;
    if (planner->given.dimensions && !section->local_is_fixed && !*planner->size_was_read)
        *size = planner->given;
    return true;
}

// Include folders, like every path, are relative to the launch file.
static void resolve_include_folders(const Planner *planner, Location where, char **options)
{
    Scanner scanner = {"", where, planner->plan->memory, planner->error};
    for (char **word = options; *word; word++) {
        if (!g_str_has_prefix(*word, "-I"))
            continue;
        const bool is_apart = (*word)[2] == '\0';
        if (is_apart && !*++word)
            return;
        g_autofree char *written = *word;
        *word = g_strconcat(is_apart ? "" : "-I",
                            scanner_resolve_path(&scanner, written + (is_apart ? 0 : 2)), NULL);
    }
}

// Clang would take any other word for a file to link, and ignore it.
static bool check_options(char *const *options, Location where, Error *error)
{
    static const char *const with_value[] = {"-D",       "-U",      "-I",       "-include",
                                             "-imacros", "-iquote", "-isystem", "-idirafter",
                                             "-Xclang",  "-mllvm",  NULL};
    for (char *const *word = options; *word; word++) {
        if (**word != '-')
            return error_at(error, EXIT_BAD_INPUT, where,
                            "'%s' is not an option; each starts with a plain '-'", *word);
        word += word[1] && g_strv_contains(with_value, *word);
    }
    return true;
}

static void name_parameters(const KernelInfoArray *kernels)
{
    for (int i = 0; i < kernels->count; i++) {
        for (int j = 0; j < kernels->items[i].arguments.count; j++) {
            KernelArgument *parameter = &kernels->items[i].arguments.items[j];
            g_autofree char *own_name = parameter->name;
            parameter->name = argument_name_for(own_name, j);
        }
    }
}

static bool parse_source(const Planner *planner, const LaunchSection *section,
                         PlannedSource *source)
{
    Error *error = planner->error;
    if (access(source->path, R_OK) != 0)
        return error_at(error, EXIT_BAD_INPUT, section->source_where, "cannot open %s: %s",
                        source->path, g_strerror(errno));
    const KernelSource input = {.path = source->path,
                                .options = (const char *const *)source->options};
    const bool ok =
        kernel_compile(&input,
                       &(KernelOptions){.codegen.machine.operations = planner->plan->operations,
                                        .output = KERNEL_OUTPUT_PARSED},
                       &source->parsed, error);
    g_string_append(planner->log, source->parsed.log);
    name_parameters(&source->parsed.kernels);
    if (!ok && error->status == EXIT_BAD_INPUT)
        blame_line(section->options ? section->options->where : section->source_where, error);
    else if (!ok)
        error_at(error, error->status, (Location){section->source_where.file, 0},
                 "its kernel does not compile");
    return ok;
}

static bool find_source(const Planner *planner, const LaunchSection *section, const Scope *scope,
                        int *index)
{
    Plan *plan = planner->plan;
    g_auto(GStrv) options = template_expand(section->options, scope, planner->error);
    if (!options ||
        (section->options && !check_options(options, section->options->where, planner->error)))
        return false;
    resolve_include_folders(planner, section->where, options);
    for (*index = 0; *index < plan->sources.count; ++*index) {
        const PlannedSource *known = &plan->sources.items[*index];
        if (strcmp(known->path, section->source) == 0 &&
            g_strv_equal((const char *const *)known->options, (const char *const *)options))
            return true;
    }
    ARRAY_PUSH(&plan->sources,
               (PlannedSource){.path = section->source, .options = g_steal_pointer(&options)});
    return parse_source(planner, section, &plan->sources.items[*index]);
}

static const KernelInfo *find_kernel(const LaunchSection *section, const KernelInfoArray *kernels,
                                     Error *error)
{
    g_autofree const char **names = g_new0(const char *, kernels->count + 1);
    for (int i = 0; i < kernels->count; i++)
        names[i] = kernels->items[i].name;
    const char *wanted = section->kernel ? section->kernel : section->name;
    const int index = text_find_closest_case(wanted, names);
    if (index >= 0)
        return &kernels->items[index];
    if (!section->kernel && kernels->count == 1)
        return &kernels->items[0];
    if (*wanted)
        error_at(error, EXIT_BAD_INPUT, section->kernel_where, "%s has no kernel '%s'",
                 section->source, wanted);
    else
        error_at(error, EXIT_BAD_INPUT, section->where, "%s has %d kernels, so add 'kernel = NAME'",
                 section->source, kernels->count);
    error_suggest(error, wanted, names);
    return NULL;
}

static bool load_kernel(const Planner *planner, const LaunchSection *section, Extent size,
                        PlannedKernel *kernel, const Scope **scope)
{
    kernel->group_size = size;
    *scope = scope_for_size(planner, size);
    if (!*scope || !find_source(planner, section, *scope, &kernel->source))
        return false;
    kernel->info = find_kernel(
        section, &planner->plan->sources.items[kernel->source].parsed.kernels, planner->error);
    return kernel->info != NULL;
}

static bool refuse_size(const Planner *planner, const LaunchSection *section, Extent size,
                        const KernelInfo *info)
{
    planner->plan->breaks_required_size = true;
    const bool is_from_option = planner->given.dimensions && !section->local_is_fixed;
    const Location where = is_from_option         ? (Location){info->where.file, info->where.line}
                           : section->local.first ? section->local.first->where
                                                  : section->where;
    return error_at(planner->error, EXIT_BAD_INPUT, where, REQUIRED_SIZE_REFUSAL,
                    extent_text(size).text, info->name,
                    extent_text(extent_from_sizes(info->required_size)).text);
}

static int add_kernel(Plan *plan, PlannedKernel kernel)
{
    for (int i = 0; i < plan->kernels.count; i++)
        if (plan->kernels.items[i].info == kernel.info &&
            plan->kernels.items[i].buffers == kernel.buffers &&
            extent_equal(plan->kernels.items[i].group_size, kernel.group_size))
            return i;
    ARRAY_PUSH(&plan->kernels, kernel);
    return plan->kernels.count - 1;
}

static bool plan_launch(const Planner *planner, const LaunchSection *section)
{
    Extent size;
    if (!stated_group_size(planner, section, &size))
        return false;
    const bool is_stated = size.dimensions > 0;
    if (!is_stated)
        size = choose_group_size(planner, section);

    PlannedKernel kernel = {0};
    const Scope *scope;
    if (!load_kernel(planner, section, size, &kernel, &scope))
        return false;
    const Extent required = extent_from_sizes(kernel.info->required_size);
    if (required.dimensions && !extent_equal(required, size) &&
        !(is_stated ? refuse_size(planner, section, size, kernel.info)
                    : load_kernel(planner, section, required, &kernel, &scope)))
        return false;
    const PlannedLaunch launch = {.kernel = add_kernel(planner->plan, kernel), .scope = scope};
    ARRAY_PUSH(&planner->plan->launches, launch);
    return true;
}

bool plan_kernels(Plan *plan, Extent requested_size, GString *log, Error *error)
{
    const LaunchFile *file = plan->file;
    Planner planner = {plan, requested_size, requested_size, g_new0(bool, 1), log, error};
    g_ptr_array_add(plan->memory, planner.size_was_read);
    if (!requested_size.dimensions && file->group_size.count > 0 &&
        !evaluate_group_size(&planner, file->group_size, &planner.requested))
        return false;
    for (int i = 0; i < file->launches.count; i++)
        if (!plan_launch(&planner, &file->launches.items[i]))
            return false;
    plan->scope = plan->launches.items[0].scope;
    return true;
}

// Swaps only exchange buffers, so the answer holds for every repeat of a launch.
static bool bindings_overlap(const Binding *first, const Binding *second)
{
    return first->buffer == second->buffer && first->offset < second->offset + second->size &&
           second->offset < first->offset + first->size;
}

static BufferOverlap overlap_of(const KernelInfo *info, const Binding *bindings)
{
    const KernelArgument *arguments = info->arguments.items;
    for (int i = 0; i < info->arguments.count; i++)
        for (int j = 0; arguments[i].may_be_written && j < info->arguments.count; j++)
            if (j != i && bindings_overlap(&bindings[i], &bindings[j]))
                return BUFFERS_OVERLAP;
    return BUFFERS_APART;
}

void plan_overlaps(Plan *plan)
{
    g_autofree PlannedKernel *unsorted =
        g_memdup2(plan->kernels.items, plan->kernels.count * sizeof *unsorted);
    plan->kernels.count = 0;
    for (int i = 0; i < plan->launches.count; i++) {
        PlannedLaunch *launch = &plan->launches.items[i];
        PlannedKernel kernel = unsorted[launch->kernel];
        kernel.buffers = overlap_of(kernel.info, launch->bindings);
        launch->kernel = add_kernel(plan, kernel);
    }
}
