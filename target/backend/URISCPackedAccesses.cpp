#include "target/backend/URISCPackedAccesses.h"

#include "target/backend/URISCISelLowering.h"

using namespace llvm;

namespace {

// Null unless the value is a register's words, seen as bytes.
SDValue wordsBehind(SDValue bytes, EVT words)
{
    const SDValue source = peekThroughBitcasts(bytes);
    return source.getValueType() == words ? source : SDValue();
}

// Null unless the mask says which bytes of a register are not zero.
SDValue testedWords(SDValue mask, EVT words)
{
    const bool is_test = mask.getOpcode() == ISD::SETCC &&
                         cast<CondCodeSDNode>(mask.getOperand(2))->get() == ISD::SETNE &&
                         ISD::isConstantSplatVectorAllZeros(mask.getOperand(1).getNode());
    return is_test ? wordsBehind(mask.getOperand(0), words) : SDValue();
}

bool hasPackedData(const MaskedLoadStoreSDNode *access, EVT words)
{
    if (const auto *store = dyn_cast<MaskedStoreSDNode>(access))
        return bool(wordsBehind(store->getValue(), words));
    return any_of(access->users(), [&](const SDNode *user) {
        return user->getOpcode() == ISD::BITCAST && user->getValueType(0) == words;
    });
}

} // namespace

SDValue URISC::combinePackedAccess(MaskedLoadStoreSDNode *access, const Machine &machine,
                                   SelectionDAG &dag)
{
    const EVT bytes = EVT::getVectorVT(*dag.getContext(), MVT::i8, 4 * machine.lanes);
    const EVT words = machine.lanes > 1 ? MVT::getVectorVT(MVT::i32, machine.lanes) : MVT::i32;
    const auto *load = dyn_cast<MaskedLoadSDNode>(access);
    const SDValue data = load ? load->getPassThru() : cast<MaskedStoreSDNode>(access)->getValue();
    if (access->getMemoryVT() != bytes || data.getValueType() != bytes)
        return {};
    SDValue mask = testedWords(access->getMask(), words);
    // With one lane, no other operation can make the access.
    if (!mask && !hasPackedData(access, words) && machine.lanes > 1)
        return {};

    const SDLoc where(access);
    if (!mask)
        mask = dag.getBitcast(words, dag.getSExtOrTrunc(access->getMask(), where, bytes));
    const SDValue by_byte = dag.getTargetConstant(0, where, MVT::i32);
    if (!load)
        return dag.getMemIntrinsicNode(
            URISCISD::STORE_IF, where, dag.getVTList(MVT::Other),
            {access->getChain(), dag.getBitcast(words, data), access->getBasePtr(), mask, by_byte},
            words, access->getMemOperand());
    const SDValue loaded = dag.getMemIntrinsicNode(
        URISCISD::LOAD_IF, where, dag.getVTList(words, MVT::Other),
        {access->getChain(), access->getBasePtr(), mask, by_byte}, words, access->getMemOperand());
    SDValue value = dag.getBitcast(bytes, loaded);
    if (!data.isUndef() && !ISD::isConstantSplatVectorAllZeros(data.getNode()))
        value = dag.getSelect(where, bytes, access->getMask(), value, data);
    return dag.getMergeValues({value, loaded.getValue(1)}, where);
}
