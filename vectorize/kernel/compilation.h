// What the passes over one kernel share, and the wrapper that they all run through.
#pragma once

#include "target/ir/ir.h"
#include "vectorize/vectorize.h"

#include <glib.h>

typedef struct Compilation {
    LLVMModuleRef module;
    LLVMContextRef context;
    const VectorizeOptions *options;
    KernelInfo *kernel;
    LLVMMetadataRef subprogram; // the kernel's debug scope, or NULL
    RemarkArray *remarks;
    Error *error;
    bool failed; // the error is filled in, and no further pass runs
} Compilation;

// Returns whether it changed the function.
typedef bool Transform(Compilation *compilation, LLVMValueRef function);

bool pass_is_enabled(const Compilation *compilation, Pass pass);

// Runs a pass unless it is disabled, and finishes it. Returns whether it changed the function.
bool pass_run(Compilation *compilation, Pass pass, Transform *transform, LLVMValueRef function);

// Verifies a function that a pass has made or changed, and prints it for --dump-after.
void pass_finish(Compilation *compilation, Pass pass, LLVMValueRef function);

// Runs LLVM's function passes, written as for `opt -passes=`.
void pass_run_llvm(Compilation *compilation, LLVMValueRef function, const char *pipeline);

// A location with no file stands for the kernel's first line. Returns false.
bool compilation_fail(Compilation *compilation, Location where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void compilation_remark(const Compilation *compilation, Location where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static inline bool compilation_is_auto(const Compilation *compilation)
{
    return compilation->options->method == METHOD_AUTO;
}

// Both are 0 if the code must take any size.
static inline int compilation_group_size(const Compilation *compilation, int dimension)
{
    return compilation->kernel->group_size[dimension];
}

static inline int compilation_group_items(const Compilation *compilation)
{
    const int *size = compilation->kernel->group_size;
    return size[0] * size[1] * size[2];
}
