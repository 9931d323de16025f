// Rewrites of the selection DAG that find this machine's operations in generic IR.
#include "target/backend/URISCPackedAccesses.h"
#include "target/backend/URISCPassRunner.h"
#include "target/backend/URISCSubtarget.h"

#include "llvm/CodeGen/SDPatternMatch.h"
#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace {

bool isMask(EVT type)
{
    return type.isFixedLengthVector() && type.getVectorElementType() == MVT::i1 &&
           type.isPow2VectorType();
}

// The mask's lanes as the low bits of an i32, gathered one register's worth at a time.
SDValue maskToBits(SDValue mask, int lanes, const SDLoc &where, SelectionDAG &dag)
{
    const int count = int(mask.getValueType().getVectorNumElements());
    if (count == 1)
        return dag.getZExtOrTrunc(dag.getExtractVectorElt(where, MVT::i1, mask, 0), where,
                                  MVT::i32);
    if (count == lanes)
        return dag.getNode(URISCISD::MASK_BITS, where, MVT::i32,
                           dag.getSExtOrTrunc(mask, where, MVT::getVectorVT(MVT::i32, lanes)));
    const auto [low, high] = dag.SplitVector(mask, where);
    return dag.getNode(ISD::OR, where, MVT::i32, maskToBits(low, lanes, where, dag),
                       dag.getNode(ISD::SHL, where, MVT::i32, maskToBits(high, lanes, where, dag),
                                   dag.getConstant(count / 2, where, MVT::i32)));
}

// Whether any lane is set (`combine` is OR) or all are (AND), or with `negate` the opposite.
SDValue testMask(SDValue mask, unsigned combine, bool negate, EVT result, int lanes,
                 const SDLoc &where, SelectionDAG &dag)
{
    int count;
    while ((count = int(mask.getValueType().getVectorNumElements())) != 1 && count != lanes) {
        const auto [low, high] = dag.SplitVector(mask, where);
        mask = dag.getNode(combine, where, low.getValueType(), low, high);
    }
    const bool all = combine == ISD::AND;
    return dag.getSetCC(
        where, result, maskToBits(mask, lanes, where, dag),
        dag.getConstant(maskTrailingOnes<uint32_t>(all ? count : 0), where, MVT::i32),
        all != negate ? ISD::SETEQ : ISD::SETNE);
}

SDValue combineMaskTest(SDNode *node, int lanes, SelectionDAG &dag)
{
    using namespace SDPatternMatch;
    SDValue mask;
    ISD::CondCode test;
    if (!sd_match(node, m_SetCC(m_BitCast(m_Value(mask)), m_Value(), m_CondCode(test))) ||
        !isMask(mask.getValueType()) || !ISD::isIntEqualitySetCC(test))
        return {};
    const bool all = isAllOnesConstant(node->getOperand(1));
    if (!all && !isNullConstant(node->getOperand(1)))
        return {};
    return testMask(mask, all ? ISD::AND : ISD::OR, all != (test == ISD::SETEQ),
                    node->getValueType(0), lanes, SDLoc(node), dag);
}

SDValue combineMaskCast(SDNode *node, int lanes, SelectionDAG &dag)
{
    const SDValue mask = node->getOperand(0);
    const EVT result = node->getValueType(0);
    if (!isMask(mask.getValueType()) || !result.isScalarInteger() || result.getSizeInBits() > 32)
        return {};
    const SDLoc where(node);
    return dag.getZExtOrTrunc(maskToBits(mask, lanes, where, dag), where, result);
}

// LLVM turns a high product by powers of two into a shift, which for a factor of 1 would be by 32.
// A factor of 0 gives the same result.
SDValue withoutOnes(SDValue factors, SelectionDAG &dag)
{
    if (!ISD::isBuildVectorOfConstantSDNodes(factors.getNode()))
        return factors;
    const SDLoc where(factors);
    SmallVector<SDValue> lanes(factors->op_values());
    for (SDValue &lane : lanes)
        if (isOneConstant(lane))
            lane = dag.getConstant(0, where, lane.getValueType());
    return dag.getBuildVector(factors.getValueType(), where, lanes);
}

// The high half of a product of 32-bit lanes that is written in 64 bits. LLVM finds only some.
SDValue combineHighProduct(SDNode *node, SelectionDAG &dag)
{
    using namespace SDPatternMatch;
    const EVT wide = node->getValueType(0);
    SDValue a;
    SDValue b;
    APInt shift;
    if (!wide.isVector() || wide.getScalarSizeInBits() != 64 ||
        !sd_match(node->getOperand(0), m_Mul(m_Value(a), m_Value(b))) ||
        !sd_match(node->getOperand(1), m_ConstInt(shift)) || shift.ult(32) || shift.uge(64))
        return {};
    const APInt upper = APInt::getHighBitsSet(64, 32);
    const bool is_unsigned = dag.MaskedValueIsZero(a, upper) && dag.MaskedValueIsZero(b, upper);
    if (!is_unsigned && (dag.ComputeNumSignBits(a) <= 32 || dag.ComputeNumSignBits(b) <= 32))
        return {};
    const SDLoc where(node);
    const EVT narrow = EVT::getVectorVT(*dag.getContext(), MVT::i32, wide.getVectorElementCount());
    a = dag.getZExtOrTrunc(a, where, narrow);
    b = dag.getZExtOrTrunc(b, where, narrow);
    SDValue high = is_unsigned ? dag.getNode(ISD::MULHU, where, narrow, withoutOnes(a, dag),
                                             withoutOnes(b, dag))
                               : dag.getNode(ISD::MULHS, where, narrow, a, b);
    high = dag.getNode(node->getOpcode(), where, narrow, high,
                       dag.getConstant(shift.getZExtValue() - 32, where, narrow));
    return dag.getExtOrTrunc(node->getOpcode() == ISD::SRA, high, where, wide);
}

// <v[indices[0]], v[indices[1]], ...> is how IR writes a shuffle by a vector of indices.
SDValue combineIndexedShuffle(SDNode *node, MVT ints, SelectionDAG &dag)
{
    using namespace SDPatternMatch;
    SDValue source;
    SDValue indices;
    if (node->getValueType(0) != ints ||
        !sd_match(node->getOperand(0),
                  m_ExtractElt(m_Value(source), m_ExtractElt(m_Value(indices), m_Zero()))) ||
        indices.getValueType() != ints || source.getValueType().getScalarType() != MVT::i32)
        return {};
    for (const auto [lane, element] : enumerate(node->op_values()))
        if (!sd_match(element, m_ExtractElt(m_Specific(source), m_ExtractElt(m_Specific(indices),
                                                                             m_SpecificInt(lane)))))
            return {};
    const SDLoc where(node);
    if (source.getValueType() == ints)
        return dag.getNode(URISCISD::INDEXED_SHUFFLE, where, ints, source, source, indices);
    if (source.getValueType().getVectorNumElements() != 2 * ints.getVectorNumElements())
        return {};
    const auto [low, high] = dag.SplitVector(source, where);
    return dag.getNode(URISCISD::INDEXED_SHUFFLE, where, ints, low, high, indices);
}

// A vector of scalars that are loaded from one place after another.
SDValue combineConsecutiveLoads(SDNode *node, MVT ints, SelectionDAG &dag)
{
    auto *first = dyn_cast<LoadSDNode>(node->getOperand(0));
    if (node->getValueType(0) != ints || !first)
        return {};
    const EVT element = first->getMemoryVT();
    const auto bytes = unsigned(element.getStoreSize());
    if (element.getSizeInBits() != 8 * bytes || first->getAlign().value() < bytes)
        return {};
    for (const auto [lane, value] : enumerate(node->op_values())) {
        auto *load = dyn_cast<LoadSDNode>(value);
        if (!load || load->getExtensionType() != first->getExtensionType() ||
            !dag.areNonVolatileConsecutiveLoads(load, first, bytes, int(lane)))
            return {};
    }
    const SDValue vector = dag.getExtLoad(
        first->getExtensionType(), SDLoc(node), ints, first->getChain(), first->getBasePtr(),
        first->getPointerInfo(), EVT(ints).changeVectorElementType(*dag.getContext(), element),
        first->getAlign());
    for (const SDValue value : node->op_values())
        dag.makeEquivalentMemoryOrdering(cast<LoadSDNode>(value), vector);
    return vector;
}

// A load whose upper bits do not matter is selected as one that clears them. Saying so, once no
// user has asked for the sign, spares the others their masks.
SDValue combineNarrowLoad(LoadSDNode *load, SelectionDAG &dag)
{
    if (load->getExtensionType() != ISD::EXTLOAD || load->getValueType(0) != MVT::i32)
        return {};
    return dag.getExtLoad(ISD::ZEXTLOAD, SDLoc(load), MVT::i32, load->getChain(),
                          load->getBasePtr(), load->getMemoryVT(), load->getMemOperand());
}

// What the machine has loaded is never poison, and a freeze would hide its known bits.
SDValue combineFrozenLoad(const SDNode *freeze)
{
    const unsigned opcode = freeze->getOperand(0).getOpcode();
    return opcode == ISD::LOAD || opcode == URISCISD::LOAD_IF ? freeze->getOperand(0) : SDValue();
}

bool isOn(const TargetLowering &lowering, ::Pass pass)
{
    return pass_is_on(URISC::passRunner(lowering.getTargetMachine()), pass);
}

} // namespace

SDValue URISCTargetLowering::PerformDAGCombine(SDNode *node, DAGCombinerInfo &info) const
{
    SelectionDAG &dag = info.DAG;
    if (node->getOpcode() == ISD::BUILD_VECTOR && machine.lanes > 1 &&
        isOn(*this, PASS_BUILD_VECTORS)) {
        const SDValue shuffle = combineIndexedShuffle(node, ints, dag);
        return shuffle ? shuffle : combineConsecutiveLoads(node, ints, dag);
    }
    if (auto *load = dyn_cast<LoadSDNode>(node))
        return info.isAfterLegalizeDAG() ? combineNarrowLoad(load, dag) : SDValue();
    if (node->getOpcode() == ISD::FREEZE)
        return info.isAfterLegalizeDAG() ? combineFrozenLoad(node) : SDValue();
    if (!info.isBeforeLegalize())
        return {};
    if (auto *access = dyn_cast<MaskedLoadStoreSDNode>(node))
        return URISC::combinePackedAccess(access, machine, dag);
    if (node->getOpcode() == ISD::SRL || node->getOpcode() == ISD::SRA)
        return isOn(*this, PASS_HIGH_PRODUCTS) ? combineHighProduct(node, dag) : SDValue();
    if (!isOn(*this, PASS_MASK_TESTS))
        return {};
    switch (node->getOpcode()) {
    case ISD::SETCC:
        return combineMaskTest(node, machine.lanes, dag);
    case ISD::BITCAST:
        return combineMaskCast(node, machine.lanes, dag);
    case ISD::VECREDUCE_OR:
    case ISD::VECREDUCE_AND:
        if (!isMask(node->getOperand(0).getValueType()))
            return {};
        return testMask(node->getOperand(0), ISD::getVecReduceBaseOpcode(node->getOpcode()), false,
                        node->getValueType(0), machine.lanes, SDLoc(node), dag);
    default:
        return {};
    }
}

void URISCTargetLowering::computeKnownBitsForTargetNode(SDValue value, KnownBits &known,
                                                        const APInt &, const SelectionDAG &dag,
                                                        unsigned depth) const
{
    known.resetAll();
    switch (value.getOpcode()) {
    case URISCISD::SPLAT:
        known = dag.computeKnownBits(value.getOperand(0), depth + 1);
        break;
    case URISCISD::MASK_BITS:
        known.Zero.setBitsFrom(machine.lanes);
        break;
    case URISCISD::LOAD_IF:
    case URISCISD::GATHER: {
        const int64_t bytes = cast<ConstantSDNode>(value->ops().back())->getSExtValue();
        if (bytes > 0)
            known.Zero.setBitsFrom(8 * bytes);
        break;
    }
    default:
        break;
    }
}

unsigned URISCTargetLowering::ComputeNumSignBitsForTargetNode(SDValue value, const APInt &,
                                                              const SelectionDAG &dag,
                                                              unsigned depth) const
{
    const auto of = [&](int operand) {
        return dag.ComputeNumSignBits(value.getOperand(operand), depth + 1);
    };
    switch (value.getOpcode()) {
    case URISCISD::SPLAT:
        return of(0);
    case URISCISD::FIXED_SHUFFLE:
    case URISCISD::INDEXED_SHUFFLE:
        return std::min(of(0), of(1));
    default:
        return 1;
    }
}

// LLVM clears a constant's unused bits; a mask that fits an immediate is better left as it is.
bool URISCTargetLowering::targetShrinkDemandedConstant(SDValue operation, const APInt &demanded,
                                                       const APInt &,
                                                       TargetLoweringOpt &options) const
{
    const auto *constant = dyn_cast<ConstantSDNode>(operation.getOperand(1));
    if (!options.LegalOps || !constant || operation.getValueType() != MVT::i32 ||
        operation.getOpcode() != ISD::AND || constant->isOpaque() ||
        !isOn(*this, PASS_SHORT_CONSTANTS))
        return false;
    const APInt least = constant->getAPIntValue() & demanded;
    const APInt most = constant->getAPIntValue() | ~demanded;
    if (least.isSignedIntN(14))
        return false;
    for (const APInt &cheap : {APInt(32, 0xffff), least | APInt::getBitsSetFrom(32, 13)}) {
        if (!least.isSubsetOf(cheap) || !cheap.isSubsetOf(most))
            continue;
        if (cheap == constant->getAPIntValue())
            return true;
        const SDLoc where(operation);
        return options.CombineTo(
            operation, options.DAG.getNode(ISD::AND, where, MVT::i32, operation.getOperand(0),
                                           options.DAG.getConstant(cheap, where, MVT::i32)));
    }
    return false;
}

// (x + c) << n stays as it is if c << n would no longer fit an immediate.
bool URISCTargetLowering::isDesirableToCommuteWithShift(const SDNode *shift,
                                                        CombineLevel level) const
{
    using namespace SDPatternMatch;
    APInt addend;
    APInt count;
    if (shift->getOpcode() == ISD::SHL && shift->getOperand(0).getNumOperands() == 2 &&
        sd_match(shift->getOperand(0).getOperand(1), m_ConstInt(addend)) &&
        sd_match(shift->getOperand(1), m_ConstInt(count)) && addend.isSignedIntN(14) &&
        !(addend << count).isSignedIntN(14) && isOn(*this, PASS_SHORT_CONSTANTS))
        return false;
    return TargetLowering::isDesirableToCommuteWithShift(shift, level);
}

// Otherwise LLVM would turn a splat of known bits back into the BUILD_VECTOR that it came from.
bool URISCTargetLowering::isTargetCanonicalConstantNode(SDValue value) const
{
    return value.getOpcode() == URISCISD::SPLAT;
}
