// When a division under a condition has the same operands in all lanes, LLVM 22's loop vectorizer
// can give every lane the result of lane 0, which is poison if that lane fails the condition.
#include "target/backend/URISCVectorizerGuard.h"

#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace {

// Whether the vectorizer is sure to see a value of its own in each lane.
bool variesByLane(Instruction &root, const Loop &loop, ScalarEvolution &evolution)
{
    SmallSetVector<Instruction *, 16> sources;
    sources.insert(&root);
    for (size_t i = 0; i < sources.size(); i++) {
        Instruction *source = sources[i];
        if (isa<PHINode>(source) && source->getParent() == loop.getHeader())
            return true;
        if (auto *load = dyn_cast<LoadInst>(source)) {
            // An address such as that of a[i / 8] moves, yet the lanes share it.
            const auto *address =
                dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(load->getPointerOperand()));
            if (address && address->getLoop() == &loop)
                return true;
            continue;
        }
        for (Value *operand : source->operands())
            if (!loop.isLoopInvariant(operand))
                sources.insert(cast<Instruction>(operand));
    }
    return false;
}

Instruction *findSharedDivision(const Loop &loop, const DominatorTree &dominators,
                                ScalarEvolution &evolution)
{
    const BasicBlock *latch = loop.getLoopLatch();
    for (BasicBlock *block : loop.blocks()) {
        if (latch && dominators.dominates(block, latch))
            continue;
        for (Instruction &instruction : *block)
            if (instruction.isIntDivRem() && !isSafeToSpeculativelyExecute(&instruction) &&
                !variesByLane(instruction, loop, evolution))
                return &instruction;
    }
    return nullptr;
}

struct VectorizerGuard : PassInfoMixin<VectorizerGuard> {
    PreservedAnalyses run(Function &function, FunctionAnalysisManager &analyses) const
    {
        for (Loop *loop : analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder()) {
            if (!loop->isInnermost())
                continue;
            const Instruction *division =
                findSharedDivision(*loop, analyses.getResult<DominatorTreeAnalysis>(function),
                                   analyses.getResult<ScalarEvolutionAnalysis>(function));
            if (!division)
                continue;
            if (hasVectorizeTransformation(loop) & TM_Enable)
                analyses.getResult<OptimizationRemarkEmitterAnalysis>(function).emit(
                    OptimizationRemarkAnalysis(OptimizationRemarkAnalysis::AlwaysPrint,
                                               "SharedDivision", division)
                    << "loop not vectorized: LLVM's loop vectorizer mistakes a conditional "
                       "division that all lanes share");
            addStringMetadataToLoop(loop, "llvm.loop.vectorize.width", 1);
            addStringMetadataToLoop(loop, "llvm.loop.interleave.count", 1);
        }
        return PreservedAnalyses::all();
    }
};

} // namespace

void URISC::registerVectorizerGuard(PassBuilder &builder)
{
    builder.registerVectorizerStartEPCallback(
        [](FunctionPassManager &passes, OptimizationLevel) { passes.addPass(VectorizerGuard()); });
    builder.registerPipelineParsingCallback(
        [](StringRef name, FunctionPassManager &passes, ArrayRef<PassBuilder::PipelineElement>) {
            const bool is_guard = name == "guard-loop-vectorizer";
            if (is_guard)
                passes.addPass(VectorizerGuard());
            return is_guard;
        });
}
