// Kernel objects, and the arguments that have been set for them.
#pragma once

#include "pipeline/opencl/runtime/memory.h"
#include "pipeline/opencl/runtime/program.h"

typedef struct KernelArgumentValue {
    bool is_set;
    cl_mem memory; // not kept alive, as the specification has it; see kernels_forget_memory
    size_t local_bytes;
} KernelArgumentValue;

struct _cl_kernel { // NOLINT(bugprone-reserved-identifier): Khronos's name
    Object object;
    cl_program program;
    const KernelDescription *description;
    uint8_t *block; // the launch block, of which only values and samplers are filled in
    KernelArgumentValue *arguments;
    cl_kernel next; // among all kernels
};

// Of one group.
size_t kernel_most_items(cl_kernel kernel);

// The kernel's own local variables and its local arguments.
cl_ulong kernel_local_bytes(cl_kernel kernel);

// Unsets the arguments that name memory which is being freed, so that a launch with one is refused.
void kernels_forget_memory(cl_mem memory);
