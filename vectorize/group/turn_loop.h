// The loop over a group whose work-items take turns (regions/turns.h).
#pragma once

#include "vectorize/group/emitter.h"

// The emitter has the group's ids. `resumable` is what turns_cut made.
void turn_loop_emit(Emitter *emitter, LLVMValueRef resumable);
