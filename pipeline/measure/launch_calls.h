// The system calls by which the OpenCL library on the core learns of its machine, and has each
// launch counted apart from the host program. Code on the core includes this file too.
#pragma once

#include <stdint.h>

typedef enum LaunchCall {
    SYS_LAUNCH_BEGIN = 128, // (the kernel's name, its LaunchBlock)
    SYS_LAUNCH_END = 129,   // ()
    SYS_CORE_FACTS = 130,   // (the CoreFacts to fill)
} LaunchCall;

typedef struct CoreFacts {
    uint32_t clock_mhz;
    uint32_t lanes;
    uint32_t workers; // of a manycore; else 0
    uint32_t node_global_bytes;
    char name[64];
} CoreFacts;
