// Finds the fixed shuffle that a mask asks for.
#pragma once

#include "support/linkage.h"

#include <stdbool.h>

C_LINKAGE_BEGIN

// VectorPatterns.td selects by these numbers.
typedef enum ShufflePattern {
    SHUFFLE_DUPLICATE,
    SHUFFLE_BUTTERFLY, // reversal is the one with all bits set
    SHUFFLE_SLIDE,
    SHUFFLE_ZIP_LOW,
    SHUFFLE_ZIP_HIGH,
    SHUFFLE_EVEN,
    SHUFFLE_ODD,
    SHUFFLE_TRANSPOSE_LOW,
    SHUFFLE_TRANSPOSE_HIGH,
    SHUFFLE_PATTERN_COUNT
} ShufflePattern;

typedef struct FixedShuffle {
    ShufflePattern pattern;
    int lane;       // the immediate of the first three patterns
    int sources[2]; // which of the mask's two vectors each operand is
} FixedShuffle;

// mask[i] is the lane of the two vectors that lane i takes, or negative if any will do.
bool shuffle_find_pattern(const int *mask, int lanes, FixedShuffle *shuffle);

C_LINKAGE_END
