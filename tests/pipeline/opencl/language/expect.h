// Each kernel works out by itself what its functions should give. A work-item's verdict is 1 if all
// was right, and otherwise the first line that was not.
#pragma once

#define BEGIN() int wrong_line = 1
#define EXPECT(condition) wrong_line = !(condition) && wrong_line == 1 ? __LINE__ : wrong_line
#define END() verdicts[get_global_linear_id()] = wrong_line

// What work-item `item` of this group starts with, from -500 to 522; `one` hides it from the
// compiler.
static inline int value_of(uint item, int one)
{
    const uint group = get_group_id(0) + 7 * get_group_id(1);
    return (int)(((item + 31 * group + one) * 2654435761u) >> 22) - 500;
}

static inline uint group_items(void)
{
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
}
