#include "target/backend/URISCSubtarget.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

URISCTargetLowering::URISCTargetLowering(const TargetMachine &target,
                                         const URISCSubtarget &subtarget)
    : TargetLowering(target, subtarget), machine(subtarget.machine()),
      ints(MVT::getVectorVT(MVT::i32, machine.lanes)),
      floats(MVT::getVectorVT(MVT::f32, machine.lanes))
{
    const bool has_floats = machine_has_unit(&machine, UNIT_FPU);
    addRegisterClass(MVT::i32, &URISC::GPRRegClass);
    if (has_floats)
        addRegisterClass(MVT::f32, &URISC::GPRRegClass);
    if (machine.lanes > 1)
        addRegisterClass(ints, &URISC::VRRegClass);
    if (machine.lanes > 1 && has_floats)
        addRegisterClass(floats, &URISC::VRRegClass);
    computeRegisterProperties(subtarget.getRegisterInfo());

    setScalarActions();
    if (has_floats)
        setFloatActions(MVT::f32, MVT::i32);
    if (machine.lanes > 1)
        setVectorActions();
    setTargetDAGCombine({ISD::BITCAST, ISD::SETCC, ISD::SRL, ISD::SRA, ISD::BUILD_VECTOR,
                         ISD::VECREDUCE_OR, ISD::VECREDUCE_AND, ISD::LOAD, ISD::FREEZE});
    if (machine.packed)
        setTargetDAGCombine({ISD::MLOAD, ISD::MSTORE});

    setStackPointerRegisterToSaveRestore(URISC::StackPointer);
    setBooleanContents(ZeroOrOneBooleanContent);
    setBooleanVectorContents(ZeroOrNegativeOneBooleanContent);
    setSchedulingPreference(Sched::Source);
    setMinFunctionAlignment(Align(CODE_ALIGNMENT));
    setMinStackArgumentAlignment(Align(4));
    setMaxAtomicSizeInBitsSupported(64);
    setMaxDivRemBitWidthSupported(64);
    setMaxLargeFPConvertBitWidthSupported(64);
    setJumpIsExpensive(machine.slots > 1 || machine.branch_penalty > 0);
    MaxStoresPerMemcpy = MaxStoresPerMemmove = 16;
    MaxStoresPerMemset = 32;
}

void URISCTargetLowering::setScalarActions()
{
    setOperationAction({ISD::SMIN, ISD::SMAX, ISD::UMIN, ISD::UMAX}, MVT::i32, Legal);
    setOperationAction({ISD::ROTL, ISD::ROTR, ISD::BSWAP, ISD::CTPOP, ISD::CTTZ, ISD::SDIVREM,
                        ISD::UDIVREM, ISD::SMUL_LOHI, ISD::UMUL_LOHI, ISD::BR_CC, ISD::SELECT_CC,
                        ISD::DYNAMIC_STACKALLOC},
                       MVT::i32, Expand);
    setOperationAction(
        {ISD::BR_JT, ISD::STACKSAVE, ISD::STACKRESTORE, ISD::VAARG, ISD::VACOPY, ISD::VAEND},
        MVT::Other, Expand);
    setOperationAction(ISD::SIGN_EXTEND_INREG, MVT::i1, Expand);
    setLoadExtAction({ISD::EXTLOAD, ISD::SEXTLOAD, ISD::ZEXTLOAD}, MVT::i32, MVT::i1, Promote);
    if (!machine_has_unit(&machine, UNIT_DIV))
        setOperationAction({ISD::SDIV, ISD::UDIV, ISD::SREM, ISD::UREM}, MVT::i32, Expand);

    setOperationAction({ISD::GlobalAddress, ISD::GlobalTLSAddress, ISD::ExternalSymbol,
                        ISD::BlockAddress, ISD::JumpTable, ISD::ConstantPool, ISD::SHL_PARTS,
                        ISD::SRL_PARTS, ISD::SRA_PARTS, ISD::FRAMEADDR, ISD::RETURNADDR},
                       MVT::i32, Custom);
    setOperationAction({ISD::VASTART, ISD::ATOMIC_FENCE}, MVT::Other, Custom);
    setOperationAction(ISD::TRAP, MVT::Other, Legal);
}

void URISCTargetLowering::setFloatActions(MVT type, MVT integer_type)
{
    setOperationAction({ISD::FADD, ISD::FSUB, ISD::FMUL, ISD::FDIV, ISD::FSQRT, ISD::SETCC}, type,
                       Legal);
    setOperationAction({ISD::SINT_TO_FP, ISD::UINT_TO_FP, ISD::FP_TO_SINT, ISD::FP_TO_UINT},
                       integer_type, Legal);
    setOperationAction({ISD::FP_TO_SINT_SAT, ISD::FP_TO_UINT_SAT}, integer_type, Custom);
    setOperationAction({ISD::FNEG, ISD::FABS, ISD::FCOPYSIGN, ISD::FMA, ISD::FREM, ISD::FSIN,
                        ISD::FCOS, ISD::FSINCOS, ISD::FPOW, ISD::BR_CC, ISD::SELECT_CC,
                        ISD::FP16_TO_FP, ISD::FP_TO_FP16, ISD::BF16_TO_FP, ISD::FP_TO_BF16},
                       type, Expand);
    setCondCodeAction({ISD::SETOGT, ISD::SETOGE, ISD::SETONE, ISD::SETO, ISD::SETUO, ISD::SETUEQ,
                       ISD::SETUGT, ISD::SETUGE, ISD::SETULT, ISD::SETULE, ISD::SETUNE, ISD::SETGT,
                       ISD::SETGE, ISD::SETNE},
                      type, Expand);
    if (type.isVector())
        return;
    setOperationAction(ISD::ConstantFP, type, Legal); // selected as its bits
    for (const MVT narrow : {MVT::f16, MVT::bf16}) {
        setLoadExtAction(ISD::EXTLOAD, type, narrow, Expand);
        setTruncStoreAction(type, narrow, Expand);
    }
}

// Narrow elements get a lane each, and any other count of them is split, down to scalars if need
// be.
TargetLoweringBase::LegalizeTypeAction URISCTargetLowering::getPreferredVectorAction(MVT type) const
{
    if (type.isScalableVector() || !type.isPow2VectorType())
        return TargetLowering::getPreferredVectorAction(type);
    const int count = int(type.getVectorNumElements());
    if (count == 1)
        return TypeScalarizeVector;
    return count == machine.lanes && type.isInteger() && type.getScalarSizeInBits() < 32
               ? TypePromoteInteger
               : TypeSplitVector;
}

EVT URISCTargetLowering::getSetCCResultType(const DataLayout &, LLVMContext &context,
                                            EVT type) const
{
    // With any other type, LLVM would rewrite the extension of such a result for ever.
    if (type.isVector() && type.getVectorElementType() == MVT::i1)
        return type;
    return type.isVector() ? EVT::getVectorVT(context, MVT::i32, type.getVectorElementCount())
                           : MVT::i32;
}

bool URISCTargetLowering::isLegalAddressingMode(const DataLayout &, const AddrMode &mode, Type *,
                                                unsigned, Instruction *access) const
{
    const auto *call = dyn_cast_or_null<IntrinsicInst>(access);
    const Intrinsic::ID id = call ? call->getIntrinsicID() : Intrinsic::not_intrinsic;
    const bool masked = id == Intrinsic::masked_load || id == Intrinsic::masked_store;
    if (mode.BaseGV || mode.ScalableOffset)
        return false;
    if (mode.Scale == 0 || (mode.Scale == 1 && !mode.HasBaseReg))
        return isIntN(machine_offset_width(&machine, masked), mode.BaseOffs);
    return id != Intrinsic::masked_store && mode.BaseOffs == 0 && mode.Scale > 0 &&
           isPowerOf2_64(mode.Scale) && mode.Scale <= MaxIndexScale;
}

bool URISCTargetLowering::allowsMisalignedMemoryAccesses(EVT type, unsigned, Align alignment,
                                                         MachineMemOperand::Flags,
                                                         unsigned *fast) const
{
    const bool allowed =
        machine.packed || (type.isVector() && alignment.value() >= type.getScalarStoreSize());
    if (fast)
        *fast = allowed;
    return allowed;
}

EVT URISCTargetLowering::getOptimalMemOpType(LLVMContext &, const MemOp &operation,
                                             const AttributeList &) const
{
    const bool by_vector = machine.lanes > 1 && operation.size() >= ints.getStoreSize() &&
                           (machine.packed || operation.isAligned(Align(4)));
    return by_vector ? EVT(ints) : MVT::Other;
}

bool URISCTargetLowering::isTruncateFree(Type *from, Type *to) const
{
    return from->isIntegerTy(64) && to->isIntegerTy(32);
}

bool URISCTargetLowering::isTruncateFree(EVT from, EVT to) const
{
    return from == MVT::i64 && to == MVT::i32;
}

bool URISCTargetLowering::isZExtFree(SDValue value, EVT to) const
{
    const auto *load = dyn_cast<LoadSDNode>(value);
    return load && to == MVT::i32 && load->getExtensionType() != ISD::SEXTLOAD &&
           (load->getMemoryVT() == MVT::i8 || load->getMemoryVT() == MVT::i16);
}

TargetLowering::ConstraintType URISCTargetLowering::getConstraintType(StringRef constraint) const
{
    return constraint == "v" ? C_RegisterClass : TargetLowering::getConstraintType(constraint);
}

// Also by the names r14, r15 and fp, which LLVM's own search does not try.
static MCRegister namedRegister(StringRef name)
{
    unsigned number;
    if (name.consume_front("r") && !name.getAsInteger(10, number) && number < MAX_SCALAR_REGISTERS)
        return URISC::R0 + number;
    return StringSwitch<MCRegister>(name)
        .Case("fp", URISC::FramePointer)
        .Case("lr", URISC::LinkRegister)
        .Case("sp", URISC::StackPointer)
        .Default({});
}

std::pair<unsigned, const TargetRegisterClass *>
URISCTargetLowering::getRegForInlineAsmConstraint(const TargetRegisterInfo *registers,
                                                  StringRef constraint, MVT type) const
{
    if (constraint == "r" && !type.isVector())
        return {0, &URISC::GPRRegClass};
    if (constraint == "v" && machine.lanes > 1 && (type == ints || type == floats))
        return {0, &URISC::VRRegClass};
    if (const MCRegister reg = namedRegister(constraint.trim("{}")))
        return {reg, &URISC::GPRRegClass};
    return TargetLowering::getRegForInlineAsmConstraint(registers, constraint, type);
}

Register URISCTargetLowering::getRegisterByName(const char *name, LLT,
                                                const MachineFunction &) const
{
    return namedRegister(name) == URISC::StackPointer ? URISC::StackPointer : MCRegister();
}

static SDValue lowerAddress(SDValue symbol, SelectionDAG &dag)
{
    const SDLoc where(symbol);
    SDValue target;
    if (const auto *global = dyn_cast<GlobalAddressSDNode>(symbol))
        target =
            dag.getTargetGlobalAddress(global->getGlobal(), where, MVT::i32, global->getOffset());
    else if (const auto *external = dyn_cast<ExternalSymbolSDNode>(symbol))
        target = dag.getTargetExternalSymbol(external->getSymbol(), MVT::i32);
    else if (const auto *block = dyn_cast<BlockAddressSDNode>(symbol))
        target = dag.getTargetBlockAddress(block->getBlockAddress(), MVT::i32, block->getOffset());
    else if (const auto *table = dyn_cast<JumpTableSDNode>(symbol))
        target = dag.getTargetJumpTable(table->getIndex(), MVT::i32);
    else if (const auto *pooled = dyn_cast<ConstantPoolSDNode>(symbol))
        target = dag.getTargetConstantPool(pooled->getConstVal(), MVT::i32, pooled->getAlign(),
                                           pooled->getOffset());
    return dag.getNode(URISCISD::ADDRESS, where, MVT::i32, target);
}

// Frames are not chained, so only the function's own frame and return address are known.
static SDValue lowerFrameQuery(SDValue query, SelectionDAG &dag)
{
    const SDLoc where(query);
    MachineFunction &function = dag.getMachineFunction();
    if (query.getConstantOperandVal(0) != 0)
        return dag.getConstant(0, where, MVT::i32);
    Register reg = URISC::FramePointer;
    if (query.getOpcode() == ISD::FRAMEADDR) {
        function.getFrameInfo().setFrameAddressIsTaken(true);
    } else {
        function.getFrameInfo().setReturnAddressIsTaken(true);
        reg = function.addLiveIn(URISC::LinkRegister, &URISC::GPRRegClass);
    }
    return dag.getCopyFromReg(dag.getEntryNode(), where, reg, MVT::i32);
}

// The FPU's conversions saturate to 32 bits and turn a NaN into 0, so only a narrower range is
// left.
static SDValue lowerSaturatingConversion(SDValue operation, SelectionDAG &dag)
{
    const SDLoc where(operation);
    const EVT type = operation.getValueType();
    const int64_t bits = cast<VTSDNode>(operation.getOperand(1))->getVT().getScalarSizeInBits();
    const bool is_signed = operation.getOpcode() == ISD::FP_TO_SINT_SAT;
    const auto limit = [&](unsigned opcode, SDValue value, int64_t bound) {
        return dag.getNode(opcode, where, type, value, dag.getSignedConstant(bound, where, type));
    };
    const SDValue word = dag.getNode(is_signed ? ISD::FP_TO_SINT : ISD::FP_TO_UINT, where, type,
                                     operation.getOperand(0));
    if (bits == 32)
        return word;
    return is_signed ? limit(ISD::SMAX, limit(ISD::SMIN, word, maxIntN(bits)), minIntN(bits))
                     : limit(ISD::UMIN, word, int64_t(maxUIntN(bits)));
}

SDValue URISCTargetLowering::LowerOperation(SDValue operation, SelectionDAG &dag) const
{
    const SDLoc where(operation);
    switch (operation.getOpcode()) {
    case ISD::GlobalAddress:
    case ISD::GlobalTLSAddress:
    case ISD::ExternalSymbol:
    case ISD::BlockAddress:
    case ISD::JumpTable:
    case ISD::ConstantPool:
        return lowerAddress(operation, dag);
    case ISD::SHL_PARTS:
    case ISD::SRL_PARTS:
    case ISD::SRA_PARTS: {
        SDValue low;
        SDValue high;
        expandShiftParts(operation.getNode(), low, high, dag);
        return dag.getMergeValues({low, high}, where);
    }
    case ISD::FP_TO_SINT_SAT:
    case ISD::FP_TO_UINT_SAT:
        return lowerSaturatingConversion(operation, dag);
    case ISD::FRAMEADDR:
    case ISD::RETURNADDR:
        return lowerFrameQuery(operation, dag);
    case ISD::VASTART:
        return lowerVariadicStart(operation, dag);
    case ISD::ATOMIC_FENCE:
        return dag.getNode(ISD::MEMBARRIER, where, MVT::Other, operation.getOperand(0));
    default:
        return lowerVectorOperation(operation, dag);
    }
}
