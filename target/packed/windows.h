// Fields that were loaded from neighbouring addresses are also fields of one word. In a filter,
//
//     a = load <4 x i32> [p]             the low half of b is the high half of a,
//     b = load <4 x i32> [p + 2]         so one dot product of a takes two taps
//
// and scalar loads of neighbouring bytes or halves become one load of a word. No byte is read that
// the block did not read already.
#pragma once

#include "target/packed/fields.h"
#include "target/packed/sketch.h"
#include "target/shim/shim.h"

// Loads of one family lie a constant apart, with no store between them.
typedef struct Window {
    LLVMValueRef load;
    int family; // the number of its first window
    int64_t offset;
    int bytes; // of a lane
    bool is_chosen;
} Window;

typedef struct Windows {
    Analyses *analyses;
    ARRAY(Window) all;
    PointerIndex numbers;
    int stores_below; // the families before this one are closed
} Windows;

// To be called for each instruction of a block in turn. Only those so far are known.
void windows_note(Windows *windows, LLVMValueRef instruction);
void windows_free(Windows *windows);

// Where in memory a field came from; false if that is not known.
bool windows_locate(const Windows *windows, Field field, int *family, int64_t *offset);

// Makes them fields of one word, if that can be done.
bool windows_unite(Windows *windows, const WordBuilder *words, Field *fields, int count);
