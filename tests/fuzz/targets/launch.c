// Launch files, up to the finished plan. Clang would take nearly all the time, so a stand-in gives
// every source the kernels and parameters that the file asks for.
#include "pipeline/launch/plan/plan.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_BYTES_FILLED = 1 << 16 }; // more is only slower

static const LaunchFile *current;

static bool names_buffer(const ArgumentEntry *entry)
{
    const char *name = argument_entry_bare_name(entry);
    for (int i = 0; name && i < current->arguments.count; i++)
        if (current->arguments.items[i].kind == ENTRY_ARRAY &&
            strcmp(current->arguments.items[i].name, name) == 0)
            return true;
    return entry->kind == ENTRY_ARRAY || entry->kind == ENTRY_PART;
}

static KernelArgument parameter_for(const ArgumentEntry *entry, int offset)
{
    ValueType type = entry->type;
    if (!type.scalar)
        value_type_parse("int", &type);
    const ArgumentKind kind = entry->kind == ENTRY_LOCAL          ? ARGUMENT_LOCAL
                              : entry->kind == ENTRY_SAMPLER      ? ARGUMENT_SAMPLER
                              : entry->image.kind != NOT_AN_IMAGE ? ARGUMENT_IMAGE
                              : names_buffer(entry)               ? ARGUMENT_GLOBAL
                                                                  : ARGUMENT_VALUE;
    char *type_name = g_strdup(kind == ARGUMENT_IMAGE ? image_kind_name(entry->image.kind)
                                                      : value_type_text(type).text);
    return (KernelArgument){.kind = kind,
                            .name = g_strdup(entry->name),
                            .type = type_name,
                            .base_type = type_name,
                            .offset = offset,
                            .size = kind == ARGUMENT_VALUE ? (int)value_type_size(type)
                                                           : (int)sizeof(uint32_t)};
}

static KernelInfo kernel_for(int launch)
{
    const LaunchSection *section = &current->launches.items[launch];
    KernelInfo kernel = {.name = (char *)(section->kernel ? section->kernel : section->name),
                         .block_size = sizeof(LaunchBlock)};
    for (int i = 0; i < current->arguments.count; i++) {
        const ArgumentEntry *entry = &current->arguments.items[i];
        if (entry->launch != launch && entry->launch != SHARED_BY_ALL)
            continue;
        const KernelArgument parameter = parameter_for(entry, kernel.block_size);
        ARRAY_PUSH(&kernel.arguments, parameter);
        kernel.block_size += parameter.size;
    }
    return kernel;
}

bool kernel_compile(const KernelSource *source, const KernelOptions *options,
                    KernelProgram *program, Error *error)
{
    (void)source, (void)options, (void)error;
    *program = (KernelProgram){.log = ""};
    for (int i = 0; i < current->launches.count; i++)
        ARRAY_PUSH(&program->kernels, kernel_for(i));
    return true;
}

void kernel_program_free(KernelProgram *program)
{
    for (int i = 0; i < program->kernels.count; i++) {
        KernelInfo *kernel = &program->kernels.items[i];
        for (int j = 0; j < kernel->arguments.count; j++) {
            g_free(kernel->arguments.items[j].name);
            g_free(kernel->arguments.items[j].type);
        }
        ARRAY_FREE(&kernel->arguments);
    }
    ARRAY_FREE(&program->kernels);
}

// The linker's --wrap puts the second in the place of the first.
bool fill_buffers(Plan *plan, Error *error) __asm__("__real_plan_buffer_contents");
bool fill_small_buffers(Plan *plan, Error *error) __asm__("__wrap_plan_buffer_contents");

bool fill_small_buffers(Plan *plan, Error *error)
{
    size_t total = 0;
    for (int i = 0; i < plan->buffers.count; i++)
        total += plan->buffers.items[i].size;
    return total > MOST_BYTES_FILLED || fill_buffers(plan, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    if (!text)
        return 0;
    Error error = {0};
    g_autoptr(LaunchFile) file = launch_file_parse("input", text, &error);
    current = file;
    const Extent group_size = size % 4 == 0 ? (Extent){1, {4, 1, 1}} : (Extent){0};
    g_autoptr(GString) log = g_string_new(NULL);
    g_autoptr(Plan) plan = file ? plan_create(file, group_size, NULL, log, &error) : NULL;
    if (plan)
        g_strfreev(plan_inputs(plan));
    else
        fuzz_require_message(&error);
    return 0;
}
