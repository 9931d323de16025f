// Sizes in up to three dimensions, and the launch block that they make. The OpenCL runtime includes
// this on the core too, so it needs nothing but the C library.
#pragma once

#include "vectorize/launch_abi.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { LARGEST_DEFAULT_GROUP = 64 };

// The words of every such refusal, which sweeps know it by. It takes the size that was asked for,
// the kernel's name and the size that it requires.
#define REQUIRED_SIZE_REFUSAL "the group size is %s, but the reqd_work_group_size of '%s' is %s"

// The sizes past `dimensions` are 1. Zeroed, it stands for a size that was not given.
typedef struct Extent {
    int dimensions;
    uint32_t size[LAUNCH_DIMENSIONS];
} Extent;

typedef struct ExtentText {
    char text[LAUNCH_DIMENSIONS * sizeof "4294967295"];
} ExtentText;

// Such as "8x4". Trailing ones are left out.
static inline ExtentText extent_text(Extent extent)
{
    ExtentText result;
    const int shown = extent.size[2] > 1 ? 3 : extent.size[1] > 1 ? 2 : 1;
    for (int i = 0, length = 0; i < shown; i++)
        length += snprintf(result.text + length, sizeof result.text - length, "%s%u", i ? "x" : "",
                           (unsigned)extent.size[i]);
    return result;
}

static inline bool extent_equal(Extent left, Extent right)
{
    return left.size[0] == right.size[0] && left.size[1] == right.size[1] &&
           left.size[2] == right.size[2];
}

static inline bool extent_divides(Extent group, Extent range)
{
    for (int i = 0; i < LAUNCH_DIMENSIONS; i++)
        if (range.size[i] % group.size[i] != 0)
            return false;
    return true;
}

// Whether it holds at most `limit` items.
static inline bool extent_within(Extent extent, uint32_t limit)
{
    const uint64_t plane = (uint64_t)extent.size[0] * extent.size[1];
    return plane <= limit && plane * extent.size[2] <= limit;
}

// For a launch that states no group size: the largest power of two that divides the range's x.
static inline Extent extent_default_group(Extent range)
{
    const uint32_t sizes = range.size[0] | LARGEST_DEFAULT_GROUP;
    return (Extent){1, {sizes & -sizes, 1, 1}};
}

// From the three numbers of the kernel compiler, which are zeros for no size.
static inline Extent extent_from_sizes(const int size[LAUNCH_DIMENSIONS])
{
    const int dimensions = size[2] > 1 ? 3 : size[1] > 1 ? 2 : size[0] > 0;
    return (Extent){dimensions, {size[0], size[1], size[2]}};
}

// The block for every group of `range`. If `group` does not divide it, run its parts instead.
static inline LaunchBlock launch_block_for(Extent range, Extent group,
                                           const uint32_t offset[LAUNCH_DIMENSIONS])
{
    LaunchBlock block = {.work_dim = range.dimensions};
    for (int i = 0; i < LAUNCH_DIMENSIONS; i++) {
        block.global_size[i] = range.size[i];
        block.global_offset[i] = block.enqueued_offset[i] = offset[i];
        block.local_size[i] = block.enqueued_size[i] = group.size[i];
        block.group_count[i] = block.group_end[i] = (range.size[i] - 1) / group.size[i] + 1;
    }
    return block;
}

// Bit d of a part's number says whether it holds the partial groups of dimension d, or the others.
enum { LAUNCH_PARTS = 1 << LAUNCH_DIMENSIONS };

// Makes a block run one part of its range, whichever it ran before. False if that part is empty.
static inline bool launch_block_part(LaunchBlock *block, unsigned part)
{
    for (int i = 0; i < LAUNCH_DIMENSIONS; i++) {
        const bool is_partial = part >> i & 1;
        const uint32_t size = block->enqueued_size[i];
        const uint32_t whole_groups = block->global_size[i] / size;
        block->local_size[i] = is_partial ? block->global_size[i] % size : size;
        block->group_begin[i] = is_partial ? whole_groups : 0;
        block->group_end[i] = whole_groups + is_partial;
        // A global id is then still group_id * local_size + global_offset + local_id.
        block->global_offset[i] =
            block->enqueued_offset[i] + block->group_begin[i] * (size - block->local_size[i]);
        if (block->local_size[i] == 0 || block->group_end[i] == 0)
            return false;
    }
    return true;
}

static inline bool launch_block_is_partial(const LaunchBlock *block)
{
    return memcmp(block->local_size, block->enqueued_size, sizeof block->local_size) != 0;
}

// The first of a range's parts holds its first group.
static inline bool launch_block_is_first_part(const LaunchBlock *block)
{
    return (block->group_begin[0] | block->group_begin[1] | block->group_begin[2]) == 0;
}

static inline Extent launch_block_group(const LaunchBlock *block)
{
    return (Extent){(int)block->work_dim,
                    {block->local_size[0], block->local_size[1], block->local_size[2]}};
}
