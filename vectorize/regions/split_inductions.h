// In a loop with a barrier, `i = id; ...; i += step` would have to be saved for each work-item, and
// its stride would be lost. It becomes `id + n`, with one counter n for the whole group.
#pragma once

#include "vectorize/kernel/compilation.h"

Transform split_inductions;
