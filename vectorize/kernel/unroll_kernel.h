// Fully unrolls a kernel's short loops. That pays more than in ordinary code: private arrays become
// registers, and the loop over work-items becomes the innermost one, which can be pipelined.
#pragma once

#include "vectorize/kernel/compilation.h"

Transform unroll_kernel_loops;
