// Which types and operations the machine has, and what becomes of the rest. The methods are spread
// over URISCISelLowering.cpp, URISCCallLowering.cpp, URISCVectorLowering.cpp and URISCCombines.cpp.
#pragma once

#include "isa/machine/machine.h"
#include "isa/machine/operations.h"

#include "llvm/CodeGen/TargetLowering.h"

namespace llvm {

class URISCSubtarget;

// Nodes.td gives their operands.
namespace URISCISD {
enum NodeType : unsigned { // NOLINT(performance-enum-size): LLVM's opcodes are unsigned
    CALL = ISD::BUILTIN_OP_END + 1,
    TAIL_CALL,
    RETURN,
    ADDRESS,
    SPLAT,
    MASK_BITS,
    DEFINED_OPERATION, // (its index among the machine's, its sources...)
    FIXED_SHUFFLE,
    INDEXED_SHUFFLE,
    LOAD_IF, // this and those after it access memory
    STORE_IF,
    GATHER,
    SCATTER,
};
} // namespace URISCISD

class URISCTargetLowering : public TargetLowering {
public:
    URISCTargetLowering(const TargetMachine &target, const URISCSubtarget &subtarget);

    // Types and costs.
    LegalizeTypeAction getPreferredVectorAction(MVT type) const override;
    EVT getSetCCResultType(const DataLayout &, LLVMContext &context, EVT type) const override;
    bool isLegalAddressingMode(const DataLayout &, const AddrMode &mode, Type *, unsigned,
                               Instruction *access) const override;
    bool allowsMisalignedMemoryAccesses(EVT type, unsigned, Align alignment,
                                        MachineMemOperand::Flags, unsigned *fast) const override;
    EVT getOptimalMemOpType(LLVMContext &, const MemOp &operation,
                            const AttributeList &) const override;
    bool isTruncateFree(Type *from, Type *to) const override;
    bool isTruncateFree(EVT from, EVT to) const override;
    bool isZExtFree(SDValue value, EVT to) const override;
    bool isLegalICmpImmediate(int64_t value) const override { return isInt<8>(value); }
    bool isLegalAddImmediate(int64_t value) const override
    {
        return isIntN(machine.operations->widths.add, value);
    }
    bool isCheapToSpeculateCtlz(Type *) const override { return true; }
    bool isCheapToSpeculateCttz(Type *) const override { return true; }
    bool isCtlzFast() const override { return false; } // or `x == 0` would be two operations
    bool isOffsetFoldingLegal(const GlobalAddressSDNode *) const override { return false; }
    bool isFPImmLegal(const APFloat &, EVT, bool) const override { return false; }
    bool isVectorLoadExtDesirable(SDValue extended) const override
    {
        return extended.getScalarValueSizeInBits() <= 32;
    }
    bool hasMultipleConditionRegisters(EVT type) const override { return type.isVector(); }
    bool shouldNormalizeToSelectSequence(LLVMContext &, EVT) const override { return false; }
    bool shouldConvertConstantLoadToIntImm(const APInt &, Type *) const override { return true; }
    bool shouldFormOverflowOp(unsigned, EVT, bool) const override { return false; }
    bool softPromoteHalfType() const override { return true; }
    bool mayBeEmittedAsTailCall(const CallInst *call) const override { return call->isTailCall(); }
    bool isLegalScaleForGatherScatter(uint64_t scale, uint64_t) const override
    {
        return isPowerOf2_64(scale) && scale <= MaxIndexScale;
    }
    bool canMergeStoresTo(unsigned, EVT type, const MachineFunction &) const override
    {
        return isTypeLegal(type) || (!type.isVector() && type.getSizeInBits() <= 32);
    }

    // There is one core, so an atomic operation is a plain one.
    AtomicExpansionKind shouldExpandAtomicLoadInIR(LoadInst *) const override { return Plain; }
    AtomicExpansionKind shouldExpandAtomicStoreInIR(StoreInst *) const override { return Plain; }
    AtomicExpansionKind shouldExpandAtomicRMWInIR(AtomicRMWInst *) const override { return Plain; }
    AtomicExpansionKind shouldExpandAtomicCmpXchgInIR(AtomicCmpXchgInst *) const override
    {
        return Plain;
    }

    // Inline assembly.
    ConstraintType getConstraintType(StringRef constraint) const override;
    std::pair<unsigned, const TargetRegisterClass *>
    getRegForInlineAsmConstraint(const TargetRegisterInfo *registers, StringRef constraint,
                                 MVT type) const override;
    Register getRegisterByName(const char *name, LLT, const MachineFunction &) const override;

    SDValue LowerOperation(SDValue operation, SelectionDAG &dag) const override;

    // URISCCallLowering.cpp
    SDValue LowerFormalArguments(SDValue chain, CallingConv::ID convention, bool variadic,
                                 const SmallVectorImpl<ISD::InputArg> &parameters,
                                 const SDLoc &where, SelectionDAG &dag,
                                 SmallVectorImpl<SDValue> &values) const override;
    SDValue LowerCall(CallLoweringInfo &call, SmallVectorImpl<SDValue> &results) const override;
    bool CanLowerReturn(CallingConv::ID convention, MachineFunction &function, bool variadic,
                        const SmallVectorImpl<ISD::OutputArg> &results, LLVMContext &context,
                        const Type *) const override;
    SDValue LowerReturn(SDValue chain, CallingConv::ID convention, bool variadic,
                        const SmallVectorImpl<ISD::OutputArg> &results,
                        const SmallVectorImpl<SDValue> &values, const SDLoc &where,
                        SelectionDAG &dag) const override;

    // URISCVectorLowering.cpp. These two take a masked access of one element.
    SDValue visitMaskedLoad(SelectionDAG &dag, const SDLoc &where, SDValue chain,
                            MachineMemOperand *memory, SDValue &load, SDValue address,
                            SDValue otherwise, SDValue mask) const override;
    SDValue visitMaskedStore(SelectionDAG &dag, const SDLoc &where, SDValue chain,
                             MachineMemOperand *memory, SDValue address, SDValue value,
                             SDValue mask) const override;

    // URISCCombines.cpp
    SDValue PerformDAGCombine(SDNode *node, DAGCombinerInfo &info) const override;
    void computeKnownBitsForTargetNode(SDValue value, KnownBits &known, const APInt &,
                                       const SelectionDAG &dag, unsigned depth) const override;
    unsigned ComputeNumSignBitsForTargetNode(SDValue value, const APInt &, const SelectionDAG &dag,
                                             unsigned depth) const override;
    bool targetShrinkDemandedConstant(SDValue operation, const APInt &demanded, const APInt &,
                                      TargetLoweringOpt &options) const override;
    bool isDesirableToCommuteWithShift(const SDNode *shift, CombineLevel) const override;
    bool isTargetCanonicalConstantNode(SDValue value) const override;

    static constexpr int MaxIndexScale = 128;

private:
    static constexpr AtomicExpansionKind Plain = AtomicExpansionKind::NotAtomic;

    void setScalarActions();
    void setFloatActions(MVT type, MVT integer_type);
    void setVectorActions();
    SDValue lowerVectorOperation(SDValue operation, SelectionDAG &dag) const;
    SDValue lowerVariadicStart(SDValue operation, SelectionDAG &dag) const;

    const Machine &machine;
    MVT ints; // the vector types, if the machine has lanes
    MVT floats;
};

} // namespace llvm
