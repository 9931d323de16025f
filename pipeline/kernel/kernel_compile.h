// OpenCL C source in, code with a launcher for each kernel out (vectorize/launch_abi.h).
#pragma once

#include "pipeline/feedback/branch_counts.h"
#include "support/ir_listings.h"
#include "target/codegen/pass_plugins.h"
#include "target/frontend/frontend.h"
#include "vectorize/kernel/kernel_info.h"
#include "vectorize/options.h"
#include "vectorize/remarks.h"

typedef struct KernelSource {
    const char *path; // names it in diagnostics; it is read if there is no text or bitcode
    const char *text;
    GBytes *bitcode;             // an earlier KERNEL_OUTPUT_PARSED, in place of source
    const char *const *options;  // the words of clBuildProgram's options, NULL-terminated; or NULL
    const SourceHeader *headers; // for #include to find
    int header_count;
} KernelSource;

typedef enum KernelOutput {
    KERNEL_OUTPUT_PROGRAM, // a linked ELF file, with no entry point
    KERNEL_OUTPUT_OBJECT,
    KERNEL_OUTPUT_ASSEMBLY,
    KERNEL_OUTPUT_IR,     // the text of what the back end would get
    KERNEL_OUTPUT_PARSED, // bitcode from the front end, the same for every machine and method
} KernelOutput;

typedef void ModuleEdit(LLVMModuleRef module);
typedef struct KernelProgram KernelProgram;

typedef struct KernelOptions {
    CodegenOptions codegen;
    const Plugin *pass_plugins[MAX_PASS_PLUGINS + 1]; // NULL-terminated
    KernelOutput output;
    Method method;
    const char *kernel; // the only one to compile; NULL for all
    // Zeros mean a kernel's reqd_work_group_size if it has one, and otherwise any size.
    int group_size[LAUNCH_DIMENSIONS];
    bool is_partial_group; // so that size need not be the required one
    int sub_group_size;    // of a kernel that requires none; 0 for the machine's lanes
    BufferOverlap buffers;
    bool call_per_group; // as in the thesis: the launcher calls a group function, and never merges
    bool one_item_per_task; // on a manycore, even if its cores have lanes
    // The code that others are checked against: scalar, not optimized, and with probes for the
    // monitor of pipeline/check. It needs a kernel and a group size; the method and the level are
    // ignored.
    bool reference;
    // Code for a training run: not optimized, and with a probe on every way of every branch.
    bool counts_branches;
    const BranchCounts *profile; // of --profile-use, or NULL
    Trials *trials;              // kernel_compile sets it
    bool check;       // makes KERNEL_OUTPUT_PARSED refuse recursion and undefined functions too
    ModuleEdit *edit; // if not NULL, runs on the kernels, and again on their launchers
    // If not NULL, runs on the finished module just before the back end.
    void (*finish)(LLVMModuleRef module, const KernelProgram *program, const KernelSource *source);
} KernelOptions;

struct KernelProgram {
    GBytes *code;
    KernelInfoArray kernels; // those that were compiled
    RemarkArray remarks;
    IrListings listings; // until kernel_compile hands them to the pass settings
    char *variables;     // the image of those at program scope (variables_image.h), or NULL
    char *log;           // the front end's diagnostics, never NULL
    char **inputs;       // for KERNEL_OUTPUT_PARSED, the files that were read, NULL-terminated
};

// Free the program even after a failure: show its log, and then the error.
bool kernel_compile(const KernelSource *source, const KernelOptions *options,
                    KernelProgram *program, Error *error);
void kernel_program_free(KernelProgram *program);

int kernel_options_sub_group_size(const KernelOptions *options);

// Sets what `--preset thesis` stands for on the options' machine: the method, the scheduler and
// one call for each group.
void kernel_options_use_thesis_preset(KernelOptions *options);
