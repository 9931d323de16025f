// Building and shuffling vectors, reductions, and conditional, masked and gathered accesses.
#include "target/backend/URISCSubtarget.h"
#include "target/backend/shuffle_patterns.h"

#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

void URISCTargetLowering::setVectorActions()
{
    const bool has_floats = isTypeLegal(floats);
    for (const MVT type : {ints, floats}) {
        if (!isTypeLegal(type))
            continue;
        for (unsigned opcode = 0; opcode < ISD::BUILTIN_OP_END; opcode++)
            setOperationAction(opcode, type, Expand);
        setOperationAction({ISD::LOAD, ISD::STORE, ISD::BITCAST, ISD::UNDEF, ISD::FREEZE,
                            ISD::SELECT, ISD::VSELECT, ISD::EXTRACT_VECTOR_ELT, ISD::CopyFromReg,
                            ISD::CopyToReg, ISD::Register},
                           type, Legal);
        setOperationAction({ISD::BUILD_VECTOR, ISD::SCALAR_TO_VECTOR, ISD::INSERT_VECTOR_ELT,
                            ISD::VECTOR_SHUFFLE, ISD::MLOAD, ISD::MSTORE},
                           type, Custom);
        if (machine.gather)
            setOperationAction({ISD::MGATHER, ISD::MSCATTER}, type, Custom);
        for (const MVT narrow : MVT::fixedlen_vector_valuetypes()) {
            const bool native = type == ints && (narrow == ints.changeVectorElementType(MVT::i8) ||
                                                 narrow == ints.changeVectorElementType(MVT::i16));
            setLoadExtAction({ISD::EXTLOAD, ISD::SEXTLOAD, ISD::ZEXTLOAD}, type, narrow,
                             native ? Legal : Expand);
            setTruncStoreAction(type, narrow, native ? Legal : Expand);
        }
    }
    setOperationAction({ISD::ADD, ISD::SUB, ISD::AND, ISD::OR, ISD::XOR, ISD::SHL, ISD::SRL,
                        ISD::SRA, ISD::SMIN, ISD::SMAX, ISD::UMIN, ISD::UMAX, ISD::CTLZ, ISD::SETCC,
                        ISD::MUL, ISD::MULHS, ISD::MULHU, ISD::AssertSext, ISD::AssertZext},
                       ints, Legal);
    setOperationAction({ISD::VECREDUCE_ADD, ISD::VECREDUCE_MUL, ISD::VECREDUCE_AND,
                        ISD::VECREDUCE_OR, ISD::VECREDUCE_XOR, ISD::VECREDUCE_SMIN,
                        ISD::VECREDUCE_SMAX, ISD::VECREDUCE_UMIN, ISD::VECREDUCE_UMAX},
                       ints, Custom);
    if (machine.packed)
        setOperationAction(ISD::VECREDUCE_ADD, ints, Legal);
    if (machine_has_unit(&machine, UNIT_DIV))
        setOperationAction({ISD::SDIV, ISD::UDIV, ISD::SREM, ISD::UREM}, ints, Legal);
    if (has_floats)
        setFloatActions(floats, ints);
}

namespace {

// Lowers one node. All work is on integer lanes; floats are cast to them and back.
class VectorLowering {
public:
    VectorLowering(SDValue node, MVT ints, SelectionDAG &dag)
        : node(node), where(node), ints(ints), lanes(int(ints.getVectorNumElements())), dag(dag)
    {
    }

    SDValue lower();

private:
    SDValue number(int64_t value) { return dag.getSignedConstant(value, where, MVT::i32); }
    SDValue asInteger(SDValue value)
    {
        return dag.getBitcast(value.getValueType().changeTypeToInteger(), value);
    }
    SDValue asResult(SDValue value) { return dag.getBitcast(node.getValueType(), value); }
    SDValue splat(SDValue scalar) { return dag.getNode(URISCISD::SPLAT, where, ints, scalar); }
    SDValue pooled(ArrayRef<int> values);
    SDValue fixedShuffle(ShufflePattern pattern, int lane, SDValue first, SDValue second);

    SDValue buildVector(ArrayRef<SDValue> elements);
    SDValue insertElement();
    SDValue shuffle(ArrayRef<int> mask);
    SDValue reduce();
    SDValue element(const MemSDNode &access, ISD::LoadExtType extension = ISD::NON_EXTLOAD);
    SDValue scaleShift(const MaskedGatherScatterSDNode &access);
    SDValue inactiveLanes(SDValue given, ISD::LoadExtType extension);
    SDValue load(unsigned opcode, ArrayRef<SDValue> operands, SDValue mask, SDValue otherwise);
    SDValue store(unsigned opcode, ArrayRef<SDValue> operands);
    SDValue scatter(const MaskedScatterSDNode &access);

    SDValue node;
    const SDLoc where;
    const MVT ints;
    const int lanes;
    SelectionDAG &dag;
};

SDValue VectorLowering::pooled(ArrayRef<int> values)
{
    const SmallVector<uint32_t, MAX_LANES> words(values);
    const SDValue address =
        dag.getConstantPool(ConstantDataVector::get(*dag.getContext(), words), MVT::i32, Align(4));
    return dag.getLoad(ints, where, dag.getEntryNode(), address,
                       MachinePointerInfo::getConstantPool(dag.getMachineFunction()), Align(4),
                       MachineMemOperand::MOInvariant | MachineMemOperand::MODereferenceable);
}

SDValue VectorLowering::fixedShuffle(ShufflePattern pattern, int lane, SDValue first,
                                     SDValue second)
{
    return dag.getNode(URISCISD::FIXED_SHUFFLE, where, ints, first, second,
                       dag.getTargetConstant(pattern, where, MVT::i32),
                       dag.getTargetConstant(lane, where, MVT::i32));
}

// Starts from whichever covers more lanes, the constants or the commonest value, and inserts the
// rest.
SDValue VectorLowering::buildVector(ArrayRef<SDValue> elements)
{
    SmallVector<SDValue, MAX_LANES> values;
    SmallVector<int, MAX_LANES> constants;
    int constant_count = 0;
    for (const SDValue element : elements) {
        values.push_back(element.isUndef() ? SDValue() : asInteger(element));
        const auto *constant = dyn_cast_or_null<ConstantSDNode>(values.back().getNode());
        constants.push_back(constant ? int(constant->getSExtValue()) : 0);
        constant_count += constant != nullptr;
    }
    const auto weight = [&](SDValue value) { return value ? count(values, value) : 0; };
    const SDValue commonest =
        *max_element(values, [&](SDValue a, SDValue b) { return weight(a) < weight(b); });
    if (!commonest)
        return dag.getUNDEF(ints);

    const bool from_pool = constant_count > weight(commonest);
    SDValue vector = from_pool ? pooled(constants) : splat(commonest);
    for (const auto [lane, value] : enumerate(values))
        if (value && (from_pool ? !isa<ConstantSDNode>(value) : value != commonest))
            vector = dag.getNode(ISD::INSERT_VECTOR_ELT, where, ints, vector, value,
                                 number(int64_t(lane)));
    return vector;
}

SDValue VectorLowering::insertElement()
{
    const SDValue lane = node.getOperand(2);
    if (isa<ConstantSDNode>(lane))
        return node;
    const SDValue chosen =
        dag.getSetCC(where, ints, pooled(to_vector(seq(lanes))), splat(lane), ISD::SETEQ);
    return asResult(dag.getNode(ISD::VSELECT, where, ints, chosen,
                                splat(asInteger(node.getOperand(1))),
                                asInteger(node.getOperand(0))));
}

SDValue VectorLowering::shuffle(ArrayRef<int> mask)
{
    const SDValue sources[] = {asInteger(node.getOperand(0)), asInteger(node.getOperand(1))};
    FixedShuffle fixed;
    if (shuffle_find_pattern(mask.data(), lanes, &fixed)) {
        const SDValue first = sources[fixed.sources[0]];
        // A lane that is extracted anyway can be its users' scalar operand.
        SDNode *scalar = dag.getNodeIfExists(ISD::EXTRACT_VECTOR_ELT, dag.getVTList(MVT::i32),
                                             {first, number(fixed.lane)});
        if (fixed.pattern == SHUFFLE_DUPLICATE && scalar && !scalar->use_empty())
            return splat(SDValue(scalar, 0));
        return fixedShuffle(fixed.pattern, fixed.lane, first, sources[fixed.sources[1]]);
    }
    return dag.getNode(URISCISD::INDEXED_SHUFFLE, where, ints, sources[0],
                       sources[1].isUndef() ? sources[0] : sources[1], pooled(mask));
}

SDValue VectorLowering::reduce()
{
    const unsigned combine = ISD::getVecReduceBaseOpcode(node.getOpcode());
    SDValue vector = node.getOperand(0);
    for (int distance = lanes / 2; distance > 0; distance /= 2)
        vector = dag.getNode(combine, where, ints, vector,
                             fixedShuffle(SHUFFLE_BUTTERFLY, distance, vector, vector));
    return dag.getExtractVectorElt(where, MVT::i32, vector, 0);
}

SDValue VectorLowering::element(const MemSDNode &access, ISD::LoadExtType extension)
{
    const auto bytes = int64_t(access.getMemoryVT().getScalarStoreSize());
    return dag.getSignedTargetConstant(extension == ISD::SEXTLOAD ? -bytes : bytes, where,
                                       MVT::i32);
}

SDValue VectorLowering::scaleShift(const MaskedGatherScatterSDNode &access)
{
    return dag.getTargetConstant(Log2_64(access.getScale()->getAsZExtVal()), where, MVT::i32);
}

// LLVM folds an extension into a masked load without applying it to what inactive lanes give.
SDValue VectorLowering::inactiveLanes(SDValue given, ISD::LoadExtType extension)
{
    if (given.isUndef() || (extension != ISD::ZEXTLOAD && extension != ISD::SEXTLOAD))
        return given;
    const EVT narrow = cast<MemSDNode>(node)->getMemoryVT();
    if (extension == ISD::ZEXTLOAD)
        return dag.getZeroExtendInReg(given, where, narrow);
    const SDValue count = dag.getConstant(32 - narrow.getScalarSizeInBits(), where, ints);
    return dag.getNode(ISD::SRA, where, ints, dag.getNode(ISD::SHL, where, ints, given, count),
                       count);
}

SDValue VectorLowering::load(unsigned opcode, ArrayRef<SDValue> operands, SDValue mask,
                             SDValue otherwise)
{
    const auto *access = cast<MemSDNode>(node);
    const SDValue loaded =
        dag.getMemIntrinsicNode(opcode, where, dag.getVTList(ints, MVT::Other), operands,
                                access->getMemoryVT(), access->getMemOperand());
    SDValue value = loaded;
    if (!otherwise.isUndef() && !ISD::isConstantSplatVectorAllZeros(otherwise.getNode()) &&
        !dag.MaskedValueIsZero(asInteger(otherwise), APInt::getAllOnes(32)))
        value = dag.getNode(ISD::VSELECT, where, ints, mask, loaded, asInteger(otherwise));
    return dag.getMergeValues({asResult(value), loaded.getValue(1)}, where);
}

SDValue VectorLowering::store(unsigned opcode, ArrayRef<SDValue> operands)
{
    const auto *access = cast<MemSDNode>(node);
    return dag.getMemIntrinsicNode(opcode, where, dag.getVTList(MVT::Other), operands,
                                   access->getMemoryVT(), access->getMemOperand());
}

SDValue VectorLowering::scatter(const MaskedScatterSDNode &access)
{
    SDValue base = access.getBasePtr();
    SDValue indices = access.getIndex();
    SDValue shift = scaleShift(access);
    SDValue mask = splat(number(-1));
    if (!dag.computeKnownBits(access.getMask()).isAllOnes()) {
        const SDValue count = dag.getConstant(shift->getAsZExtVal(), where, ints);
        indices =
            dag.getNode(ISD::ADD, where, ints, dag.getNode(ISD::SHL, where, ints, indices, count),
                        dag.getSplatBuildVector(ints, where, base));
        base = shift = dag.getTargetConstant(0, where, MVT::i32);
        mask = access.getMask();
    }
    return store(URISCISD::SCATTER, {access.getChain(), asInteger(access.getValue()), base, indices,
                                     shift, mask, element(access)});
}

SDValue VectorLowering::lower()
{
    if (const auto *access = dyn_cast<MaskedLoadSDNode>(node))
        return load(URISCISD::LOAD_IF,
                    {access->getChain(), access->getBasePtr(), access->getMask(),
                     element(*access, access->getExtensionType())},
                    access->getMask(),
                    inactiveLanes(access->getPassThru(), access->getExtensionType()));
    if (const auto *access = dyn_cast<MaskedStoreSDNode>(node))
        return store(URISCISD::STORE_IF,
                     {access->getChain(), asInteger(access->getValue()), access->getBasePtr(),
                      access->getMask(), element(*access)});
    if (const auto *access = dyn_cast<MaskedGatherSDNode>(node))
        return load(
            URISCISD::GATHER,
            {access->getChain(), access->getBasePtr(), access->getIndex(), scaleShift(*access),
             access->getMask(), element(*access, access->getExtensionType())},
            access->getMask(), inactiveLanes(access->getPassThru(), access->getExtensionType()));
    if (const auto *access = dyn_cast<MaskedScatterSDNode>(node))
        return scatter(*access);
    if (const auto *shuffled = dyn_cast<ShuffleVectorSDNode>(node))
        return asResult(shuffle(shuffled->getMask()));
    switch (node.getOpcode()) {
    case ISD::BUILD_VECTOR:
        // LLVM's combines would make such a constant again, without end. Selection lowers it.
        if (node.getValueType() == ints && cast<BuildVectorSDNode>(node)->getConstantSplatNode())
            return node;
        return asResult(buildVector(to_vector(node->op_values())));
    case ISD::SCALAR_TO_VECTOR:
        return asResult(splat(asInteger(node.getOperand(0))));
    case ISD::INSERT_VECTOR_ELT:
        return insertElement();
    default:
        return reduce();
    }
}

SDValue conditionOf(SDValue mask, const SDLoc &where, SelectionDAG &dag)
{
    return dag.getZExtOrTrunc(dag.getExtractVectorElt(where, MVT::i1, mask, 0), where, MVT::i32);
}

} // namespace

SDValue URISCTargetLowering::lowerVectorOperation(SDValue operation, SelectionDAG &dag) const
{
    return VectorLowering(operation, ints, dag).lower();
}

// target/prepare leaves only integers of up to 32 bits here, with zero for an inactive load, or
// with undef if that may be speculative.
SDValue URISCTargetLowering::visitMaskedLoad(SelectionDAG &dag, const SDLoc &where, SDValue chain,
                                             MachineMemOperand *memory, SDValue &load,
                                             SDValue address, SDValue otherwise, SDValue mask) const
{
    const EVT type = otherwise.getValueType().getVectorElementType();
    const uint64_t bytes = type.getStoreSize();
    const SDValue condition = machine.speculative_loads && otherwise.isUndef()
                                  ? dag.getUNDEF(MVT::i32)
                                  : conditionOf(mask, where, dag);
    load = dag.getMemIntrinsicNode(
        URISCISD::LOAD_IF, where, dag.getVTList(MVT::i32, MVT::Other),
        {chain, address, condition, dag.getTargetConstant(bytes, where, MVT::i32)}, type, memory);
    return dag.getBuildVector(otherwise.getValueType(), where,
                              dag.getZExtOrTrunc(load, where, type));
}

SDValue URISCTargetLowering::visitMaskedStore(SelectionDAG &dag, const SDLoc &where, SDValue chain,
                                              MachineMemOperand *memory, SDValue address,
                                              SDValue value, SDValue mask) const
{
    const EVT type = value.getValueType().getVectorElementType();
    const SDValue scalar = dag.getExtractVectorElt(where, type, value, 0);
    const uint64_t bytes = type.getStoreSize();
    return dag.getMemIntrinsicNode(URISCISD::STORE_IF, where, dag.getVTList(MVT::Other),
                                   {chain, dag.getAnyExtOrTrunc(scalar, where, MVT::i32), address,
                                    conditionOf(mask, where, dag),
                                    dag.getTargetConstant(bytes, where, MVT::i32)},
                                   type, memory);
}
