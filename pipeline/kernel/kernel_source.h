// The first step of kernel_compile: source or bitcode to a module, and the checks on it.
#pragma once

#include "pipeline/kernel/kernel_compile.h"

// Whether a file is read as LLVM IR, `.ll` or `.bc`, and not as OpenCL C.
bool kernel_source_is_ir(const char *path);

LLVMModuleRef kernel_source_read(LLVMContextRef context, const KernelSource *source, GString *log,
                                 Error *error);

// The source's file, if it is read from one, and the headers that it includes.
char **kernel_source_inputs(const KernelSource *source);

// The text with the files that it includes in their places, or NULL. Free it with g_free.
char *kernel_source_with_headers(const KernelSource *source);

// Empties the functions that the kernel does not reach, so that their built-ins are not linked in.
void kernel_source_keep_only(LLVMModuleRef module, const char *kernel);

// The declarations that nothing could define later. Call it before the built-ins are linked in.
char **kernel_source_own_declarations(LLVMModuleRef module);

// Refuses a call of one of those functions that is still undefined.
bool kernel_source_check_defined(LLVMModuleRef module, char **declarations, Error *error);

// Refuses the parts of OpenCL C 2.0 that the device lacks, and variables that are never defined.
bool kernel_source_check_features(LLVMModuleRef module, Error *error);
