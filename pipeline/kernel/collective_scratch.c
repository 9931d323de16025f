#include "pipeline/kernel/collective_scratch.h"

#include "target/frontend/frontend.h"
#include "vectorize/kernel/call_graph.h"
#include "vectorize/primitives.h"

enum { VECTOR_ALIGNMENT = 16 };

static bool kernel_calls(LLVMValueRef function, const KernelInfo *kernel)
{
    CallGraph graph =
        call_graph_from(LLVMGetNamedFunction(LLVMGetGlobalParent(function), kernel->name));
    const bool calls = call_graph_uses(&graph, function);
    call_graph_free(&graph);
    return calls;
}

static int64_t most_items(const KernelInfo *kernel, const int group_size[LAUNCH_DIMENSIONS])
{
    const int *size = group_size[0] > 0 ? group_size : kernel->required_size;
    const double items = (double)size[0] * MAX(size[1], 1) * MAX(size[2], 1);
    return size[0] > 0 ? (int64_t)MIN(items, LAUNCH_MAX_GROUP_ITEMS) : LAUNCH_MAX_GROUP_ITEMS;
}

static void reserve(LLVMValueRef function, int value_bytes, KernelInfoArray *kernels,
                    const int group_size[LAUNCH_DIMENSIONS])
{
    if (!function)
        return;
    int64_t bytes = 0;
    for (int i = 0; i < kernels->count; i++)
        if (kernel_calls(function, &kernels->items[i]))
            bytes = MAX(bytes, (most_items(&kernels->items[i], group_size) + 1) * value_bytes);
    for (int i = 0; i < kernels->count; i++)
        if (kernel_calls(function, &kernels->items[i]))
            kernels->items[i].local_bytes += bytes;
    LLVMTypeRef type = LLVMArrayType2(LLVMInt8TypeInContext(ir_context(function)), bytes);
    LLVMValueRef scratch = LLVMAddGlobalInAddressSpace(LLVMGetGlobalParent(function), type,
                                                       "work_group.values", ADDRESS_SPACE_LOCAL);
    LLVMSetInitializer(scratch, LLVMGetUndef(type));
    LLVMSetLinkage(scratch, LLVMInternalLinkage);
    LLVMSetAlignment(scratch, VECTOR_ALIGNMENT);
    FOR_EACH_USE (use, function)
        ir_replace(LLVMGetUser(use), scratch);
}

void collective_scratch_reserve(LLVMModuleRef module, KernelInfoArray *kernels,
                                const int group_size[LAUNCH_DIMENSIONS])
{
    reserve(LLVMGetNamedFunction(module, SCRATCH_32_FUNCTION), sizeof(uint32_t), kernels,
            group_size);
    reserve(LLVMGetNamedFunction(module, SCRATCH_64_FUNCTION), sizeof(uint64_t), kernels,
            group_size);
}
