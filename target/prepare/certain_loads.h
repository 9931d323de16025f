// Finds the loads that a pipelined loop may issue before it knows which way the branches of earlier
// iterations go. Without them, one rare branch would keep all iterations from overlapping.
#pragma once

#include <llvm-c/Types.h>

// The name of the alias scope that marks them; machine code keeps no other metadata.
#define CERTAIN_SCOPE "slotwise.certain"

// Marks each load that every iteration of its innermost loop makes, if neither its address nor the
// loop's exits depend on the path that an iteration takes.
void mark_certain_loads(LLVMValueRef function);
