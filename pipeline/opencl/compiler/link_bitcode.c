#include "pipeline/opencl/compiler/link_bitcode.h"

#include "pipeline/kernel/kernel_source.h"
#include "target/ir/serialize.h"

#include <llvm-c/Linker.h>

static void keep_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *error)
{
    char *text = LLVMGetDiagInfoDescription(diagnostic);
    error_set(error, EXIT_FAILED, "%s", text);
    LLVMDisposeMessage(text);
}

static LLVMModuleRef link_modules(LLVMContextRef context, const GPtrArray *inputs, Error *error)
{
    LLVMModuleRef whole = NULL;
    for (guint i = 0; i < inputs->len; i++) {
        const KernelSource source = {.path = "<binary>", .bitcode = inputs->pdata[i]};
        LLVMModuleRef part = kernel_source_read(context, &source, NULL, error);
        LLVMContextSetDiagnosticHandler(context, keep_diagnostic, error);
        if (!part || (whole && LLVMLinkModules2(whole, part)))
            return NULL;
        whole = whole ? whole : part;
    }
    return whole;
}

GBytes *link_bitcode(const GPtrArray *inputs, Error *error)
{
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = link_modules(context, inputs, error);
    GBytes *bitcode = module ? ir_module_bitcode(module) : NULL;
    LLVMContextDispose(context);
    return bitcode;
}
