// The calling convention of docs/abi.md.
#include "target/backend/URISCDefinedOperations.h"
#include "target/backend/URISCSubtarget.h"
#include "target/ir/operation_calls.h"

#include "llvm/CodeGen/CallingConvLower.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/SelectionDAG.h"

using namespace llvm;
using namespace llvm::URISC;

namespace {

constexpr MCPhysReg ScalarArguments[] = {R1, R2, R3, R4, R5, R6, R7, R8};
constexpr MCPhysReg ScalarResults[] = {R1, R2, R3, R4};
constexpr MCPhysReg VectorArguments[] = {V0, V1, V2, V3, V4, V5, V6, V7};

using Places = SmallVector<CCValAssign, 16>;

// These two return true if the value has no place.
bool placeArgument(unsigned number, MVT type, MVT, CCValAssign::LocInfo how, ISD::ArgFlagsTy flags,
                   Type *, CCState &state)
{
    if (!flags.isVarArg()) {
        if (const MCRegister reg =
                state.AllocateReg(type.isVector() ? VectorArguments : ScalarArguments)) {
            state.addLoc(CCValAssign::getReg(number, type, reg, type, how));
            return false;
        }
    }
    const Align alignment = std::clamp(flags.getNonZeroOrigAlign(), Align(4), Align(16));
    state.addLoc(CCValAssign::getMem(
        number, type, state.AllocateStack(type.getStoreSize(), alignment), type, how));
    return false;
}

bool placeResult(unsigned number, MVT type, MVT, CCValAssign::LocInfo how, ISD::ArgFlagsTy, Type *,
                 CCState &state)
{
    const MCRegister reg =
        type.isVector() ? state.AllocateReg(VectorArguments) : state.AllocateReg(ScalarResults);
    if (reg)
        state.addLoc(CCValAssign::getReg(number, type, reg, type, how));
    return !reg;
}

// A struct passed by value is a pointer to a copy that the caller makes.
SDValue copyByValueArguments(TargetLowering::CallLoweringInfo &call)
{
    SelectionDAG &dag = call.DAG;
    MachineFunction &function = dag.getMachineFunction();
    SDValue chain = call.Chain;
    for (auto [argument, value] : zip(call.Outs, call.OutVals)) {
        if (!argument.Flags.isByVal())
            continue;
        const unsigned size = argument.Flags.getByValSize();
        const Align alignment = argument.Flags.getNonZeroByValAlign();
        const int slot =
            function.getFrameInfo().CreateStackObject(std::max(size, 1u), alignment, false);
        const SDValue copy = dag.getFrameIndex(slot, MVT::i32);
        chain =
            dag.getMemcpy(chain, call.DL, copy, value, dag.getConstant(size, call.DL, MVT::i32),
                          alignment, false, false, nullptr, false,
                          MachinePointerInfo::getFixedStack(function, slot), MachinePointerInfo());
        value = copy;
    }
    return chain;
}

bool canJumpInstead(const TargetLowering::CallLoweringInfo &call, const CCState &state)
{
    // An indirect target needs a scratch register, and a large frame's epilogue another.
    const bool is_direct = isa<GlobalAddressSDNode, ExternalSymbolSDNode>(call.Callee);
    return state.getStackSize() == 0 && (is_direct || !state.isAllocated(R8)) &&
           none_of(call.Outs, [](const ISD::OutputArg &argument) {
               return argument.Flags.isByVal() || argument.Flags.isSRet();
           });
}

SDValue calleeOperand(SDValue callee, const SDLoc &where, SelectionDAG &dag)
{
    if (const auto *global = dyn_cast<GlobalAddressSDNode>(callee))
        return dag.getTargetGlobalAddress(global->getGlobal(), where, MVT::i32,
                                          global->getOffset());
    if (const auto *external = dyn_cast<ExternalSymbolSDNode>(callee))
        return dag.getTargetExternalSymbol(external->getSymbol(), MVT::i32);
    return callee;
}

SDValue storeStackArguments(SDValue chain, const Places &places, ArrayRef<SDValue> values,
                            const SDLoc &where, SelectionDAG &dag)
{
    SmallVector<SDValue, 8> stores;
    for (const auto [place, value] : zip(places, values)) {
        if (!place.isMemLoc())
            continue;
        const int64_t offset = place.getLocMemOffset();
        const SDValue address = dag.getObjectPtrOffset(
            where, dag.getRegister(StackPointer, MVT::i32), TypeSize::getFixed(offset));
        stores.push_back(
            dag.getStore(chain, where, value, address,
                         MachinePointerInfo::getStack(dag.getMachineFunction(), offset), Align(4)));
    }
    return stores.empty() ? chain : dag.getTokenFactor(where, stores);
}

// The operands of a call or return: the chain, `middle`, the registers it reads, `last`, and glue.
SmallVector<SDValue, 16> passInRegisters(SDValue chain, SDValue middle, SDValue last,
                                         const Places &places, ArrayRef<SDValue> values,
                                         const SDLoc &where, SelectionDAG &dag)
{
    SmallVector<SDValue, 16> operands = {chain, middle};
    SDValue glue;
    for (const auto [place, value] : zip(places, values)) {
        if (!place.isRegLoc())
            continue;
        operands[0] = dag.getCopyToReg(operands[0], where, place.getLocReg(), value, glue);
        glue = operands[0].getValue(1);
        operands.push_back(dag.getRegister(place.getLocReg(), place.getLocVT()));
    }
    operands.append({last, glue});
    erase(operands, SDValue());
    return operands;
}

} // namespace

SDValue URISCTargetLowering::LowerFormalArguments(SDValue chain, CallingConv::ID convention,
                                                  bool variadic,
                                                  const SmallVectorImpl<ISD::InputArg> &parameters,
                                                  const SDLoc &where, SelectionDAG &dag,
                                                  SmallVectorImpl<SDValue> &values) const
{
    MachineFunction &function = dag.getMachineFunction();
    MachineFrameInfo &frame = function.getFrameInfo();
    Places places;
    CCState state(convention, variadic, function, places, *dag.getContext());
    state.AnalyzeFormalArguments(parameters, placeArgument);

    for (const auto [place, parameter] : zip(places, parameters)) {
        const MVT type = place.getLocVT();
        if (place.isRegLoc()) {
            const Register reg = function.addLiveIn(place.getLocReg(), getRegClassFor(type));
            values.push_back(dag.getCopyFromReg(chain, where, reg, type));
            continue;
        }
        const int slot =
            frame.CreateFixedObject(type.getStoreSize(), place.getLocMemOffset(), true);
        values.push_back(dag.getLoad(type, where, chain, dag.getFrameIndex(slot, MVT::i32),
                                     MachinePointerInfo::getFixedStack(function, slot), Align(4)));
        // Given a plain load, LLVM would keep a variable of the slot's size in the slot, even a
        // <4 x i8> of which it holds only the first element.
        if (parameter.Flags.isCopyElisionCandidate() && parameter.ArgVT != type)
            values.back() = dag.getFreeze(values.back());
    }
    if (variadic)
        function.getInfo<URISCFunctionInfo>()->variadic_slot =
            frame.CreateFixedObject(4, int64_t(state.getStackSize()), false, true);
    return chain;
}

SDValue URISCTargetLowering::lowerVariadicStart(SDValue operation, SelectionDAG &dag) const
{
    const int slot = dag.getMachineFunction().getInfo<URISCFunctionInfo>()->variadic_slot;
    const Value *list = cast<SrcValueSDNode>(operation.getOperand(2))->getValue();
    return dag.getStore(operation.getOperand(0), SDLoc(operation),
                        dag.getFrameIndex(slot, MVT::i32), operation.getOperand(1),
                        MachinePointerInfo(list));
}

SDValue URISCTargetLowering::LowerCall(CallLoweringInfo &call,
                                       SmallVectorImpl<SDValue> &results) const
{
    if (call.CallConv == OPERATION_CONVENTION)
        return URISC::lowerOperationCall(machine, call, results);
    SelectionDAG &dag = call.DAG;
    MachineFunction &function = dag.getMachineFunction();
    const SDLoc &where = call.DL;
    Places places;
    CCState state(call.CallConv, call.IsVarArg, function, places, *dag.getContext());
    state.AnalyzeCallOperands(call.Outs, placeArgument);
    call.IsTailCall = call.IsTailCall && canJumpInstead(call, state);
    if (!call.IsTailCall && call.CB && call.CB->isMustTailCall())
        dag.getContext()->emitError(call.CB, "a call with arguments in memory cannot be musttail");

    SDValue chain = copyByValueArguments(call);
    if (!call.IsTailCall)
        chain = dag.getCALLSEQ_START(chain, state.getStackSize(), 0, where);
    chain = storeStackArguments(chain, places, call.OutVals, where, dag);
    const SDValue preserved = dag.getRegisterMask(
        function.getSubtarget().getRegisterInfo()->getCallPreservedMask(function, call.CallConv));
    const auto operands = passInRegisters(chain, calleeOperand(call.Callee, where, dag), preserved,
                                          places, call.OutVals, where, dag);
    if (call.IsTailCall) {
        function.getFrameInfo().setHasTailCall();
        return dag.getNode(URISCISD::TAIL_CALL, where, MVT::Other, operands);
    }
    chain = dag.getNode(URISCISD::CALL, where, {MVT::Other, MVT::Glue}, operands);
    chain = dag.getCALLSEQ_END(chain, state.getStackSize(), 0, chain.getValue(1), where);

    Places result_places;
    CCState(call.CallConv, call.IsVarArg, function, result_places, *dag.getContext())
        .AnalyzeCallResult(call.Ins, placeResult);
    SDValue glue = chain.getValue(1);
    for (const CCValAssign &place : result_places) {
        results.push_back(
            dag.getCopyFromReg(chain, where, place.getLocReg(), place.getLocVT(), glue));
        chain = results.back().getValue(1);
        glue = results.back().getValue(2);
    }
    return chain;
}

bool URISCTargetLowering::CanLowerReturn(CallingConv::ID convention, MachineFunction &function,
                                         bool variadic,
                                         const SmallVectorImpl<ISD::OutputArg> &results,
                                         LLVMContext &context, const Type *) const
{
    Places places;
    return convention == OPERATION_CONVENTION ||
           CCState(convention, variadic, function, places, context)
               .CheckReturn(results, placeResult);
}

SDValue URISCTargetLowering::LowerReturn(SDValue chain, CallingConv::ID convention, bool variadic,
                                         const SmallVectorImpl<ISD::OutputArg> &results,
                                         const SmallVectorImpl<SDValue> &values, const SDLoc &where,
                                         SelectionDAG &dag) const
{
    Places places;
    CCState(convention, variadic, dag.getMachineFunction(), places, *dag.getContext())
        .AnalyzeReturn(results, placeResult);
    return dag.getNode(URISCISD::RETURN, where, MVT::Other,
                       passInRegisters(chain, {}, {}, places, values, where, dag));
}
