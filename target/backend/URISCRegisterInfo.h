// Which registers a function may use, and how its frame's slots are addressed.
#pragma once

#include "target/mc/URISCMCTargetDesc.h"

#include "llvm/CodeGen/TargetRegisterInfo.h"

#define GET_REGINFO_HEADER
#include "target/URISCGenRegisterInfo.inc"

namespace llvm {

class URISCRegisterInfo : public URISCGenRegisterInfo {
public:
    explicit URISCRegisterInfo(unsigned mode)
        : URISCGenRegisterInfo(URISC::LinkRegister, 0, 0, 0, mode)
    {
    }

    const MCPhysReg *getCalleeSavedRegs(const MachineFunction *function) const override;
    const uint32_t *getCallPreservedMask(const MachineFunction &function,
                                         CallingConv::ID convention) const override;
    BitVector getReservedRegs(const MachineFunction &function) const override;
    unsigned getRegPressureSetLimit(const MachineFunction &function, unsigned set) const override;
    Register getFrameRegister(const MachineFunction &function) const override;
    const TargetRegisterClass *getPointerRegClass(unsigned) const override
    {
        return &URISC::GPRRegClass;
    }
    const TargetRegisterClass *getLargestLegalSuperClass(const TargetRegisterClass *registers,
                                                         const MachineFunction &) const override
    {
        return registers == &URISC::ScratchGPRRegClass ? &URISC::GPRRegClass : registers;
    }
    bool requiresRegisterScavenging(const MachineFunction &) const override { return true; }
    bool requiresFrameIndexScavenging(const MachineFunction &) const override { return true; }
    bool eliminateFrameIndex(MachineBasicBlock::iterator instruction, int stack_adjustment,
                             unsigned operand, RegScavenger *scavenger) const override;
};

} // namespace llvm
