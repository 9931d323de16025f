// The back end's passes that hand machine code to sched/.
#pragma once

#include "llvm/ADT/SmallVector.h"

#include <string>

namespace llvm {

class AsmPrinter;
class FunctionPass;
class MCSymbol;
class URISCTargetMachine;

namespace URISC {

// One record of the `.slotwise.loops` section.
struct LoopNote {
    std::string text;
    MCSymbol *kernel = nullptr;
    SmallVector<MCSymbol *, 4> ranges; // start, end, start...; a null end is the function's
};

// The last pass: pipelines loops, packs words, pads latencies and relaxes branches.
FunctionPass *createPackingPass(URISCTargetMachine &target);

// For the end of a function's body.
void emitLoopNotes(AsmPrinter &printer);

} // namespace URISC
} // namespace llvm
