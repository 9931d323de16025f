#include "vectorize/group/loop_vectorizer.h"

#include "target/ir/hints.h"
#include "target/ir/listing.h"
#include "target/shim/diagnostics.h"
#include "target/shim/shim.h"
#include "vectorize/kernel/simplify.h"

#include <stdlib.h>

static void keep_remark(LLVMDiagnosticInfoRef diagnostic, void *compilation)
{
    Location where;
    char *text = shim_refusal_text(diagnostic, &where);
    if (text)
        compilation_remark(compilation, where, "%s", text);
    free(text);
}

static void report_outer_loops(const Compilation *compilation, LLVMValueRef function)
{
    Analyses *analyses = analyses_create(function);
    for (int i = 0; i < shim_loop_count(analyses); i++) {
        const IrLoop *loop = shim_loop_at(analyses, i);
        LLVMValueRef branch =
            shim_loop_latch(loop) ? LLVMGetBasicBlockTerminator(shim_loop_latch(loop)) : NULL;
        int64_t width = branch ? hint_loop_number(branch, LOOP_VECTOR_WIDTH, 0) : 0;
        if (width > 0 && shim_loop_is_innermost(loop))
            compilation_remark(compilation, ir_location(branch),
                               "given to LLVM's loop vectorizer, with a width of %d", (int)width);
        else if (width > 0)
            compilation_remark(compilation, ir_location(branch),
                               "loop not vectorized: it holds another loop, and LLVM's loop "
                               "vectorizer takes only innermost ones");
    }
    analyses_free(analyses);
}

bool run_loop_vectorizer(Compilation *compilation, LLVMValueRef function)
{
    report_outer_loops(compilation, function);
    LLVMContextRef context = compilation->context;
    LLVMDiagnosticHandler handler = LLVMContextGetDiagnosticHandler(context);
    void *handler_context = LLVMContextGetDiagnosticContext(context);
    LLVMContextSetDiagnosticHandler(context, keep_remark, compilation);
    compilation_run_llvm(compilation, function,
                         "loop-vectorize<interleave-forced-only;vectorize-forced-only>");
    LLVMContextSetDiagnosticHandler(context, handler, handler_context);
    compilation_run_llvm(compilation, function,
                         INSTCOMBINE ",simplifycfg,early-cse,loop-mssa(licm)," INSTCOMBINE);
    ir_list_function(compilation->options->runner->settings.listings, function, AFTER_WIDENING,
                     compilation->kernel->name, NULL);
    return true;
}
