// LLVM's own optimizer, run with the machine's cost model.
#include "target/codegen/codegen.h"
#include "target/codegen/pass_limits.h"

#include <llvm-c/Transforms/PassBuilder.h>

bool codegen_run_passes(const Codegen *codegen, LLVMModuleRef module, const char *passes,
                        Error *error)
{
    codegen_adopt(codegen, module);
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMPassBuilderOptionsSetLoopInterleaving(options, false);
    LLVMErrorRef failure = LLVMRunPasses(module, passes, codegen_target_machine(codegen), options);
    LLVMDisposePassBuilderOptions(options);
    if (!failure)
        return true;
    char *cause = LLVMGetErrorMessage(failure);
    error_set(error, EXIT_FAILED, "LLVM cannot run the passes '%s': %s", passes, cause);
    LLVMDisposeErrorMessage(cause);
    return false;
}

bool codegen_optimize(const Codegen *codegen, LLVMModuleRef module, bool vectorize, Error *error)
{
    static const char *const pipelines[] = {
        [OPT_NONE] = "default<O0>", [OPT_1] = "default<O1>",    [OPT_2] = "default<O2>",
        [OPT_3] = "default<O3>",    [OPT_SIZE] = "default<Os>",
    };
    const CodegenOptions *options = codegen_options(codegen);
    const OptLevel level = options->passes.disabled[PASS_OPTIMIZE] ? OPT_NONE : options->level;
    vectorize = vectorize && options->machine.lanes > 1 && level > OPT_1;
    PassLimits *limits = pass_limits_impose(module);
    if (!vectorize)
        pass_limits_forbid_vectorizers(limits);
    const bool ok = codegen_run_passes(codegen, module, pipelines[level], error);
    pass_limits_lift(limits);
    if (ok && options->passes.dump_after[PASS_OPTIMIZE])
        LLVMDumpModule(module);
    return ok;
}
