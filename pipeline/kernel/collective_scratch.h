// Gives the work-group collective functions the local memory that they work in.
#pragma once

#include "vectorize/kernel/kernel_info.h"

// The built-in functions must be linked in. `group_size` is the one that all kernels are compiled
// for, or zeros. The memory is added to the `local_bytes` of the kernels that use it.
void collective_scratch_reserve(LLVMModuleRef module, KernelInfoArray *kernels,
                                const int group_size[LAUNCH_DIMENSIONS]);
