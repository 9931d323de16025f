#include "pipeline/libraries/manycore/code/kernel_launch.h"
#include "pipeline/libraries/runtime/system_call.h"

void __metal_launch(LaunchBlock *block, const KernelRecord *kernel)
{
    MetalRange range;
    range.function = kernel->task;
    range.argument = NODE_ARGUMENTS_ADDRESS;
    range.task_width = __manycore_begin_kernel(block, kernel);
    for (int i = 0; i < LAUNCH_DIMENSIONS; i++) {
        range.group_count[i] = block->group_count[i];
        range.local_size[i] = block->local_size[i];
        range.offset[i] = block->global_offset[i];
    }
    const int32_t run = SYSTEM_CALL(SYS_METAL_START, &range, 0, 0);
    SYSTEM_CALL(SYS_METAL_WAIT, run, 0, 0);
    SYSTEM_CALL(SYS_METAL_READ_BUFFERS, 0, 0, 0);
    SYSTEM_CALL(SYS_END_KERNEL, 0, 0, 0);
}
