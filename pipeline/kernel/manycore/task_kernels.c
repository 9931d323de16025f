#include "pipeline/kernel/manycore/task_kernels.h"

#include "pipeline/kernel/manycore/steps.h"
#include "pipeline/libraries/manycore/kernel_record.h"
#include "target/shim/shim.h"

#include <glib.h>
#include <string.h>

typedef struct TaskKernel {
    int group_size[LAUNCH_DIMENSIONS]; // of the real group; zeros for any
    int required_size[LAUNCH_DIMENSIONS];
    int width;         // of a task; 0 for any
    IntArray pointers; // the members of each PointerArgument
} TaskKernel;

static void list_pointers(LLVMModuleRef module, const KernelInfo *kernel, IntArray *pointers)
{
    LLVMValueRef function = LLVMGetNamedFunction(module, kernel->name);
    for (int i = 0; i < kernel->arguments.count; i++) {
        const ArgumentKind kind = kernel->arguments.items[i].kind;
        if (kind == ARGUMENT_VALUE || kind == ARGUMENT_SAMPLER)
            continue;
        const bool is_own = kernel->arguments.items[i].role == ROLE_OWN_ARGUMENT;
        ARRAY_PUSH(pointers, kernel->arguments.items[i].offset);
        ARRAY_PUSH(pointers, kind == ARGUMENT_IMAGE                                 ? USE_IMAGE
                             : kind == ARGUMENT_LOCAL                               ? USE_LOCAL
                             : is_own && is_only_written(LLVMGetParam(function, i)) ? USE_WRITE_ONLY
                                                                                    : USE_GLOBAL);
    }
}

// Leaves the task's size as the one that the kernel requires.
static TaskKernel shrink_to_task(LLVMModuleRef module, const VectorizeOptions *options,
                                 KernelInfo *kernel)
{
    const int most = options->one_item_per_task
                         ? 1
                         : options->machine->lanes * options->machine->platform.node.batch;
    const int *size = options->group_size[0] > 0 ? options->group_size : kernel->required_size;
    TaskKernel task = {.width = size[0] > 0 ? (int)task_width(size[0], most) : most == 1};
    for (int i = 0; i < LAUNCH_DIMENSIONS; i++) {
        task.required_size[i] = kernel->required_size[i];
        task.group_size[i] = size[0] > 0 ? MAX(size[i], 1) : 0;
    }
    for (int i = 0; i < LAUNCH_DIMENSIONS; i++)
        kernel->required_size[i] = i == 0 ? task.width : task.width > 0;
    list_pointers(module, kernel, &task.pointers);
    return task;
}

static LLVMValueRef add_constant(LLVMModuleRef module, const char *name, LLVMValueRef value)
{
    LLVMValueRef global = LLVMAddGlobal(module, LLVMTypeOf(value), name);
    LLVMSetInitializer(global, value);
    LLVMSetGlobalConstant(global, true);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    return global;
}

static LLVMValueRef add_record(LLVMModuleRef module, const KernelInfo *kernel,
                               const TaskKernel *task, LLVMValueRef function)
{
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMTypeRef word = LLVMInt32TypeInContext(context);
    ValueArray fields = {0};
    ARRAY_PUSH(&fields, add_constant(module, "kernel_name",
                                     LLVMConstStringInContext2(context, kernel->name,
                                                               strlen(kernel->name), false)));
    ARRAY_PUSH(&fields, function);
    const int64_t numbers[] = {MAX(kernel->block_size, (int)sizeof(LaunchBlock)),
                               MIN(kernel->local_bytes, INT32_MAX), task->width,
                               task->pointers.count / 2};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        ARRAY_PUSH(&fields, ir_constant(word, numbers[i]));
    for (int i = 0; i < task->pointers.count; i++)
        ARRAY_PUSH(&fields, ir_constant(word, task->pointers.items[i]));
    LLVMValueRef record =
        add_constant(module, "kernel_record",
                     LLVMConstStructInContext(context, fields.items, fields.count, false));
    LLVMSetAlignment(record, _Alignof(KernelRecord));
    ARRAY_FREE(&fields);
    return record;
}

static void replace_launcher(LLVMModuleRef module, PlatformKind platform, const KernelInfo *kernel,
                             const TaskKernel *task, const char *name)
{
    LLVMContextRef context = LLVMGetModuleContext(module);
    g_autofree char *task_name =
        g_strconcat(GROUP_FUNCTION_PREFIX, name + strlen(LAUNCHER_PREFIX), NULL);
    LLVMValueRef function = LLVMGetNamedFunction(module, task_name);
    LLVMValueRef launcher = LLVMGetNamedFunction(module, name);
    if (platform == PLATFORM_ARACHNOC)
        end_task_with_sync(function);
    shim_delete_body(launcher);
    LLVMTypeRef pointer = LLVMPointerTypeInContext(context, 0);
    LLVMValueRef launch = declare_function(
        module, platform == PLATFORM_METAL ? METAL_LAUNCH_FUNCTION : ARACHNOC_LAUNCH_FUNCTION,
        LLVMVoidTypeInContext(context), (LLVMTypeRef[]){pointer, pointer}, 2);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    LLVMPositionBuilderAtEnd(builder, ir_append_block(launcher, "entry"));
    ir_build_call(
        builder, launch,
        (LLVMValueRef[]){LLVMGetParam(launcher, 0), add_record(module, kernel, task, function)}, 2);
    LLVMBuildRetVoid(builder);
    LLVMDisposeBuilder(builder);
}

bool task_kernels_build(LLVMModuleRef module, const VectorizeOptions *options,
                        KernelInfoArray *kernels, RemarkArray *remarks, Error *error)
{
    FOR_EACH_FUNCTION (function, module)
        if (!LLVMIsDeclaration(function))
            shim_promote_allocas(function);
    g_autofree TaskKernel *tasks = g_new0(TaskKernel, kernels->count + 1);
    bool have_one_size = true, one_item_each = true;
    for (int i = 0; i < kernels->count; i++) {
        tasks[i] = shrink_to_task(module, options, &kernels->items[i]);
        have_one_size &=
            memcmp(tasks[i].group_size, tasks->group_size, sizeof tasks->group_size) == 0;
        one_item_each &= tasks[i].width == 1;
    }
    static const int any_size[LAUNCH_DIMENSIONS];
    reach_real_group(module, have_one_size ? tasks->group_size : any_size, one_item_each);

    VectorizeOptions for_tasks = *options;
    memset(for_tasks.group_size, 0, sizeof for_tasks.group_size);
    for_tasks.call_per_group = true;
    const PlatformKind platform = options->machine->platform.kind;
    const bool ok = vectorize_module(module, &for_tasks, kernels, remarks, error) &&
                    lower_platform_calls(module, platform, error);
    for (int i = 0; i < kernels->count; i++) {
        KernelInfo *kernel = &kernels->items[i];
        memcpy(kernel->required_size, tasks[i].required_size, sizeof kernel->required_size);
        memcpy(kernel->group_size, tasks[i].group_size, sizeof kernel->group_size);
        if (ok)
            replace_launcher(module, platform, kernel, &tasks[i], kernel->launcher);
        if (ok && kernel->apart_launcher)
            replace_launcher(module, platform, kernel, &tasks[i], kernel->apart_launcher);
        ARRAY_FREE(&tasks[i].pointers);
    }
    return ok;
}
