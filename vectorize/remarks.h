// What the kernel compiler decided, by source line, for `slotwise explain`.
#pragma once

#include "support/array.h"
#include "support/error.h"

typedef struct Remark {
    char *kernel;
    char *file; // NULL if the remark is about the whole kernel
    int line;
    char *text;   // a phrase, such as "barrier removed: it orders no access"
    bool is_plan; // it says how the work-items run, or why they do not run in lanes
} Remark;

typedef ARRAY(Remark) RemarkArray;

// A remark that is already there is not added again.
void remarks_add(RemarkArray *remarks, const char *kernel, Location where, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void remarks_free(RemarkArray *remarks);
