#pragma once

#include "pipeline/libraries/runtime/system_call.h"

#include <errno.h>
#include <reent.h>

enum { LARGEST_ERROR = 4095 };

// Turns a system call's result into the C library's: -1 and errno for a failure.
static inline int32_t checked(struct _reent *state, int32_t result)
{
    if (result >= 0 || result < -LARGEST_ERROR)
        return result;
    state->_errno = -result;
    return -1;
}
