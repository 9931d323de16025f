// Stack frames: prologue, epilogue, and the place of each slot. See docs/abi.md.
#pragma once

#include "llvm/CodeGen/TargetFrameLowering.h"

namespace llvm {

class URISCFrameLowering : public TargetFrameLowering {
public:
    URISCFrameLowering() : TargetFrameLowering(StackGrowsDown, Align(16), 0, Align(16)) {}

    void emitPrologue(MachineFunction &function, MachineBasicBlock &block) const override;
    void emitEpilogue(MachineFunction &function, MachineBasicBlock &block) const override;
    MachineBasicBlock::iterator
    eliminateCallFramePseudoInstr(MachineFunction &function, MachineBasicBlock &block,
                                  MachineBasicBlock::iterator pseudo) const override;
    StackOffset getFrameIndexReference(const MachineFunction &function, int index,
                                       Register &base) const override;
    void determineCalleeSaves(MachineFunction &function, BitVector &saved,
                              RegScavenger *scavenger) const override;
    void processFunctionBeforeFrameFinalized(MachineFunction &function,
                                             RegScavenger *scavenger) const override;
    bool hasReservedCallFrame(const MachineFunction &function) const override;
    bool enableShrinkWrapping(const MachineFunction &function) const override;

    // A frame that is both realigned and of varying size needs a third register to reach its slots.
    bool hasBasePointer(const MachineFunction &function) const;

protected:
    bool hasFPImpl(const MachineFunction &function) const override;
};

} // namespace llvm
