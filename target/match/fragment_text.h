// Writes a fragment as the `computes` of an [operation].
#pragma once

#include "target/match/fragment.h"

// With `frees_constants`, the fragment's first constants become the sources that it lacks. NULL if
// that changes nothing, or if the text would be too long to read. Free it with g_free.
char *fragment_text(const Fragment *fragment, bool frees_constants);
