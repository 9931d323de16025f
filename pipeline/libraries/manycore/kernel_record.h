// How a kernel that is compiled for a manycore describes itself. Its launcher runs on the master,
// and does nothing but call the platform's launch function with the launch block and this record.
#pragma once

#include "isa/manycore/calls.h"

#define METAL_LAUNCH_FUNCTION "__metal_launch"
#define ARACHNOC_LAUNCH_FUNCTION "__arachnoc_launch"
#define ATOMIC_FUNCTION "__manycore_atomic"

enum { USE_IMAGE = USE_LOCAL + 1 }; // a descriptor, and the pixels that it points at

typedef struct PointerArgument {
    uint32_t offset; // in the launch block
    uint32_t use;    // a BufferUse, or USE_IMAGE
} PointerArgument;

typedef struct KernelRecord {
    uint32_t name;
    uint32_t task; // the function that runs one task's work-items, given the launch block
    uint32_t block_size;
    uint32_t local_bytes;
    uint32_t task_width; // 0 if it takes any
    uint32_t pointer_count;
    PointerArgument pointers[];
} KernelRecord;
