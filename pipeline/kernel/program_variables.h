// Moves a program's variables into one buffer. They must outlast a launch and be shared by all
// kernels, each of which is linked into a program of its own. As a buffer they are checked,
// captured and sent to a manycore's nodes like any other.
//
//     global int count = 7;                 image: 4:07000000
//     kernel void k() { count++; }    =>    kernel void k() { (*(global int *)variables())++; }
//
// The kernel compiler turns that call into a last argument. A constant moves too if a variable may
// point to it, or it to a variable.
#pragma once

#include "support/error.h"

#include <llvm-c/Types.h>

// Sets `image` to that of pipeline/launch/variables_image.h, which is empty if there are none; free
// it with g_free. The layout depends on the whole module, so no kernel may have been dropped.
bool program_variables_gather(LLVMModuleRef module, const char *path, char **image, Error *error);
