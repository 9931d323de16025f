// What the passes over one kernel share, and how they use the pass runner.
#pragma once

#include "target/cost/model.h"
#include "target/ir/ir.h"
#include "vectorize/kernel/kernel_info.h"
#include "vectorize/options.h"
#include "vectorize/remarks.h"

#include <glib.h>

typedef struct ImageGuess ImageGuess;

typedef struct Compilation {
    LLVMModuleRef module;
    LLVMContextRef context;
    const VectorizeOptions *options;
    KernelInfo *kernel;
    LLVMValueRef source;           // the kernel's function, or a copy of it
    const char *suffix;            // of the launcher's name, or NULL
    const ImageGuess *image_guess; // what this version assumes of images and samplers, or NULL
    LLVMMetadataRef subprogram;    // the kernel's debug scope, or NULL
    RemarkArray *remarks;
    Error *error;
    double unrolled_size; // of the loops over work-items that have been unrolled so far
    bool takes_turns;     // see regions/turns.h
    // A work-item acquires what another has released, so they are not independent between barriers.
    bool items_synchronize;
    bool failed; // the error is filled in, and no further pass runs
} Compilation;

// Returns whether it changed the function.
typedef bool Transform(Compilation *compilation, LLVMValueRef function);

// These are support/pass_runner.h's functions, but they also heed and set `failed`.
bool compilation_allows(const Compilation *compilation, Pass pass);
bool compilation_run(Compilation *compilation, Pass pass, Transform *transform,
                     LLVMValueRef function);
bool compilation_begin(Compilation *compilation, Pass pass);
bool compilation_end(Compilation *compilation, LLVMValueRef function, bool changed);

// Builds one more launcher for a kernel. What its info says of the code then holds for them all.
typedef void VersionCompiler(Compilation *compilation);
void compilation_again(Compilation *compilation, VersionCompiler *compile);

// Runs LLVM's function passes, written as for `opt -passes=`.
void compilation_run_llvm(Compilation *compilation, LLVMValueRef function, const char *pipeline);

// A location with no file stands for the kernel's first line. Returns false.
bool compilation_fail(Compilation *compilation, Location where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void compilation_remark(const Compilation *compilation, Location where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static inline const Heuristics *compilation_heuristics(const Compilation *compilation)
{
    return pass_heuristics(compilation->options->runner);
}

static inline CostModel compilation_costs(const Compilation *compilation)
{
    return (CostModel){compilation->options->machine, compilation_heuristics(compilation)};
}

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
