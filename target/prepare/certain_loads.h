// Finds the loads that a pipelined loop may issue before it knows whether earlier iterations take a
// detour: a rare block that only computes, and then comes back to the path that skips it. Without
// them, one such branch would keep all iterations from overlapping.
#pragma once

#include <llvm-c/Types.h>

// The name of the loads' alias scope; machine code keeps no other metadata of an access.
#define CERTAIN_SCOPE "slotwise.certain"
// On the jump that ends a detour.
#define DETOUR_METADATA "slotwise.detour"

// Marks the detours of each innermost loop in which they decide no other branch, and the loads
// whose addresses and conditions they do not change.
void mark_certain_loads(LLVMValueRef function);
