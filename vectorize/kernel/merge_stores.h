// Where both arms of a branch store to one place, one store after the join is cheaper: lanes need
// no masks for it, and the arms often become a select.
#pragma once

#include "vectorize/kernel/compilation.h"

Transform merge_stores;
