#include "target/shim/pointers.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Scalar/InferAddressSpaces.h>

using namespace llvm;

void shim_infer_address_spaces(LLVMValueRef function, unsigned generic_space)
{
    FunctionAnalysisManager analyses;
    analyses.registerPass([] { return PassInstrumentationAnalysis(); });
    analyses.registerPass([] { return AssumptionAnalysis(); });
    analyses.registerPass([] { return DominatorTreeAnalysis(); });
    analyses.registerPass([] { return TargetIRAnalysis(); });
    InferAddressSpacesPass(generic_space).run(*unwrap<Function>(function), analyses);
}

LLVMValueRef shim_strip_constant_offset(LLVMModuleRef module, LLVMValueRef pointer, int64_t *offset)
{
    const DataLayout &layout = unwrap(module)->getDataLayout();
    APInt sum(layout.getIndexTypeSizeInBits(unwrap(pointer)->getType()), 0);
    const Value *base =
        unwrap(pointer)->stripAndAccumulateConstantOffsets(layout, sum, /*AllowNonInbounds=*/true);
    *offset = sum.getSExtValue();
    return wrap(base);
}

void shim_expand_constant_users(LLVMValueRef variable)
{
    convertUsersOfConstantsToInstructions({unwrap<Constant>(variable)});
}
