#include "isa/sim/jit/host_compiler.h"

#include <glib.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/Target.h>
#include <llvm-c/Transforms/PassBuilder.h>

// The code is optimized already; these only clean up after the emitter.
#define PASSES "function(mem2reg,early-cse,dce)"

struct HostCompiler {
    LLVMOrcLLJITRef jit;
    LLVMTargetMachineRef machine;
};

static bool succeeded(LLVMErrorRef error)
{
    LLVMConsumeError(error);
    return !error;
}

static gpointer start_llvm(gpointer unused)
{
    (void)unused;
    return GINT_TO_POINTER(!LLVMInitializeNativeTarget() && !LLVMInitializeNativeAsmPrinter());
}

static LLVMTargetMachineRef new_host_machine(const char *triple)
{
    LLVMTargetRef target;
    if (LLVMGetTargetFromTriple(triple, &target, NULL))
        return NULL;
    char *processor = LLVMGetHostCPUName();
    char *features = LLVMGetHostCPUFeatures();
    LLVMTargetMachineRef machine =
        LLVMCreateTargetMachine(target, triple, processor, features, LLVMCodeGenLevelLess,
                                LLVMRelocPIC, LLVMCodeModelSmall);
    LLVMDisposeMessage(processor);
    LLVMDisposeMessage(features);
    return machine;
}

HostCompiler *host_compiler_new(void)
{
    static GOnce started = G_ONCE_INIT;
    HostCompiler *compiler = g_new0(HostCompiler, 1);
    if (g_once(&started, start_llvm, NULL) && succeeded(LLVMOrcCreateLLJIT(&compiler->jit, NULL)))
        compiler->machine = new_host_machine(LLVMOrcLLJITGetTripleString(compiler->jit));
    if (compiler->machine)
        return compiler;
    host_compiler_free(compiler);
    return NULL;
}

void host_compiler_free(HostCompiler *compiler)
{
    if (compiler && compiler->jit)
        succeeded(LLVMOrcDisposeLLJIT(compiler->jit));
    if (compiler && compiler->machine)
        LLVMDisposeTargetMachine(compiler->machine);
    g_free(compiler);
}

bool host_compiler_add(HostCompiler *compiler, LLVMModuleRef module)
{
    LLVMSetTarget(module, LLVMOrcLLJITGetTripleString(compiler->jit));
    LLVMSetDataLayout(module, LLVMOrcLLJITGetDataLayoutStr(compiler->jit));
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    const bool optimized = succeeded(LLVMRunPasses(module, PASSES, compiler->machine, options));
    LLVMDisposePassBuilderOptions(options);

    LLVMMemoryBufferRef object;
    char *message = NULL;
    const bool compiled =
        optimized && !LLVMTargetMachineEmitToMemoryBuffer(compiler->machine, module, LLVMObjectFile,
                                                          &message, &object);
    LLVMDisposeMessage(message);
    return compiled && succeeded(LLVMOrcLLJITAddObjectFile(
                           compiler->jit, LLVMOrcLLJITGetMainJITDylib(compiler->jit), object));
}

uintptr_t host_compiler_find(HostCompiler *compiler, const char *name)
{
    LLVMOrcExecutorAddress address;
    return succeeded(LLVMOrcLLJITLookup(compiler->jit, &address, name)) ? (uintptr_t)address : 0;
}
