#include "isa/operations/relocations.h"
#include "target/backend/URISCSubtarget.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/MC/MCContext.h"

#define GET_INSTRINFO_CTOR_DTOR
#define GET_INSTRINFO_NAMED_OPS
#include "target/URISCGenInstrInfo.inc"

using namespace llvm;
using namespace llvm::URISC;

namespace {

MachineMemOperand *slotOperand(MachineBasicBlock &block, int slot, MachineMemOperand::Flags access)
{
    MachineFunction &function = *block.getParent();
    const MachineFrameInfo &frame = function.getFrameInfo();
    return function.getMachineMemOperand(MachinePointerInfo::getFixedStack(function, slot), access,
                                         frame.getObjectSize(slot), frame.getObjectAlign(slot));
}

Register wholeSlotAccess(const MachineInstr &access, unsigned scalar, unsigned vector, int &slot)
{
    if ((access.getOpcode() != scalar && access.getOpcode() != vector) ||
        !access.getOperand(1).isFI() || access.getOperand(2).getImm() != 0)
        return {};
    slot = access.getOperand(1).getIndex();
    return access.getOperand(0).getReg();
}

bool isPlainBranch(const MachineInstr &instruction)
{
    return instruction.isConditionalBranch() || instruction.getOpcode() == J;
}

MachineBasicBlock *targetOf(const MachineInstr &branch)
{
    return branch.getOperand(branch.getNumExplicitOperands() - 1).getMBB();
}

} // namespace

URISCInstrInfo::URISCInstrInfo(const URISCSubtarget &subtarget, const URISCRegisterInfo &registers)
    : URISCGenInstrInfo(subtarget, registers, CALL_FRAME_SETUP, CALL_FRAME_DESTROY),
      subtarget(subtarget)
{
}

int URISCInstrInfo::baseOperand(const MachineInstr &access)
{
    const int offset = getNamedOperandIdx(access.getOpcode(), OpName::offset);
    return offset < 0 || isGatherOrScatter(access.getDesc()) ? -1 : offset - 1;
}

unsigned URISCInstrInfo::offsetWidth(const MachineInstr &instruction)
{
    const Machine &machine = subtargetOf(*instruction.getMF()).machine();
    if (instruction.getOpcode() == ADDri)
        return machine.operations->widths.add;
    if (is_contained({LWPric, SWPric, VLWPric, VSWPric}, instruction.getOpcode()))
        return machine_find_form(&machine, "LWPric")->sources[ACCESS_INDEX].width;
    return machine_offset_width(&machine,
                                getNamedOperandIdx(instruction.getOpcode(), OpName::cond) >= 0 ||
                                    isSpeculative(instruction.getOpcode()));
}

unsigned URISCInstrInfo::oppositeBranch(unsigned opcode)
{
    static constexpr std::pair<unsigned, unsigned> opposites[] = {
        {BEQrr, BNErr}, {BLTrr, BGErr},   {BLTUrr, BGEUrr},   {BEQri, BNEri},
        {BLTri, BGEri}, {BLTUri, BGEUri}, {ENDLOOP, EXITLOOP}};
    for (const auto &[one, other] : opposites)
        if (opcode == one || opcode == other)
            return opcode == one ? other : one;
    llvm_unreachable("not a conditional branch");
}

// What `forms` pairs with the opcode, or 0.
static unsigned otherForm(ArrayRef<std::pair<unsigned, unsigned>> forms, unsigned opcode)
{
    for (const auto &[plain, other] : forms)
        if (opcode == plain)
            return other;
    return 0;
}

unsigned URISCInstrInfo::conditionalLoad(unsigned opcode)
{
    static constexpr std::pair<unsigned, unsigned> forms[] = {
        {LBri, LBric}, {LBUri, LBUric}, {LHri, LHric}, {LHUri, LHUric}, {LWri, LWric},
        {LBrx, LBrxc}, {LBUrx, LBUrxc}, {LHrx, LHrxc}, {LHUrx, LHUrxc}, {LWrx, LWrxc}};
    return otherForm(forms, opcode);
}

unsigned URISCInstrInfo::steppingAccess(unsigned opcode)
{
    static constexpr std::pair<unsigned, unsigned> forms[] = {
        {LBri, LBrp},   {LBUri, LBUrp},   {LHri, LHrp},   {LHUri, LHUrp},
        {LWri, LWrp},   {SBri, SBrp},     {SHri, SHrp},   {SWri, SWrp},
        {VLBri, VLBrp}, {VLBUri, VLBUrp}, {VLHri, VLHrp}, {VLHUri, VLHUrp},
        {VLWri, VLWrp}, {VSBri, VSBrp},   {VSHri, VSHrp}, {VSWri, VSWrp}};
    return otherForm(forms, opcode);
}

constexpr std::pair<unsigned, unsigned> SpeculativeForms[] = {
    {LBri, LBris},   {LBUri, LBUris},   {LHri, LHris},   {LHUri, LHUris},   {LWri, LWris},
    {LBrx, LBrxs},   {LBUrx, LBUrxs},   {LHrx, LHrxs},   {LHUrx, LHUrxs},   {LWrx, LWrxs},
    {VLBri, VLBris}, {VLBUri, VLBUris}, {VLHri, VLHris}, {VLHUri, VLHUris}, {VLWri, VLWris},
    {VLBrx, VLBrxs}, {VLBUrx, VLBUrxs}, {VLHrx, VLHrxs}, {VLHUrx, VLHUrxs}, {VLWrx, VLWrxs}};

bool URISCInstrInfo::isSpeculative(unsigned opcode)
{
    return is_contained(make_second_range(SpeculativeForms), opcode);
}

unsigned URISCInstrInfo::speculativeLoad(unsigned opcode)
{
    return otherForm(SpeculativeForms, opcode);
}

// Among the flags that an instruction keeps for the assembly printer.
constexpr uint8_t HasGuard = 0x40;
constexpr uint8_t HasNegatedGuard = 0x80;

void URISCInstrInfo::setGuard(MachineFunction &function, MachineInstr &instruction, Guard guard)
{
    instruction.addOperand(function, MachineOperand::CreateReg(guard.reg, false, /*isImp=*/true));
    instruction.setAsmPrinterFlag(guard.negated ? HasNegatedGuard : HasGuard);
}

Guard URISCInstrInfo::guardOf(const MachineInstr &instruction)
{
    const uint8_t flags = instruction.getAsmPrinterFlags();
    if (!(flags & (HasGuard | HasNegatedGuard)))
        return {};
    return {instruction.getOperand(instruction.getNumOperands() - 1).getReg(),
            (flags & HasNegatedGuard) != 0};
}

unsigned URISCInstrInfo::accessBytes(const MachineInstr &access) const
{
    const bool is_vector = access.getDesc().operands()[0].RegClass == VRRegClassID;
    return elementBytes(access.getDesc()) * (is_vector ? subtarget.machine().lanes : 1);
}

void URISCInstrInfo::addImmediate(MachineBasicBlock &block, MachineBasicBlock::iterator before,
                                  const DebugLoc &where, Register result, Register source,
                                  int64_t amount, MachineInstr::MIFlag flag) const
{
    const auto build = [&](unsigned opcode, Register defined) {
        return BuildMI(block, before, where, get(opcode), defined).setMIFlag(flag);
    };
    const ImmediateWidths &widths = subtarget.machine().operations->widths;
    if (isIntN(widths.add, amount)) {
        if (amount != 0 || result != source)
            build(ADDri, result).addReg(source).addImm(amount);
        return;
    }
    const Register wide = result.isVirtual()
                              ? result
                              : block.getParent()->getRegInfo().createVirtualRegister(&GPRRegClass);
    build(isIntN(widths.constant, amount) ? LI : LOAD_WIDE, wide).addImm(int32_t(amount));
    build(ADDrr, result).addReg(source).addReg(wide, RegState::Kill);
}

void URISCInstrInfo::copyPhysReg(MachineBasicBlock &block, MachineBasicBlock::iterator before,
                                 const DebugLoc &where, Register to, Register from, bool kill, bool,
                                 bool) const
{
    BuildMI(block, before, where, get(isVectorRegister(to) ? VADDvi : ADDri), to)
        .addReg(from, getKillRegState(kill))
        .addImm(0);
}

std::optional<DestSourcePair> URISCInstrInfo::isCopyInstrImpl(const MachineInstr &instruction) const
{
    if ((instruction.getOpcode() != ADDri && instruction.getOpcode() != VADDvi) ||
        !instruction.getOperand(1).isReg() || !instruction.getOperand(2).isImm() ||
        instruction.getOperand(2).getImm() != 0)
        return std::nullopt;
    return DestSourcePair(instruction.getOperand(0), instruction.getOperand(1));
}

void URISCInstrInfo::storeRegToStackSlot(MachineBasicBlock &block,
                                         MachineBasicBlock::iterator before, Register source,
                                         bool kill, int slot, const TargetRegisterClass *file,
                                         Register, MachineInstr::MIFlag flag) const
{
    BuildMI(block, before, DebugLoc(), get(file == &VRRegClass ? VSWri : SWri))
        .addReg(source, getKillRegState(kill))
        .addFrameIndex(slot)
        .addImm(0)
        .addMemOperand(slotOperand(block, slot, MachineMemOperand::MOStore))
        .setMIFlag(flag);
}

void URISCInstrInfo::loadRegFromStackSlot(MachineBasicBlock &block,
                                          MachineBasicBlock::iterator before, Register result,
                                          int slot, const TargetRegisterClass *file, Register,
                                          unsigned, MachineInstr::MIFlag flag) const
{
    BuildMI(block, before, block.findDebugLoc(before), get(file == &VRRegClass ? VLWri : LWri),
            result)
        .addFrameIndex(slot)
        .addImm(0)
        .addMemOperand(slotOperand(block, slot, MachineMemOperand::MOLoad))
        .setMIFlag(flag);
}

Register URISCInstrInfo::isLoadFromStackSlot(const MachineInstr &instruction, int &slot) const
{
    return wholeSlotAccess(instruction, LWri, VLWri, slot);
}

Register URISCInstrInfo::isStoreToStackSlot(const MachineInstr &instruction, int &slot) const
{
    return wholeSlotAccess(instruction, SWri, VSWri, slot);
}

bool URISCInstrInfo::expandPostRAPseudo(MachineInstr &pseudo) const
{
    if (pseudo.getOpcode() != LOAD_WIDE)
        return false;
    MachineOperand high = pseudo.getOperand(1);
    MachineOperand low = high;
    if (high.isImm()) {
        high.setImm(high_part(low.getImm()));
        low.setImm(low_part(low.getImm()));
    } else {
        high.setTargetFlags(RELOCATION_HIGH);
        low.setTargetFlags(RELOCATION_LOW);
    }
    const Register result = pseudo.getOperand(0).getReg();
    const auto build = [&](unsigned opcode) {
        return BuildMI(*pseudo.getParent(), pseudo, pseudo.getDebugLoc(), get(opcode), result)
            .setMIFlags(pseudo.getFlags());
    };
    build(LUI).add(high);
    if (!low.isImm() || low.getImm() != 0)
        build(ADDri).addReg(result).add(low);
    pseudo.eraseFromParent();
    return true;
}

// Only virtual registers are sure to hold one value at both accesses.
bool URISCInstrInfo::areMemAccessesTriviallyDisjoint(const MachineInstr &first,
                                                     const MachineInstr &second) const
{
    const int a = baseOperand(first);
    const int b = baseOperand(second);
    if (a < 0 || b < 0 || first.hasOrderedMemoryRef() || second.hasOrderedMemoryRef() ||
        !first.getMF()->getRegInfo().isSSA() ||
        !first.getOperand(a).isIdenticalTo(second.getOperand(b)) ||
        !first.getOperand(a + 1).isImm() || !second.getOperand(b + 1).isImm())
        return false;
    const int64_t distance = second.getOperand(b + 1).getImm() - first.getOperand(a + 1).getImm();
    return distance >= accessBytes(first) || -distance >= accessBytes(second);
}

// Before packing; for inline assembly, a bound that allows each statement the longest padding.
unsigned URISCInstrInfo::getInstSizeInBytes(const MachineInstr &instruction) const
{
    const Machine &machine = subtarget.machine();
    if (!instruction.isInlineAsm())
        return instruction.isBundle() ? machine_word_bytes(&machine)
                                      : instruction.getDesc().getSize();
    const int longest = machine_longest_wait(&machine);
    const unsigned operations =
        getInlineAsmLength(instruction.getOperand(0).getSymbolName(),
                           *instruction.getMF()->getContext().getAsmInfo()) /
        NARROW_OP_BYTES;
    return operations * (longest + 1) * machine_word_bytes(&machine);
}

// A loop header that is copied into its latch would put two iterations in one block, where the
// scheduler takes all accesses to be of one. A lone branch is safe to copy.
unsigned URISCInstrInfo::getTailDuplicateSize(CodeGenOptLevel level) const
{
    return machine_needs_scheduling(&subtarget.machine())
               ? 1
               : TargetInstrInfo::getTailDuplicateSize(level);
}

bool URISCInstrInfo::analyzeBranch(MachineBasicBlock &block, MachineBasicBlock *&taken,
                                   MachineBasicBlock *&otherwise,
                                   SmallVectorImpl<MachineOperand> &condition, bool) const
{
    taken = otherwise = nullptr;
    SmallVector<const MachineInstr *, 2> branches;
    for (const MachineInstr &terminator : block.terminators()) {
        if (terminator.isDebugInstr())
            continue;
        if (!isPlainBranch(terminator) || terminator.isBundle())
            return true;
        branches.push_back(&terminator);
    }
    if (branches.empty())
        return false;
    const bool conditional = branches[0]->isConditionalBranch();
    if (branches.size() > (conditional ? 2 : 1) ||
        (branches.size() == 2 && branches[1]->getOpcode() != J))
        return true;
    taken = targetOf(*branches[0]);
    if (conditional) {
        condition.push_back(MachineOperand::CreateImm(branches[0]->getOpcode()));
        append_range(condition, drop_end(branches[0]->explicit_operands()));
    }
    if (branches.size() == 2)
        otherwise = targetOf(*branches[1]);
    return false;
}

unsigned URISCInstrInfo::removeBranch(MachineBasicBlock &block, int *bytes) const
{
    unsigned removed = 0;
    for (MachineInstr &terminator : make_early_inc_range(block.terminators())) {
        if (isPlainBranch(terminator)) {
            terminator.eraseFromParent();
            removed++;
        }
    }
    if (bytes)
        *bytes = int(removed) * subtarget.machine().op_bytes;
    return removed;
}

unsigned URISCInstrInfo::insertBranch(MachineBasicBlock &block, MachineBasicBlock *taken,
                                      MachineBasicBlock *otherwise,
                                      ArrayRef<MachineOperand> condition, const DebugLoc &where,
                                      int *bytes) const
{
    if (condition.empty())
        BuildMI(&block, where, get(J)).addMBB(taken);
    else
        BuildMI(&block, where, get(condition[0].getImm()))
            .add(condition.drop_front())
            .addMBB(taken);
    if (otherwise)
        BuildMI(&block, where, get(J)).addMBB(otherwise);
    const unsigned inserted = otherwise ? 2 : 1;
    if (bytes)
        *bytes = int(inserted) * subtarget.machine().op_bytes;
    return inserted;
}

bool URISCInstrInfo::reverseBranchCondition(SmallVectorImpl<MachineOperand> &condition) const
{
    condition[0].setImm(oppositeBranch(condition[0].getImm()));
    return false;
}

// Sinking past a branch that is hardly ever taken saves nothing, and keeps the sources alive.
bool URISCInstrInfo::shouldSink(const MachineInstr &instruction) const
{
    const MachineBasicBlock &block = *instruction.getParent();
    const MachineRegisterInfo &registers = block.getParent()->getRegInfo();
    for (auto successor = block.succ_begin(); successor != block.succ_end(); ++successor) {
        if (block.getSuccProbability(successor) > BranchProbability(1, 1000))
            continue;
        return all_of(instruction.all_defs(), [&](const MachineOperand &result) {
            return !result.getReg().isVirtual() ||
                   all_of(registers.use_nodbg_instructions(result.getReg()),
                          [&](const MachineInstr &user) { return user.getParent() == *successor; });
        });
    }
    return true;
}
