// What LLVM's machine passes ask about instructions: copies, spills, branches and addresses.
#pragma once

#include "isa/machine/operations.h"
#include "target/backend/URISCRegisterInfo.h"

#include "llvm/CodeGen/TargetInstrInfo.h"

#define GET_INSTRINFO_HEADER
#define GET_INSTRINFO_OPERAND_ENUM
#include "target/URISCGenInstrInfo.inc"

namespace llvm {

class URISCSubtarget;

// A branch's condition is its opcode and its two operands.
class URISCInstrInfo : public URISCGenInstrInfo {
public:
    URISCInstrInfo(const URISCSubtarget &subtarget, const URISCRegisterInfo &registers);

    // The index of the operand `base + offset` of a load or store, the offset being the next one;
    // -1 for any other instruction, and for the indexed forms.
    static int baseOperand(const MachineInstr &access);
    static unsigned offsetWidth(const MachineInstr &instruction); // of an access or of `add`
    static unsigned oppositeBranch(unsigned opcode);
    // The form of a scalar load that takes a condition as its last operand; 0 if it has none.
    static unsigned conditionalLoad(unsigned opcode);
    // The form of a load that gives zero in place of a fault; 0 if it has none.
    static unsigned speculativeLoad(unsigned opcode);
    // The form of an access at an offset that steps its base in place of that; 0 if it has none.
    static unsigned steppingAccess(unsigned opcode);
    static bool isSpeculative(unsigned opcode);
    // Only packed code has guards. One is a last, implicit operand.
    static void setGuard(MachineFunction &function, MachineInstr &instruction, URISC::Guard guard);
    static URISC::Guard guardOf(const MachineInstr &instruction);
    unsigned accessBytes(const MachineInstr &access) const;

    // result = source + amount, through a new virtual register if the amount is large.
    void addImmediate(MachineBasicBlock &block, MachineBasicBlock::iterator before,
                      const DebugLoc &where, Register result, Register source, int64_t amount,
                      MachineInstr::MIFlag flag = MachineInstr::NoFlags) const;

    void copyPhysReg(MachineBasicBlock &block, MachineBasicBlock::iterator before,
                     const DebugLoc &where, Register to, Register from, bool kill,
                     bool renamable_to = false, bool renamable_from = false) const override;
    void storeRegToStackSlot(MachineBasicBlock &block, MachineBasicBlock::iterator before,
                             Register source, bool kill, int slot, const TargetRegisterClass *file,
                             Register, MachineInstr::MIFlag flag) const override;
    void loadRegFromStackSlot(MachineBasicBlock &block, MachineBasicBlock::iterator before,
                              Register result, int slot, const TargetRegisterClass *file, Register,
                              unsigned, MachineInstr::MIFlag flag) const override;
    Register isLoadFromStackSlot(const MachineInstr &instruction, int &slot) const override;
    Register isStoreToStackSlot(const MachineInstr &instruction, int &slot) const override;
    bool expandPostRAPseudo(MachineInstr &pseudo) const override;
    bool areMemAccessesTriviallyDisjoint(const MachineInstr &first,
                                         const MachineInstr &second) const override;
    unsigned getInstSizeInBytes(const MachineInstr &instruction) const override;
    unsigned getTailDuplicateSize(CodeGenOptLevel level) const override;

    bool analyzeBranch(MachineBasicBlock &block, MachineBasicBlock *&taken,
                       MachineBasicBlock *&otherwise, SmallVectorImpl<MachineOperand> &condition,
                       bool may_modify) const override;
    unsigned removeBranch(MachineBasicBlock &block, int *bytes = nullptr) const override;
    unsigned insertBranch(MachineBasicBlock &block, MachineBasicBlock *taken,
                          MachineBasicBlock *otherwise, ArrayRef<MachineOperand> condition,
                          const DebugLoc &where, int *bytes = nullptr) const override;
    bool reverseBranchCondition(SmallVectorImpl<MachineOperand> &condition) const override;
    bool shouldSink(const MachineInstr &instruction) const override;

protected:
    std::optional<DestSourcePair> isCopyInstrImpl(const MachineInstr &instruction) const override;

private:
    const URISCSubtarget &subtarget;
};

} // namespace llvm
