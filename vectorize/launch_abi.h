// How a compiled kernel is started. Kernel K becomes a function that runs on the core,
//
//     void __slotwise_launch_K(LaunchBlock *block);
//
// and holds the loops over groups and work-items. The host and code on the core both include this.
//
// A launch's buffers are *apart* if none that the kernel may write overlaps another argument's.
// Whoever starts a launch works that out, and picks the code by it.
//
// A launcher runs groups of one size. Where the group size does not divide the range, the last
// groups are *partial*, and each size of group is a launch of its own: see launch_block_part.
#pragma once

#include <stdint.h>

#define LAUNCHER_PREFIX "__slotwise_launch_"
// The code that runs the work-items of kernel K is in the launcher, unless there is a function
// with this prefix, which the launcher calls once for each group.
#define GROUP_FUNCTION_PREFIX "__slotwise_group_"
// Where a kernel has code for both answers, the names of that for buffers apart end in this.
#define APART_SUFFIX ".apart"

enum {
    LAUNCH_ABI_VERSION = 1,
    LAUNCH_DIMENSIONS = 3,
    LAUNCH_BLOCK_ALIGNMENT = 128, // that of long16
    // The kernel's arguments follow the block, each at its KernelArgument's offset from the start
    // of the block. A pointer is a 32-bit address; for a `local` one the caller provides the
    // memory, which the groups use in turn.
    LAUNCH_ARGUMENTS_OFFSET = 128,
    // From OpenCL C 2.0 on, a `local` argument takes two words: here is its size in bytes.
    LAUNCH_LOCAL_SIZE_OFFSET = 4,
    LAUNCH_MAX_BLOCK_SIZE = 1 << 20,
    LAUNCH_MAX_GROUP_ITEMS = 4096,
    // global_offset + global_size is at most this in every dimension, so that an id fits an int.
    LAUNCH_MAX_GLOBAL_END = 0x7fff0000,
};

// A dimension that the launch does not have holds sizes and counts of 1, and an offset of 0.
typedef struct LaunchBlock {
    uint32_t work_dim;
    uint32_t global_size[LAUNCH_DIMENSIONS];
    uint32_t global_offset[LAUNCH_DIMENSIONS];
    uint32_t local_size[LAUNCH_DIMENSIONS];  // the size that the code is fixed to, if it is
    uint32_t group_count[LAUNCH_DIMENSIONS]; // global_size / enqueued_size, rounded up
    // The groups to run: at least one. For the whole range these are 0 and group_count.
    uint32_t group_begin[LAUNCH_DIMENSIONS];
    uint32_t group_end[LAUNCH_DIMENSIONS];
    // The group size and the offset that the host gave. Only OpenCL C 2.0 and later reads them.
    uint32_t enqueued_size[LAUNCH_DIMENSIONS];
    uint32_t enqueued_offset[LAUNCH_DIMENSIONS];
} LaunchBlock;
