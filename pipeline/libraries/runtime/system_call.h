// Makes a system call from C.
#pragma once

#include "isa/sim/system_calls.h"

#include <stdint.h>

// `number` must be a constant, since it is part of the instruction.
#define SYSTEM_CALL(number, first, second, third)                                                  \
    __extension__({                                                                                \
        const int32_t values[] = {(int32_t)(first), (int32_t)(second), (int32_t)(third)};          \
        register int32_t r1 __asm__("r1") = values[0];                                             \
        register int32_t r2 __asm__("r2") = values[1];                                             \
        register int32_t r3 __asm__("r3") = values[2];                                             \
        __asm__ volatile("sys %1" : "+r"(r1) : "i"(number), "r"(r2), "r"(r3) : "memory");          \
        r1;                                                                                        \
    })
