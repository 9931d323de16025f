// Instruction selection: TableGen's patterns, and the matchers for addresses and conditions that
// they call.
#include "isa/operations/relocations.h"
#include "target/backend/URISCAccessFacts.h"
#include "target/backend/URISCDefinedOperations.h"
#include "target/backend/URISCPassRunner.h"
#include "target/backend/URISCTargetMachine.h"

#include "llvm/CodeGen/SelectionDAGISel.h"
#include "llvm/Support/KnownBits.h"

#define DEBUG_TYPE "urisc-isel"

using namespace llvm;

namespace {

class URISCDAGToDAGISel : public SelectionDAGISel {
public:
    explicit URISCDAGToDAGISel(URISCTargetMachine &target)
        : SelectionDAGISel(target, target.getOptLevel())
    {
    }

    bool runOnMachineFunction(MachineFunction &function) override
    {
        Subtarget = &subtargetOf(function);
        PassRunner *runner = URISC::passRunner(TM);
        const bool changed = PASS_RUN(runner, PASS_SELECT, URISC::machineSubject(function),
                                      selectFunction(function));
        URISC::exitIfInvalid(*runner);
        return changed;
    }

    void PreprocessISelDAG() override;
    void Select(SDNode *node) override;
    bool SelectInlineAsmMemoryOperand(const SDValue &address, InlineAsm::ConstraintCode,
                                      std::vector<SDValue> &operands) override
    {
        operands.resize(2);
        return !selectOffsetAddress<14>(address, operands[0], operands[1]);
    }

private:
    bool selectFunction(MachineFunction &function)
    {
        const bool changed = SelectionDAGISel::runOnMachineFunction(function);
        if (pass_is_on(URISC::passRunner(TM), PASS_ACCESS_FACTS))
            URISC::restoreAccessFacts(function);
        return changed;
    }

#include "target/URISCGenDAGISel.inc"

    SDValue immediate(int64_t value, SDValue near)
    {
        return CurDAG->getSignedTargetConstant(value, SDLoc(near), MVT::i32);
    }
    SDValue symbolPart(SDValue symbol, int64_t offset, Relocation part);
    SDValue loadUpper(SDValue upper, SDValue near)
    {
        return {CurDAG->getMachineNode(URISC::LUI, SDLoc(near), MVT::i32, upper), 0};
    }

    template <int Bits> bool selectOffsetAddress(SDValue address, SDValue &base, SDValue &offset);
    bool selectIndexedAddress(SDValue address, SDValue &base, SDValue &index, SDValue &shift);
    bool selectCondition(SDValue condition, SDValue &tested);
    bool selectShiftCount(SDValue count, SDValue &low_bits);

    const URISCSubtarget *Subtarget = nullptr; // as TableGen's predicates spell it
};

// A constant, or a splat of one.
std::optional<int64_t> constantOf(SDValue value)
{
    if (value.getOpcode() == URISCISD::SPLAT)
        value = value.getOperand(0);
    const auto *constant = dyn_cast<ConstantSDNode>(value);
    return constant ? std::optional(constant->getSExtValue()) : std::nullopt;
}

class URISCSelectionPass : public SelectionDAGISelLegacy {
public:
    static inline char ID;
    explicit URISCSelectionPass(URISCTargetMachine &target)
        : SelectionDAGISelLegacy(ID, std::make_unique<URISCDAGToDAGISel>(target))
    {
    }
    StringRef getPassName() const override { return "uRISC instruction selection"; }
};

} // namespace

// Null for the kinds of symbol that are never the address of an access.
SDValue URISCDAGToDAGISel::symbolPart(SDValue symbol, int64_t offset, Relocation part)
{
    if (const auto *global = dyn_cast<GlobalAddressSDNode>(symbol))
        return CurDAG->getTargetGlobalAddress(global->getGlobal(), SDLoc(symbol), MVT::i32,
                                              global->getOffset() + offset, part);
    if (const auto *pooled = dyn_cast<ConstantPoolSDNode>(symbol))
        return CurDAG->getTargetConstantPool(pooled->getConstVal(), MVT::i32, pooled->getAlign(),
                                             int(pooled->getOffset() + offset), part);
    return {};
}

template <int Bits>
bool URISCDAGToDAGISel::selectOffsetAddress(SDValue address, SDValue &base, SDValue &offset)
{
    base = address;
    int64_t displacement = 0;
    if (CurDAG->isBaseWithConstantOffset(address)) {
        base = address.getOperand(0);
        displacement = address.getConstantOperandAPInt(1).getSExtValue();
    }
    // A symbol that is accessed at several offsets is better loaded once, whole.
    if (Bits == LOW_PART_BITS && base.getOpcode() == URISCISD::ADDRESS &&
        (base == address || base.hasOneUse() || !isInt<Bits>(displacement))) {
        offset = symbolPart(base.getOperand(0), displacement, RELOCATION_LOW);
        if (offset) {
            base =
                loadUpper(symbolPart(base.getOperand(0), displacement, RELOCATION_HIGH), address);
            return true;
        }
    }
    if (!isInt<Bits>(displacement)) {
        base = address;
        displacement = 0;
    }
    if (const auto *slot = dyn_cast<FrameIndexSDNode>(base))
        base = CurDAG->getTargetFrameIndex(slot->getIndex(), MVT::i32);
    offset = immediate(displacement, address);
    return true;
}

bool URISCDAGToDAGISel::selectIndexedAddress(SDValue address, SDValue &base, SDValue &index,
                                             SDValue &shift)
{
    if (address.getOpcode() != ISD::ADD &&
        (address.getOpcode() != ISD::OR || !CurDAG->isADDLike(address)))
        return false;
    base = address.getOperand(0);
    index = address.getOperand(1);
    if (const std::optional<int64_t> offset = constantOf(index))
        if (isIntN(machine_offset_width(&Subtarget->machine(), false), *offset) ||
            base.getOpcode() == URISCISD::ADDRESS)
            return false;

    const auto scaling = [](SDValue value) {
        const int64_t count =
            value.getOpcode() == ISD::SHL ? constantOf(value.getOperand(1)).value_or(0) : 0;
        return isUInt<3>(count) ? count : 0;
    };
    if (!scaling(index) && scaling(base))
        std::swap(base, index);
    shift = immediate(scaling(index), address);
    if (scaling(index))
        index = index.getOperand(0);
    return true;
}

bool URISCDAGToDAGISel::selectCondition(SDValue condition, SDValue &tested)
{
    tested = condition;
    while (tested.getOpcode() == ISD::SETCC && tested.getOperand(0).getValueType().isInteger() &&
           cast<CondCodeSDNode>(tested.getOperand(2))->get() == ISD::SETNE &&
           constantOf(tested.getOperand(1)) == 0)
        tested = tested.getOperand(0);
    // LLVM makes (x & 32) != 0 into (x & 32) >> 5.
    if (tested.getOpcode() == ISD::SRL && !tested.getValueType().isVector())
        if (const std::optional<int64_t> count = constantOf(tested.getOperand(1)))
            if (CurDAG->computeKnownBits(tested.getOperand(0)).countMinTrailingZeros() >= *count)
                tested = tested.getOperand(0);
    return true;
}

bool URISCDAGToDAGISel::selectShiftCount(SDValue count, SDValue &low_bits)
{
    low_bits = count;
    if (count.getOpcode() == ISD::AND) {
        const uint64_t kept = constantOf(count.getOperand(1)).value_or(0) |
                              CurDAG->computeKnownBits(count.getOperand(0)).Zero.getZExtValue();
        if ((kept & 31) == 31)
            low_bits = count.getOperand(0);
    }
    return true;
}

// The only vectors still to be built are splats of a constant.
void URISCDAGToDAGISel::PreprocessISelDAG()
{
    SmallVector<BuildVectorSDNode *> constants;
    for (SDNode &node : CurDAG->allnodes())
        if (auto *vector = dyn_cast<BuildVectorSDNode>(&node))
            constants.push_back(vector);
    for (BuildVectorSDNode *vector : constants)
        CurDAG->ReplaceAllUsesWith(
            SDValue(vector, 0), CurDAG->getNode(URISCISD::SPLAT, SDLoc(vector),
                                                vector->getValueType(0), vector->getSplatValue()));
    CurDAG->RemoveDeadNodes();
}

void URISCDAGToDAGISel::Select(SDNode *node)
{
    if (node->isMachineOpcode())
        return node->setNodeId(-1);
    const SDValue value(node, 0);
    const SDLoc where(node);
    if (const auto *real = dyn_cast<ConstantFPSDNode>(node)) {
        const auto bits = int32_t(real->getValueAPF().bitcastToAPInt().getZExtValue());
        const bool upper_only = low_part(bits) == 0;
        CurDAG->SelectNodeTo(node, upper_only ? URISC::LUI : URISC::LOAD_WIDE, MVT::f32,
                             immediate(upper_only ? int32_t(high_part(bits)) : bits, value));
    } else if (node->getOpcode() == ISD::Constant && isNullConstant(value)) {
        ReplaceNode(
            node,
            CurDAG->getCopyFromReg(CurDAG->getEntryNode(), where, URISC::Zero, MVT::i32).getNode());
    } else if (node->getOpcode() == ISD::FrameIndex ||
               (CurDAG->isBaseWithConstantOffset(value) &&
                node->getOperand(0).getOpcode() == ISD::FrameIndex &&
                node->getConstantOperandAPInt(1).isSignedIntN(14))) {
        SDValue slot;
        SDValue offset;
        selectOffsetAddress<14>(value, slot, offset);
        CurDAG->SelectNodeTo(node, URISC::ADDri, MVT::i32, slot, offset);
    } else if (node->getOpcode() == URISCISD::DEFINED_OPERATION) {
        URISC::selectDefinedOperation(Subtarget->machine(), node, *CurDAG);
    } else {
        SelectCode(node);
    }
}

FunctionPass *URISC::createSelectionPass(URISCTargetMachine &target)
{
    return new URISCSelectionPass(target);
}
