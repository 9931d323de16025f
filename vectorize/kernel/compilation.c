#include "vectorize/kernel/compilation.h"

#include "target/ir/run_passes.h"

#include <glib.h>
#include <llvm-c/Analysis.h>
#include <stdarg.h>
#include <stdio.h>

bool pass_is_enabled(const Compilation *compilation, Pass pass)
{
    return !compilation->failed && !compilation->options->passes.disabled[pass];
}

bool pass_run(Compilation *compilation, Pass pass, Transform *transform, LLVMValueRef function)
{
    if (!pass_is_enabled(compilation, pass))
        return false;
    bool changed = transform(compilation, function);
    if (changed || compilation->options->passes.dump_after[pass])
        pass_finish(compilation, pass, function);
    return changed;
}

void pass_finish(Compilation *compilation, Pass pass, LLVMValueRef function)
{
    if (compilation->failed)
        return;
    const PassInfo *info = pass_info(pass);
    if (compilation->options->passes.dump_after[pass]) {
        char *text = LLVMPrintValueToString(function);
        fprintf(stderr, "; after %s\n%s\n", info->name, text);
        LLVMDisposeMessage(text);
    }
    if (LLVMVerifyFunction(function, LLVMPrintMessageAction))
        compilation_fail(compilation, (Location){0},
                         "a fault in Slotwise: the pass '%s' made invalid code of kernel '%s'%s",
                         info->name, compilation->kernel->name,
                         info->optional ? "; --disable turns it off" : "");
}

void pass_run_llvm(Compilation *compilation, LLVMValueRef function, const char *pipeline)
{
    if (!compilation->failed)
        ir_run_passes(function, pipeline, compilation->options->target);
}

static Location or_kernel_line(const Compilation *compilation, Location where)
{
    const SourceLine *kernel = &compilation->kernel->where;
    return where.file && where.line > 0 ? where : (Location){kernel->file, kernel->line};
}

bool compilation_fail(Compilation *compilation, Location where, const char *format, ...)
{
    if (compilation->failed)
        return false;
    compilation->failed = true;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return error_at(compilation->error, EXIT_FAILED, or_kernel_line(compilation, where), "%s",
                    cause);
}

void compilation_remark(const Compilation *compilation, Location where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    remarks_add(compilation->remarks, compilation->kernel->name, or_kernel_line(compilation, where),
                "%s", text);
}
