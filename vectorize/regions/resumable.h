// Makes a work-item function resumable. At each barrier it saves what is live, stores the number of
// the next region and returns. Its entry block ends in a switch whose successor n restores what
// region n needs and goes there; the switch has no condition yet.
#pragma once

#include "vectorize/regions/regions.h"

// Each barrier must be the last thing that its block does. Uses up the function and the barriers,
// and fills in the types and sizes of what is saved.
LLVMValueRef resumable_create(Compilation *compilation, LLVMValueRef function,
                              const ValueArray *barriers, Regions *regions);
