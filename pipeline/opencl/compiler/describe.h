// Kernels as the runtime is told of them: the writer for pipeline/opencl/runtime/description.h.
#pragma once

#include "pipeline/kernel/kernel_compile.h"

// Of one of the program's kernels. `macros` is the field of that name.
void describe_kernel(const KernelProgram *program, int index, const char *macros, GString *text);

// Adds the records of pipeline/opencl/core/registration.h to a module of launchers. It fits
// KernelOptions' `finish`.
void register_kernels(LLVMModuleRef module, const KernelProgram *program,
                      const KernelSource *source);
