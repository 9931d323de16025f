#include "target/backend/URISCCostModel.h"

#include "target/backend/URISCPassRunner.h"
#include "target/ir/operation_calls.h"

#include "llvm/IR/PatternMatch.h"

#include "target/cost/inlining.h"
#include "target/ir/markers.h"
#include "target/ir/packed_access.h"
#include "target/packed/pack.h"
#include <cmath>

#include "llvm/Analysis/InlineCost.h"

using namespace llvm;

namespace {

int elementsOf(Type *type)
{
    const auto *vector = dyn_cast<FixedVectorType>(type);
    return vector ? int(vector->getNumElements()) : 1;
}

// 64-bit integers are left to LLVM, which prices them by how it splits them.
ArithmeticOperation operationOf(unsigned opcode, bool by_constant)
{
    if (Instruction::isIntDivRem(opcode))
        return by_constant ? ARITHMETIC_DIVIDE_BY_CONSTANT : ARITHMETIC_DIVIDE;
    switch (opcode) {
    case Instruction::FNeg:
        return ARITHMETIC_FLOAT_SIGN;
    case Instruction::FAdd:
    case Instruction::FSub:
        return ARITHMETIC_FLOAT_ADD;
    case Instruction::FMul:
        return ARITHMETIC_FLOAT_MULTIPLY;
    case Instruction::FDiv:
        return ARITHMETIC_FLOAT_DIVIDE;
    default:
        return ARITHMETIC_NONE;
    }
}

// The casts and the comparison that are part of a packed access, each before its user.
bool findPackedOperands(Instruction &access, SmallVectorImpl<Use *> &operands)
{
    for (Use &operand : access.operands()) {
        auto *test = dyn_cast<ICmpInst>(operand.get());
        if (test && isa<BitCastInst>(test->getOperand(0)))
            operands.append({&test->getOperandUse(0), &operand});
        else if (isa<BitCastInst>(operand.get()))
            operands.push_back(&operand);
    }
    return !operands.empty();
}

} // namespace

TargetTransformInfo URISCTargetMachine::getTargetTransformInfo(const Function &function) const
{
    return TargetTransformInfo(std::make_unique<URISCCostModel>(*this, function));
}

TypeSize URISCCostModel::getRegisterBitWidth(TTI::RegisterKind kind) const
{
    if (kind == TTI::RGK_ScalableVector)
        return TypeSize::getScalable(0);
    if (kind == TTI::RGK_Scalar)
        return TypeSize::getFixed(32);
    return TypeSize::getFixed(machine.lanes > 1 ? 32 * machine.lanes : 0);
}

int URISCCostModel::vectorRegisters(Type *type) const
{
    const auto *vector = dyn_cast<FixedVectorType>(type);
    if (!vector || machine.lanes == 1 || DL.getTypeSizeInBits(vector->getElementType()) > 32 ||
        !isPowerOf2_32(vector->getNumElements()))
        return 0;
    return int(vector->getNumElements()) / machine.lanes;
}

int URISCCostModel::packedRegisters(Type *type) const
{
    const int bits = int(type->getScalarSizeInBits());
    if (!machine.packed || !pass_is_on(runner, PASS_PACK_LANES) || !type->isIntOrIntVectorTy() ||
        (bits != 8 && bits != 16) || vectorRegisters(type) < 2)
        return 0;
    return std::max(vectorRegisters(type) * bits / 32, 1);
}

// target/prepare turns the masked accesses that no vector operation fits into conditional ones.
bool URISCCostModel::canMask(Type *type, Align alignment) const
{
    const uint64_t bits = DL.getTypeSizeInBits(type->getScalarType());
    return (bits == 8 || bits == 16 || bits == 32) && alignment.value() >= bits / 8;
}

bool URISCCostModel::hasConditionalLoadStoreForType(Type *type, bool) const
{
    const auto *vector = dyn_cast_or_null<FixedVectorType>(type);
    return vector && vector->getNumElements() == 1;
}

bool URISCCostModel::shouldExpandReduction(const IntrinsicInst *reduction) const
{
    return !reduction->getType()->isIntegerTy();
}

bool URISCCostModel::isLSRCostLess(const TTI::LSRCost &first, const TTI::LSRCost &second) const
{
    const auto order = [](const TTI::LSRCost &cost) {
        return std::tie(cost.Insns, cost.NumRegs, cost.AddRecCost, cost.NumIVMuls, cost.NumBaseAdds,
                        cost.ScaleCost, cost.ImmCost, cost.SetupCost);
    };
    return order(first) < order(second);
}

// Selection sees one block at a time, and can only use a scalar in place of a splat that it sees.
bool URISCCostModel::isProfitableToSinkOperands(Instruction *user,
                                                SmallVectorImpl<Use *> &operands) const
{
    using namespace PatternMatch;
    if (!pass_is_on(URISC::passRunner(getTLI()->getTargetMachine()), PASS_SINK_OPERANDS))
        return false;
    if (machine.packed && is_packed_access(wrap(user), machine.lanes))
        return findPackedOperands(*user, operands);
    // Nor can it tell that a wide product is one of words, unless it sees them extended.
    if (user->getOpcode() == Instruction::Mul && user->getType()->getScalarSizeInBits() == 64) {
        for (Use &operand : user->operands())
            if (isa<ZExtInst, SExtInst>(operand.get()))
                operands.push_back(&operand);
        return !operands.empty();
    }
    const bool takes_scalar = isa<ICmpInst, SelectInst, MinMaxIntrinsic>(user) || user->isShift() ||
                              user->isBitwiseLogicOp() || user->getOpcode() == Instruction::Add ||
                              user->getOpcode() == Instruction::Sub ||
                              is_operation_call(wrap(user));
    if (!takes_scalar)
        return false;
    for (Use &operand : user->operands()) {
        if (match(operand.get(), m_Shuffle(m_InsertElt(m_Value(), m_Value(), m_ZeroInt()),
                                           m_Value(), m_ZeroMask())) &&
            !operand->getType()->isIntOrIntVectorTy(1)) {
            operands.append({&cast<Instruction>(operand.get())->getOperandUse(0), &operand});
            return true;
        }
    }
    return false;
}

// A loop over narrow data that fills a packed register is left whole until it has been planned.
bool URISCCostModel::awaitsPacking(Loop &loop, ScalarEvolution &evolution) const
{
    const int density = packed_density(wrap(loop.getHeader()), &machine, runner);
    const auto &target = static_cast<const URISCTargetMachine &>(getTLI()->getTargetMachine());
    return density > 1 && target.may_vectorize_loops && loop.isInnermost() &&
           !findOptionMDForLoop(&loop, LOOP_REMARK) &&
           evolution.getSmallConstantTripCount(&loop) >= unsigned(density * machine.lanes);
}

// Only full unrolling happens here; target/prepare unrolls what is left.
void URISCCostModel::getUnrollingPreferences(Loop *loop, ScalarEvolution &evolution,
                                             TTI::UnrollingPreferences &preferences,
                                             OptimizationRemarkEmitter *) const
{
    preferences.Partial = preferences.Runtime = false;
    preferences.UpperBound = true;
    if (awaitsPacking(*loop, evolution))
        preferences.FullUnrollMaxCount = 1;
}

bool URISCCostModel::areInlineCompatible(const Function *caller, const Function *callee) const
{
    return inlining_has_room(wrap(caller), wrap(callee));
}

unsigned URISCCostModel::adjustInliningThreshold(const CallBase *call) const
{
    if (!pass_is_on(runner, PASS_INLINE_IN_LOOPS))
        return 0;
    return inlining_extra_size(model.heuristics, wrap(call)) * InlineConstants::getInstrCost();
}

bool URISCCostModel::isSoftFloat(Type *type) const
{
    return type->getScalarType()->isDoubleTy() ||
           (type->getScalarType()->isFloatTy() && !machine_has_unit(&machine, UNIT_FPU));
}

InstructionCost URISCCostModel::costOf(ArithmeticOperation operation, unsigned bits,
                                       Type *type) const
{
    return std::lround(
        arithmetic_cost(&model, {operation, int(bits), elementsOf(type), false}).count);
}

// Software floats are integer vectors by the time the back end sees them.
unsigned URISCCostModel::getNumberOfParts(Type *type) const
{
    if (!type->isVectorTy() || !isSoftFloat(type))
        return Base::getNumberOfParts(type);
    return registers_for(&machine, elementsOf(type)) * type->getScalarSizeInBits() / 32;
}

InstructionCost URISCCostModel::getIntrinsicInstrCost(const IntrinsicCostAttributes &call,
                                                      TTI::TargetCostKind kind) const
{
    Type *type = call.getReturnType();
    OperationCost cost;
    if (kind == TTI::TCK_CodeSize || call.getID() == llvm::Intrinsic::not_intrinsic ||
        !intrinsic_cost(&model, llvm::Intrinsic::getBaseName(call.getID()).str().c_str(),
                        int(type->getScalarSizeInBits()), elementsOf(type), &cost))
        return Base::getIntrinsicInstrCost(call, kind);
    return std::lround(cost.count);
}

InstructionCost URISCCostModel::getArithmeticInstrCost(unsigned opcode, Type *type,
                                                       TTI::TargetCostKind kind,
                                                       TTI::OperandValueInfo first,
                                                       TTI::OperandValueInfo second,
                                                       ArrayRef<const Value *> operands,
                                                       const Instruction *context) const
{
    const ArithmeticOperation operation = operationOf(opcode, second.isConstant());
    if (const int registers = packedRegisters(type); registers > 0 && operation == ARITHMETIC_NONE)
        return opcode == Instruction::Mul && type->getScalarSizeInBits() == 8
                   ? vectorRegisters(type)
                   : registers;
    if (operation == ARITHMETIC_NONE || kind == TTI::TCK_CodeSize)
        return Base::getArithmeticInstrCost(opcode, type, kind, first, second, operands, context);
    return costOf(operation, type->getScalarSizeInBits(), type);
}

InstructionCost URISCCostModel::getShuffleCost(TTI::ShuffleKind kind, VectorType *result,
                                               VectorType *source, ArrayRef<int> mask,
                                               TTI::TargetCostKind cost_kind, int index,
                                               VectorType *part, ArrayRef<const Value *> operands,
                                               const Instruction *context) const
{
    const int results = vectorRegisters(result);
    const int sources = vectorRegisters(source);
    if (results == 0 || sources == 0)
        return Base::getShuffleCost(kind, result, source, mask, cost_kind, index, part, operands,
                                    context);
    return kind == TTI::SK_Broadcast ? 1 : results * sources;
}

InstructionCost URISCCostModel::getCastInstrCost(unsigned opcode, Type *to, Type *from,
                                                 TTI::CastContextHint hint,
                                                 TTI::TargetCostKind kind,
                                                 const Instruction *cast) const
{
    if (opcode != Instruction::BitCast && kind != TTI::TCK_CodeSize &&
        (isSoftFloat(from) || isSoftFloat(to)))
        return costOf(ARITHMETIC_FLOAT_CONVERT,
                      std::max(from->getScalarSizeInBits(), to->getScalarSizeInBits()), to);
    const int registers = vectorRegisters(from) ? vectorRegisters(to) : 0;
    if (registers > 0 && opcode == Instruction::Trunc)
        return 0;
    if (registers > 0 && (opcode == Instruction::ZExt || opcode == Instruction::SExt))
        return hint == TTI::CastContextHint::None ? registers : 0; // a load extends
    return Base::getCastInstrCost(opcode, to, from, hint, kind, cast);
}

InstructionCost URISCCostModel::getMemoryOpCost(unsigned opcode, Type *type, Align alignment,
                                                unsigned space, TTI::TargetCostKind kind,
                                                TTI::OperandValueInfo data,
                                                const Instruction *access) const
{
    if (const int registers = packedRegisters(type))
        return registers;
    return Base::getMemoryOpCost(opcode, type, alignment, space, kind, data, access);
}

InstructionCost URISCCostModel::getInterleavedMemoryOpCost(
    unsigned opcode, Type *type, unsigned factor, ArrayRef<unsigned> members, Align alignment,
    unsigned space, TTI::TargetCostKind kind, bool masked, bool has_gaps) const
{
    auto *whole = cast<FixedVectorType>(type);
    const int per_member = vectorRegisters(
        FixedVectorType::get(whole->getElementType(), whole->getNumElements() / factor));
    if (per_member == 0 || masked || has_gaps)
        return Base::getInterleavedMemoryOpCost(opcode, type, factor, members, alignment, space,
                                                kind, masked, has_gaps);
    const unsigned used = members.empty() ? factor : members.size();
    return per_member * (factor + used * (factor - 1));
}

InstructionCost URISCCostModel::getMemIntrinsicInstrCost(const MemIntrinsicCostAttributes &access,
                                                         TTI::TargetCostKind kind) const
{
    const int registers = vectorRegisters(access.getDataType());
    const Intrinsic::ID id = access.getID();
    const bool native =
        id == Intrinsic::masked_load || id == Intrinsic::masked_store ||
        (machine.gather && (id == Intrinsic::masked_gather || id == Intrinsic::masked_scatter));
    if (registers > 0 && native && canMask(access.getDataType(), access.getAlignment()))
        return registers;
    return Base::getMemIntrinsicInstrCost(access, kind);
}
