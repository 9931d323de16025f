// Inlines into a work-item function everything that it calls, as far as a budget allows. A function
// that reaches a barrier or a query is inlined whatever its size.
#pragma once

#include "vectorize/kernel/compilation.h"

enum { MAX_INLINED_INSTRUCTIONS = 500000 };

Transform inline_calls;
