#include "isa/operations/relocations.h"
#include "target/backend/URISCSubtarget.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

#define GET_REGINFO_TARGET_DESC
#include "target/URISCGenRegisterInfo.inc"

using namespace llvm;

const MCPhysReg *URISCRegisterInfo::getCalleeSavedRegs(const MachineFunction *) const
{
    return CalleeSaved_SaveList;
}

const uint32_t *URISCRegisterInfo::getCallPreservedMask(const MachineFunction &,
                                                        CallingConv::ID) const
{
    return CalleeSaved_RegMask;
}

BitVector URISCRegisterInfo::getReservedRegs(const MachineFunction &function) const
{
    const URISCSubtarget &subtarget = subtargetOf(function);
    BitVector reserved(getNumRegs());
    for (const TargetRegisterClass *file : {&URISC::GPRRegClass, &URISC::VRRegClass})
        for (const MCPhysReg reg : *file)
            reserved[reg] = !URISC::machineHasRegister(subtarget.machine(), reg);
    reserved.set(URISC::Zero);
    reserved.set(URISC::StackPointer);
    reserved[URISC::FramePointer] = subtarget.getFrameLowering()->hasFP(function);
    reserved[URISC::BasePointer] = subtarget.getFrameLowering()->hasBasePointer(function);
    return reserved;
}

// LLVM hoists out of loops up to this limit, and would count the registers of the largest machine.
// A small machine keeps the limit of 32, since sched takes the spills of loops back.
// Its sinking takes the reserved ones off once more, and is then left with no limit.
unsigned URISCRegisterInfo::getRegPressureSetLimit(const MachineFunction &function,
                                                   unsigned set) const
{
    const Machine &machine = subtargetOf(function).machine();
    const int lacking =
        int(set) == *getRegClassPressureSets(&URISC::VRRegClass)
            ? MAX_VECTOR_REGISTERS - std::max<int>(machine.vector_registers, NARROW_REGISTERS)
            : MAX_SCALAR_REGISTERS - std::max<int>(machine.registers, NARROW_REGISTERS);
    return URISCGenRegisterInfo::getRegPressureSetLimit(function, set) - lacking;
}

Register URISCRegisterInfo::getFrameRegister(const MachineFunction &function) const
{
    return getFrameLowering(function)->hasFP(function) ? URISC::FramePointer : URISC::StackPointer;
}

// A frame index is always followed by an immediate offset.
bool URISCRegisterInfo::eliminateFrameIndex(MachineBasicBlock::iterator instruction, int,
                                            unsigned operand, RegScavenger *) const
{
    MachineFunction &function = *instruction->getMF();
    MachineOperand &slot = instruction->getOperand(operand);
    MachineOperand &extra = instruction->getOperand(operand + 1);
    Register base;
    int64_t offset = getFrameLowering(function)
                         ->getFrameIndexReference(function, slot.getIndex(), base)
                         .getFixed();
    offset = int32_t(offset + extra.getImm());

    const unsigned width = URISCInstrInfo::offsetWidth(*instruction);
    const bool is_far = !isIntN(width, offset);
    if (is_far) {
        const int64_t near_part = width >= LOW_PART_BITS ? low_part(offset) : 0;
        const Register sum = function.getRegInfo().createVirtualRegister(&URISC::GPRRegClass);
        subtargetOf(function).getInstrInfo()->addImmediate(*instruction->getParent(), instruction,
                                                           instruction->getDebugLoc(), sum, base,
                                                           offset - near_part);
        base = sum;
        offset = near_part;
    }
    slot.ChangeToRegister(base, false, false, is_far);
    extra.setImm(offset);
    return false;
}
