// The method `loops`: LLVM's loop vectorizer, run on the loops whose width is forced, with its
// reasons for declining one kept as remarks.
#pragma once

#include "vectorize/kernel/compilation.h"

Transform run_loop_vectorizer;
