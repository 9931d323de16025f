#include "target/backend/shuffle_patterns.h"

// The lane of the two operands that goes to lane i.
static int source_lane(const FixedShuffle *shuffle, int lanes, int i)
{
    const int second_if_odd = i % 2 * lanes;
    switch (shuffle->pattern) {
    case SHUFFLE_DUPLICATE:
        return shuffle->lane;
    case SHUFFLE_BUTTERFLY:
        return i ^ shuffle->lane;
    case SHUFFLE_SLIDE:
        return i + shuffle->lane;
    case SHUFFLE_ZIP_LOW:
        return second_if_odd + i / 2;
    case SHUFFLE_ZIP_HIGH:
        return second_if_odd + (lanes + i) / 2;
    case SHUFFLE_EVEN:
        return 2 * i;
    case SHUFFLE_ODD:
        return 2 * i + 1;
    case SHUFFLE_TRANSPOSE_LOW:
        return second_if_odd + (i & ~1);
    default:
        return second_if_odd + (i | 1);
    }
}

// Also chooses the operands.
static bool fits(FixedShuffle *shuffle, const int *mask, int lanes)
{
    int sources[2] = {-1, -1};
    for (int i = 0; i < lanes; i++) {
        if (mask[i] < 0)
            continue;
        const int lane = source_lane(shuffle, lanes, i);
        int *source = &sources[lane / lanes];
        if (lane % lanes != mask[i] % lanes || (*source >= 0 && *source != mask[i] / lanes))
            return false;
        *source = mask[i] / lanes;
    }
    for (int k = 0; k < 2; k++)
        shuffle->sources[k] = sources[k] >= 0 ? sources[k] : sources[1 - k] == 1;
    return true;
}

bool shuffle_find_pattern(const int *mask, int lanes, FixedShuffle *shuffle)
{
    for (shuffle->pattern = 0; shuffle->pattern < SHUFFLE_PATTERN_COUNT; shuffle->pattern++) {
        const int choices = shuffle->pattern <= SHUFFLE_SLIDE ? lanes : 1;
        for (shuffle->lane = 0; shuffle->lane < choices; shuffle->lane++)
            if (fits(shuffle, mask, lanes))
                return true;
    }
    return false;
}
