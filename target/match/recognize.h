// Which of the machine's defined operations computes what a fragment does?
#pragma once

#include "target/cost/model.h"
#include "target/match/fragment.h"

enum { CONSTANT_SOURCE = -1 };

// What each of an operation's sources is given.
typedef struct Recognition {
    const DefinedOperation *operation; // NULL if there is none
    int sources[MEANING_SOURCES];      // the fragment's, or CONSTANT_SOURCE
    uint32_t constants[MEANING_SOURCES];
} Recognition;

// Whether the machine has the operation's unit, and the operation computes on integers alone.
bool is_recognizable(const Machine *machine, const DefinedOperation *operation);

// The answer is proved for all values of the sources that their facts allow.
Recognition recognize(const CostModel *model, const Fragment *fragment, bool by_lane);
