// The system calls by which the OpenCL library on the core has each launch counted apart from the
// host program. Code on the core includes this file too.
#pragma once

typedef enum LaunchCall {
    SYS_LAUNCH_BEGIN = 128, // (the kernel's name, its LaunchBlock)
    SYS_LAUNCH_END = 129,   // ()
} LaunchCall;
