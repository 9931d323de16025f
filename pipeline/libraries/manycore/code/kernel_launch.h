// Launching OpenCL kernels from the master.
#pragma once

#include "pipeline/libraries/manycore/kernel_record.h"
#include "vectorize/launch_abi.h"

// Tells the hardware what the nodes will need, and returns the number of work-items in a task.
uint32_t __manycore_begin_kernel(LaunchBlock *block, const KernelRecord *kernel);

void __metal_launch(LaunchBlock *block, const KernelRecord *kernel);
void __arachnoc_launch(LaunchBlock *block, const KernelRecord *kernel);

// On a worker. `how` is an AtomicOperation, with the size in bytes in its upper half.
uint64_t __manycore_atomic(uint32_t address, uint32_t how, uint64_t operand, uint64_t expected);
