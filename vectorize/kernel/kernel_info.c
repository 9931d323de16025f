// Reads what Clang records about each kernel, and lays its arguments out in the launch block.
#include "vectorize/kernel/kernel_info.h"

#include "target/ir/ir.h"
#include "vectorize/kernel/accesses.h"
#include "vectorize/kernel/call_graph.h"
#include "vectorize/kernel/written_arguments.h"
#include "vectorize/primitives.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

// How kernel_arg_addr_space numbers the address spaces, whatever the target.
enum { SPIR_PRIVATE, SPIR_GLOBAL, SPIR_CONSTANT, SPIR_LOCAL };

static ValueArray read_list(LLVMValueRef kernel, const char *name)
{
    LLVMContextRef context = ir_context(kernel);
    unsigned kind = LLVMGetMDKindIDInContext(context, name, strlen(name));
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(kernel, &count);
    ValueArray list = {0};
    for (size_t i = 0; i < count; i++)
        if (LLVMValueMetadataEntriesGetKind(entries, i) == kind)
            list = ir_node_operands(context, LLVMValueMetadataEntriesGetMetadata(entries, i));
    LLVMDisposeValueMetadataEntries(entries);
    return list;
}

static char *read_string(LLVMValueRef kernel, const char *name, int index)
{
    ValueArray list = read_list(kernel, name);
    unsigned length = 0;
    const char *text = index < list.count ? LLVMGetMDString(list.items[index], &length) : NULL;
    ARRAY_FREE(&list);
    return g_strndup(text ? text : "", length);
}

static int read_number(LLVMValueRef kernel, const char *name, int index)
{
    ValueArray list = read_list(kernel, name);
    int64_t number = 0;
    if (index < list.count)
        ir_constant_value(list.items[index], &number);
    ARRAY_FREE(&list);
    return number < 0 ? INT32_MAX : (int)number;
}

// Clang spells the base type of an int4 as "int __attribute__((ext_vector_type(4)))".
static char *read_base_type(LLVMValueRef kernel, int index)
{
    g_autofree char *spelled = read_string(kernel, "kernel_arg_base_type", index);
    g_autoptr(GRegex) vector =
        g_regex_new(" __attribute__\\(\\(ext_vector_type\\((\\d+)\\)\\)\\)", 0, 0, NULL);
    return g_regex_replace(vector, spelled, -1, 0, "\\1", 0, NULL);
}

static const char *scalar_type_name(LLVMTypeRef type)
{
    static const char *const integers[] = {"char", "short", "int", "long"};
    switch (LLVMGetTypeKind(type)) {
    case LLVMHalfTypeKind:
        return "half";
    case LLVMFloatTypeKind:
        return "float";
    case LLVMDoubleTypeKind:
        return "double";
    default:
        return integers[CLAMP(g_bit_nth_msf(LLVMGetIntTypeWidth(type) / 8, -1), 0, 3)];
    }
}

// Clang records a value of the type, and whether it is a signed integer.
static char *read_type_hint(LLVMValueRef kernel)
{
    ValueArray list = read_list(kernel, "vec_type_hint");
    LLVMTypeRef type = list.count > 0 ? LLVMTypeOf(list.items[0]) : NULL;
    ARRAY_FREE(&list);
    if (!type)
        return NULL;
    LLVMTypeRef element = ir_element_type(type);
    bool is_unsigned = LLVMGetTypeKind(element) == LLVMIntegerTypeKind &&
                       read_number(kernel, "vec_type_hint", 1) == 0;
    GString *name = g_string_new(is_unsigned ? "u" : "");
    g_string_append(name, scalar_type_name(element));
    if (ir_is_vector(type))
        g_string_append_printf(name, "%d", ir_element_count(type));
    return g_string_free(name, false);
}

static ArgumentKind read_kind(LLVMValueRef kernel, int index, const KernelArgument *argument)
{
    if (strcmp(argument->base_type, "sampler_t") == 0)
        return ARGUMENT_SAMPLER;
    if (strcmp(argument->access, "none") != 0 && g_str_has_prefix(argument->base_type, "image"))
        return ARGUMENT_IMAGE;
    switch (read_number(kernel, "kernel_arg_addr_space", index)) {
    case SPIR_GLOBAL:
        return ARGUMENT_GLOBAL;
    case SPIR_CONSTANT:
        return ARGUMENT_CONSTANT;
    case SPIR_LOCAL:
        return ARGUMENT_LOCAL;
    default:
        return ARGUMENT_VALUE;
    }
}

static void place_argument(KernelInfo *info, KernelArgument argument, int alignment)
{
    argument.offset = (info->block_size + alignment - 1) / alignment * alignment;
    info->block_size = MIN(argument.offset + argument.size, LAUNCH_MAX_BLOCK_SIZE + 1);
    ARRAY_PUSH(&info->arguments, argument);
}

static void add_argument(KernelInfo *info, LLVMValueRef kernel, int index)
{
    KernelArgument argument = {
        .name = read_string(kernel, "kernel_arg_name", index),
        .type = read_string(kernel, "kernel_arg_type", index),
        .base_type = read_base_type(kernel, index),
        .qualifiers = read_string(kernel, "kernel_arg_type_qual", index),
        .access = read_string(kernel, "kernel_arg_access_qual", index),
    };
    argument.kind = read_kind(kernel, index, &argument);
    argument.may_be_written = argument.kind == ARGUMENT_IMAGE
                                  ? strcmp(argument.access, "read_only") != 0
                                  : argument.kind == ARGUMENT_GLOBAL &&
                                        argument_may_be_written(LLVMGetParam(kernel, index));

    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(kernel));
    LLVMAttributeRef by_value = ir_attribute(kernel, index + 1, "byval");
    LLVMAttributeRef aligned = ir_attribute(kernel, index + 1, "align");
    LLVMTypeRef type =
        by_value ? LLVMGetTypeAttributeValue(by_value) : LLVMTypeOf(LLVMGetParam(kernel, index));
    int alignment = MAX(4, (int)LLVMABIAlignmentOfType(layout, type));
    if (by_value && aligned)
        alignment = MAX(alignment, (int)LLVMGetEnumAttributeValue(aligned));
    argument.size = (int)MIN(LLVMABISizeOfType(layout, type), LAUNCH_MAX_BLOCK_SIZE);
    if (argument.kind == ARGUMENT_LOCAL && info->has_generic_pointers)
        argument.size = LAUNCH_LOCAL_SIZE_OFFSET + sizeof(uint32_t);
    place_argument(info, argument, alignment);
}

static void add_program_variables(KernelInfo *info)
{
    place_argument(info,
                   (KernelArgument){.kind = ARGUMENT_GLOBAL,
                                    .role = ROLE_PROGRAM_VARIABLES,
                                    .name = g_strdup("__variables"),
                                    .type = g_strdup("uchar*"),
                                    .base_type = g_strdup("uchar*"),
                                    .qualifiers = g_strdup("restrict"),
                                    .access = g_strdup("none"),
                                    .size = sizeof(uint32_t),
                                    .may_be_written = true},
                   sizeof(uint32_t));
}

static int64_t count_local_bytes(LLVMModuleRef module, const CallGraph *graph)
{
    int64_t bytes = 0;
    FOR_EACH_GLOBAL (variable, module)
        if (memory_of_type(LLVMTypeOf(variable)) == MEMORY_LOCAL &&
            call_graph_uses(graph, variable))
            bytes += (int64_t)LLVMABISizeOfType(LLVMGetModuleDataLayout(module),
                                                LLVMGlobalGetValueType(variable));
    return bytes;
}

static bool allows_partial_groups(LLVMValueRef kernel)
{
    static const char name[] = "uniform-work-group-size";
    LLVMAttributeRef uniform =
        LLVMGetStringAttributeAtIndex(kernel, LLVMAttributeFunctionIndex, name, sizeof name - 1);
    unsigned length;
    return uniform && strcmp(LLVMGetStringAttributeValue(uniform, &length), "false") == 0;
}

static bool is_sub_group_size(int size)
{
    return size > 0 && size <= MAX_SUB_GROUP_SIZE && (size & (size - 1)) == 0;
}

static KernelInfo read_kernel(LLVMValueRef kernel, int sub_group_size)
{
    LLVMModuleRef module = LLVMGetGlobalParent(kernel);
    CallGraph graph = call_graph_from(kernel);
    unsigned length = 0;
    const char *file = LLVMGetDebugLocFilename(kernel, &length);
    KernelInfo info = {
        .name = g_strdup(ir_name(kernel)),
        .launcher = g_strconcat(LAUNCHER_PREFIX, ir_name(kernel), NULL),
        .where = {length > 0 ? g_strndup(file, length) : NULL, (int)LLVMGetDebugLocLine(kernel)},
        .block_size = LAUNCH_ARGUMENTS_OFFSET,
        .required_width = read_number(kernel, "intel_reqd_sub_group_size", 0),
        .type_hint = read_type_hint(kernel),
        .local_bytes = count_local_bytes(module, &graph),
        .has_generic_pointers = kernel_module_is_version_2(module),
    };
    info.takes_partial_groups = info.has_generic_pointers && allows_partial_groups(kernel);
    info.sub_group_size =
        is_sub_group_size(info.required_width) ? info.required_width : sub_group_size;
    for (int i = 0; i < (int)LLVMCountParams(kernel); i++)
        add_argument(&info, kernel, i);
    LLVMValueRef variables = LLVMGetNamedFunction(module, VARIABLES_FUNCTION);
    if (variables && call_graph_uses(&graph, variables))
        add_program_variables(&info);
    call_graph_free(&graph);
    for (int dimension = 0; dimension < LAUNCH_DIMENSIONS; dimension++) {
        info.required_size[dimension] = read_number(kernel, "reqd_work_group_size", dimension);
        info.size_hint[dimension] = read_number(kernel, "work_group_size_hint", dimension);
    }
    return info;
}

bool kernel_is_kernel(LLVMValueRef function)
{
    return LLVMGetFunctionCallConv(function) == LLVMSPIRKERNELCallConv;
}

bool kernel_module_is_version_2(LLVMModuleRef module)
{
    static const char name[] = "opencl.ocl.version";
    const unsigned count = LLVMGetNamedMetadataNumOperands(module, name);
    g_autofree LLVMValueRef *versions = g_new(LLVMValueRef, count + 1);
    LLVMGetNamedMetadataOperands(module, name, versions);
    bool found = false;
    for (unsigned i = 0; i < count; i++) {
        ValueArray numbers =
            ir_node_operands(LLVMGetModuleContext(module), LLVMValueAsMetadata(versions[i]));
        int64_t major;
        found |= numbers.count > 0 && numbers.items[0] &&
                 ir_constant_value(numbers.items[0], &major) && major >= 2;
        ARRAY_FREE(&numbers);
    }
    return found;
}

KernelInfoArray kernel_infos_read(LLVMModuleRef module, int sub_group_size)
{
    KernelInfoArray kernels = {0};
    FOR_EACH_FUNCTION (function, module)
        if (kernel_is_kernel(function) && !LLVMIsDeclaration(function))
            ARRAY_PUSH(&kernels, read_kernel(function, sub_group_size));
    return kernels;
}

const KernelInfo *kernel_infos_find(const KernelInfoArray *kernels, const char *name)
{
    for (int i = 0; i < kernels->count; i++)
        if (strcmp(kernels->items[i].name, name) == 0)
            return &kernels->items[i];
    return NULL;
}

void kernel_info_forget_code(KernelInfo *info)
{
    for (int i = 0; i < info->barriers.count; i++)
        g_free(info->barriers.items[i].file);
    ARRAY_FREE(&info->barriers);
    info->private_bytes = 0;
    info->may_return_early = false;
}

void kernel_info_free(KernelInfo *info)
{
    for (int i = 0; i < info->arguments.count; i++) {
        KernelArgument *argument = &info->arguments.items[i];
        g_free(argument->name);
        g_free(argument->type);
        g_free(argument->base_type);
        g_free(argument->qualifiers);
        g_free(argument->access);
    }
    ARRAY_FREE(&info->arguments);
    kernel_info_forget_code(info);
    g_free(info->name);
    g_free(info->launcher);
    g_free(info->apart_launcher);
    g_free(info->type_hint);
    g_free(info->where.file);
}

void kernel_infos_free(KernelInfoArray *kernels)
{
    for (int i = 0; i < kernels->count; i++)
        kernel_info_free(&kernels->items[i]);
    ARRAY_FREE(kernels);
}
