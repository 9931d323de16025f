#include "target/ir/run_passes.h"

#include <llvm-c/Transforms/PassBuilder.h>
#include <stddef.h>

void ir_run_passes(LLVMValueRef function, const char *passes, LLVMTargetMachineRef target)
{
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMCantFail(LLVMRunPassesOnFunction(function, passes, target, options));
    LLVMDisposePassBuilderOptions(options);
}

void ir_scalarize(LLVMValueRef function)
{
    // The scalarizer crashes on a constant index outside its vector, which instsimplify folds away.
    ir_run_passes(function, "instsimplify,scalarizer<load-store>,instsimplify,early-cse,adce",
                  NULL);
}
