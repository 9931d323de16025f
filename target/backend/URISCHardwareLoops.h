// Hands the loops that count down to the machine's loop counters.
#pragma once

namespace llvm {

class FunctionPass;
class URISCTargetMachine;

namespace URISC {

// For machine code in SSA form.
FunctionPass *createHardwareLoopsPass(URISCTargetMachine &target);

} // namespace URISC
} // namespace llvm
