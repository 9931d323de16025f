#pragma once

#include "pipeline/opencl/runtime/context.h"

struct _cl_program { // NOLINT(bugprone-reserved-identifier): Khronos's name
    Object object;
    char *source; // NULL if it was made from a binary, or linked
    bool was_linked;
    bool tells_arguments; // it was built with -cl-kernel-arg-info
    unsigned kernel_objects;

    cl_build_status status;
    char *options;
    char *log;
    cl_program_binary_type type;
    Binary binary;
    Executable *executable; // NULL until it is built
    Descriptions descriptions;
    cl_mem *variables; // for each kernel, the buffer of those at program scope, or NULL
};

// Returns NULL if there is no memory.
cl_program program_new(cl_context context);

// Gives the variables their first values, once there are descriptions. False if there is no room.
bool program_make_variables(cl_program program);

// Drops the binary and the kernels.
void program_forget_code(cl_program program);
