// What a host must know about a kernel to launch it.
#pragma once

#include "support/array.h"
#include "vectorize/launch_abi.h"

#include <llvm-c/Types.h>
#include <stdbool.h>

typedef enum ArgumentKind {
    ARGUMENT_VALUE, // a scalar, vector or struct, whose bytes are in the launch block
    ARGUMENT_GLOBAL,
    ARGUMENT_CONSTANT,
    ARGUMENT_LOCAL,
    ARGUMENT_IMAGE,
    ARGUMENT_SAMPLER,
} ArgumentKind;

// Those that the source does not declare follow its own.
typedef enum ArgumentRole {
    ROLE_OWN_ARGUMENT,
    ROLE_PROGRAM_VARIABLES, // the buffer that holds the variables at program scope
    ROLE_LAUNCH_BLOCK,      // only while the kernel is compiled; see launch_facts.h
} ArgumentRole;

typedef struct KernelArgument {
    ArgumentKind kind;
    ArgumentRole role;
    char *name;
    char *type;          // as it was written, such as "real4*"
    char *base_type;     // with typedefs resolved, such as "float4*"
    char *qualifiers;    // some of "const restrict volatile"
    char *access;        // "none", "read_only", "write_only" or "read_write"
    int offset;          // in the launch block
    int size;            // of the bytes there
    bool may_be_written; // a buffer or an image, by the kernel
} KernelArgument;

typedef struct SourceLine {
    char *file;
    int line;
} SourceLine;

typedef struct KernelInfo {
    char *name;
    char *launcher; // the symbol to call
    SourceLine where;
    ARRAY(KernelArgument) arguments;
    int block_size;                       // of the launch block with the arguments
    int required_size[LAUNCH_DIMENSIONS]; // reqd_work_group_size, or zeros
    int size_hint[LAUNCH_DIMENSIONS];     // work_group_size_hint, or zeros
    int required_width;                   // intel_reqd_sub_group_size, or 0
    char *type_hint;                      // vec_type_hint, such as "float4", or NULL
    int64_t local_bytes;                  // of the kernel's own `local` variables
    bool has_generic_pointers;            // its program is of OpenCL C 2.0 or later
    bool takes_partial_groups;            // the group size need not divide the range
    int sub_group_size;

    // The rest is known once the kernel is compiled.
    char *apart_launcher; // a second one, for launches whose buffers are apart; or NULL
    int group_size[LAUNCH_DIMENSIONS]; // that the code is fixed to, or zeros if it takes any
    int64_t private_bytes; // of stack for each work-item of a group, besides ordinary frames
    ARRAY(SourceLine) barriers;
    bool uses_sub_groups;
    bool may_return_early; // some work-items of a group, while others wait at a barrier
} KernelInfo;

typedef ARRAY(KernelInfo) KernelInfoArray;

bool kernel_is_kernel(LLVMValueRef function);

// Whether some of a module from the front end is of OpenCL C 2.0 or later.
bool kernel_module_is_version_2(LLVMModuleRef module);

// Describes every kernel that such a module defines. One that requires no size of sub-group gets
// `sub_group_size`.
KernelInfoArray kernel_infos_read(LLVMModuleRef module, int sub_group_size);
const KernelInfo *kernel_infos_find(const KernelInfoArray *kernels, const char *name);
// Resets what compiling found out about barriers and private memory.
void kernel_info_forget_code(KernelInfo *info);
void kernel_info_free(KernelInfo *info);
void kernel_infos_free(KernelInfoArray *kernels);
