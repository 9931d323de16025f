// What LLVM's optimizers, above all its vectorizers, are told about the machine. A cost is the
// number of operations executed. Arithmetic is priced by target/cost, as it is for our own passes.
#pragma once

#include "target/backend/URISCTargetMachine.h"
#include "target/cost/operation_cost.h"

#include "llvm/CodeGen/BasicTTIImpl.h"

namespace llvm {

class URISCCostModel final : public BasicTTIImplBase<URISCCostModel> {
    using Base = BasicTTIImplBase<URISCCostModel>;
    using TTI = TargetTransformInfo;
    friend Base;

public:
    URISCCostModel(const URISCTargetMachine &target, const Function &function)
        : Base(&target, function.getDataLayout()), runner(target.runner()),
          subtarget(target.getSubtargetImpl(function)), machine(subtarget->machine()),
          model{&machine, pass_heuristics(target.runner())}
    {
    }

    unsigned getNumberOfRegisters(unsigned is_vector) const override
    {
        return is_vector ? machine.vector_registers : allocatable_scalars(&machine);
    }
    TypeSize getRegisterBitWidth(TTI::RegisterKind kind) const override;
    // A narrow element takes a whole lane, so the only width is the machine's, unless it is packed.
    unsigned getMinVectorRegisterBitWidth() const override { return 8 * machine.lanes; }
    unsigned getMaximumVF(unsigned bits, unsigned) const override
    {
        return machine.lanes * (machine.packed && (bits == 8 || bits == 16) ? 32 / bits : 1);
    }
    // A double takes a lane of two registers, so its loops want that width too.
    bool shouldMaximizeVectorBandwidth(TTI::RegisterKind) const override
    {
        return machine.lanes > 1;
    }
    ElementCount getMinimumVF(unsigned bits, bool) const override
    {
        return ElementCount::getFixed(bits > 32 ? machine.lanes : 0);
    }
    unsigned getNumberOfParts(Type *type) const override;
    bool enableInterleavedAccessVectorization() const override { return true; }
    bool prefersVectorizedAddressing() const override { return machine.gather; }
    bool shouldExpandReduction(const IntrinsicInst *reduction) const override;

    bool isLegalMaskedLoad(Type *type, Align alignment, unsigned, TTI::MaskKind) const override
    {
        return canMask(type, alignment);
    }
    bool isLegalMaskedStore(Type *type, Align alignment, unsigned, TTI::MaskKind) const override
    {
        return canMask(type, alignment);
    }
    bool isLegalMaskedGather(Type *type, Align alignment) const override
    {
        return machine.gather && canMask(type, alignment);
    }
    bool isLegalMaskedScatter(Type *type, Align alignment) const override
    {
        return isLegalMaskedGather(type, alignment);
    }
    bool hasConditionalLoadStoreForType(Type *type, bool) const override;
    bool hasDivRemOp(Type *, bool) const override { return false; }

    bool areInlineCompatible(const Function *caller, const Function *callee) const override;
    unsigned adjustInliningThreshold(const CallBase *call) const override;

    bool isLSRCostLess(const TTI::LSRCost &first, const TTI::LSRCost &second) const override;
    bool LSRWithInstrQueries() const override { return true; }
    bool canMacroFuseCmp() const override { return true; }
    bool shouldDropLSRSolutionIfLessProfitable() const override { return true; }
    bool isProfitableToSinkOperands(Instruction *user,
                                    SmallVectorImpl<Use *> &operands) const override;
    void getUnrollingPreferences(Loop *, ScalarEvolution &, TTI::UnrollingPreferences &preferences,
                                 OptimizationRemarkEmitter *) const override;

    InstructionCost getArithmeticInstrCost(unsigned opcode, Type *type, TTI::TargetCostKind kind,
                                           TTI::OperandValueInfo first = {},
                                           TTI::OperandValueInfo second = {},
                                           ArrayRef<const Value *> operands = {},
                                           const Instruction *context = nullptr) const override;
    InstructionCost getIntrinsicInstrCost(const IntrinsicCostAttributes &call,
                                          TTI::TargetCostKind kind) const override;
    InstructionCost getShuffleCost(TTI::ShuffleKind kind, VectorType *result, VectorType *source,
                                   ArrayRef<int> mask, TTI::TargetCostKind cost_kind, int index,
                                   VectorType *part, ArrayRef<const Value *> operands = {},
                                   const Instruction *context = nullptr) const override;
    InstructionCost getCastInstrCost(unsigned opcode, Type *to, Type *from,
                                     TTI::CastContextHint hint, TTI::TargetCostKind kind,
                                     const Instruction *cast = nullptr) const override;
    InstructionCost getMemoryOpCost(unsigned opcode, Type *type, Align alignment, unsigned space,
                                    TTI::TargetCostKind kind, TTI::OperandValueInfo data = {},
                                    const Instruction *access = nullptr) const override;
    InstructionCost getInterleavedMemoryOpCost(unsigned opcode, Type *type, unsigned factor,
                                               ArrayRef<unsigned> members, Align alignment,
                                               unsigned space, TTI::TargetCostKind kind,
                                               bool masked, bool has_gaps) const override;
    InstructionCost getMemIntrinsicInstrCost(const MemIntrinsicCostAttributes &access,
                                             TTI::TargetCostKind kind) const override;

private:
    const URISCSubtarget *getST() const { return subtarget; }
    const URISCTargetLowering *getTLI() const { return subtarget->getTargetLowering(); }

    // The registers that the type fills if its elements each get a lane, and otherwise 0.
    int vectorRegisters(Type *type) const;
    // Those that it fills if target/packed is to pack it, and otherwise 0.
    int packedRegisters(Type *type) const;
    bool awaitsPacking(Loop &loop, ScalarEvolution &evolution) const;
    bool isSoftFloat(Type *type) const;
    InstructionCost costOf(ArithmeticOperation operation, unsigned bits, Type *type) const;
    bool canMask(Type *type, Align alignment) const;

    const PassRunner *runner;
    const URISCSubtarget *subtarget;
    const Machine &machine;
    const ::CostModel model;
};

} // namespace llvm
