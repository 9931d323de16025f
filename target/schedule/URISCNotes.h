// What a program records about its code for `explain` and for listings, beyond what sched/ knows.
#pragma once

#include "target/schedule/URISCCodeBridge.h"

namespace llvm::URISC {

// Sets the purposes in `origins`, and says in each loop's record what the vectorizer made of it.
// Call it before the code is scheduled.
void describeOrigins(::Function &code, Origins &origins, const MachineLoopInfo &loops);

// Completes the records of the recurrences through memory. Call it before the code is exported.
void nameRecurringAccesses(::Function &code, const Origins &origins);

// Leaves the tags of the exported words for the printer. `blocks` has the code of each of `packed`.
void noteTags(const ::Function &packed, const Origins &origins,
              ArrayRef<MachineBasicBlock *> blocks);

} // namespace llvm::URISC
