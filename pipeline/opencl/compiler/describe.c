#include "pipeline/opencl/compiler/describe.h"

#include "pipeline/opencl/compiler/macros.h"
#include "pipeline/opencl/core/registration.h"
#include "pipeline/opencl/runtime/description.h"

#include <inttypes.h>
#include <string.h>

static void add_field(GString *text, const char *field)
{
    g_autofree char *line = g_strdelimit(g_strdup(field), "\n", ' ');
    g_string_append_printf(text, "%s\n", line);
}

static void add_number(GString *text, int64_t number)
{
    g_string_append_printf(text, "%" PRId64 "\n", MIN(number, UINT32_MAX));
}

static void add_attribute(GString *attributes, const char *name, const int size[LAUNCH_DIMENSIONS])
{
    if (size[0] > 0)
        g_string_append_printf(attributes, "%s%s(%d,%d,%d)", attributes->len ? " " : "", name,
                               size[0], size[1], size[2]);
}

static void add_parameter(GString *text, const KernelArgument *argument)
{
    static const ParameterKind kinds[] = {
        [ARGUMENT_VALUE] = PARAMETER_VALUE,       [ARGUMENT_GLOBAL] = PARAMETER_GLOBAL,
        [ARGUMENT_CONSTANT] = PARAMETER_CONSTANT, [ARGUMENT_LOCAL] = PARAMETER_LOCAL,
        [ARGUMENT_IMAGE] = PARAMETER_IMAGE,       [ARGUMENT_SAMPLER] = PARAMETER_SAMPLER};
    add_number(text, kinds[argument->kind]);
    add_field(text, argument->name);
    add_field(text, argument->type);
    add_field(text, argument->base_type);
    add_field(text, argument->qualifiers);
    add_field(text, argument->access);
    add_number(text, argument->offset);
    add_number(text, argument->size);
    add_number(text, argument->may_be_written);
}

static int count_own_arguments(const KernelInfo *kernel)
{
    int count = 0;
    for (int i = 0; i < kernel->arguments.count; i++)
        count += kernel->arguments.items[i].role == ROLE_OWN_ARGUMENT;
    return count;
}

void describe_kernel(const KernelProgram *program, int index, const char *macros, GString *text)
{
    const KernelInfo *kernel = &program->kernels.items[index];
    g_autoptr(GString) attributes = g_string_new(NULL);
    add_attribute(attributes, "reqd_work_group_size", kernel->required_size);
    add_attribute(attributes, "work_group_size_hint", kernel->size_hint);
    if (kernel->type_hint)
        g_string_append_printf(attributes, "%svec_type_hint(%s)", attributes->len ? " " : "",
                               kernel->type_hint);
    add_number(text, DESCRIPTION_VERSION);
    add_field(text, kernel->name);
    add_field(text, attributes->str);
    add_field(text, macros);
    const int *fixed = kernel->group_size[0] > 0 ? kernel->group_size : kernel->required_size;
    for (int i = 0; i < LAUNCH_DIMENSIONS; i++)
        add_number(text, fixed[i]);
    add_number(text, kernel->local_bytes);
    add_number(text, kernel->private_bytes);
    add_number(text, MAX(kernel->block_size, (int)sizeof(LaunchBlock)));
    add_number(text, kernel->arguments.count);
    for (int i = 0; i < kernel->arguments.count; i++)
        add_parameter(text, &kernel->arguments.items[i]);
    add_number(text, count_own_arguments(kernel));
    add_number(text, kernel->sub_group_size);
    add_number(text, kernel->takes_partial_groups);
    add_field(text, index == 0 && program->variables ? program->variables : "");
}

static LLVMValueRef add_constant(LLVMModuleRef module, const char *prefix, const char *kernel,
                                 LLVMValueRef value)
{
    g_autofree char *name = g_strconcat(prefix, kernel, NULL);
    LLVMValueRef global = LLVMAddGlobal(module, LLVMTypeOf(value), name);
    LLVMSetInitializer(global, value);
    LLVMSetGlobalConstant(global, true);
    return global;
}

void register_kernels(LLVMModuleRef module, const KernelProgram *program,
                      const KernelSource *source)
{
    LLVMContextRef context = LLVMGetModuleContext(module);
    g_autofree char *macros = macros_describe(source);
    for (int i = 0; i < program->kernels.count; i++) {
        const KernelInfo *kernel = &program->kernels.items[i];
        g_autoptr(GString) text = g_string_new(NULL);
        describe_kernel(program, i, macros, text);
        LLVMValueRef fields[] = {
            add_constant(module, "__slotwise_description_", kernel->name,
                         LLVMConstStringInContext2(context, text->str, text->len, false)),
            LLVMGetNamedFunction(module, kernel->launcher),
            LLVMConstNull(LLVMPointerTypeInContext(context, 0)),
            kernel->apart_launcher ? LLVMGetNamedFunction(module, kernel->apart_launcher) : NULL};
        const unsigned count = G_N_ELEMENTS(fields) / (kernel->apart_launcher ? 1 : 2);
        LLVMValueRef record = add_constant(module, "__slotwise_kernel_", kernel->name,
                                           LLVMConstStructInContext(context, fields, count, false));
        LLVMSetSection(record, KERNEL_SECTION);
        LLVMSetAlignment(record, sizeof(uint32_t));
    }
}
