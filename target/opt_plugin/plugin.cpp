// Offers the passes of pipeline/opt_plugin to `opt -load-pass-plugin`.
#include "target/opt_plugin/opt_passes.h"

#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>

#include <cstdlib>

using namespace llvm;

namespace {

struct SlotwisePass : PassInfoMixin<SlotwisePass> {
    std::string text;

    explicit SlotwisePass(StringRef text) : text(text) {}

    PreservedAnalyses run(Module &module, ModuleAnalysisManager &) const
    {
        ::Error error;
        if (!opt_pass_run(text.c_str(), wrap(&module), &error))
            std::exit(error_report(&error));
        return PreservedAnalyses::none();
    }

    static bool isRequired() { return true; }
};

bool addPass(StringRef text, ModulePassManager &passes, ArrayRef<PassBuilder::PipelineElement>)
{
    if (!opt_pass_exists(text.str().c_str()))
        return false;
    passes.addPass(SlotwisePass(text));
    return true;
}

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "Slotwise", SLOTWISE_VERSION,
            [](PassBuilder &builder) { builder.registerPipelineParsingCallback(addPass); }};
}
