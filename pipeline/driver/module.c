#include "pipeline/driver/module.h"

#include "pipeline/driver/loop_requests.h"
#include "pipeline/driver/small_structures.h"
#include "target/arithmetic/arithmetic.h"
#include "target/ir/ir.h"
#include "target/ir/listing.h"
#include "target/ir/pragmas.h"
#include "target/ir/run_passes.h"
#include "vectorize/loops/loops.h"

#include <llvm-c/DebugInfo.h>

static bool is_for_speed(const Codegen *codegen)
{
    return codegen_options(codegen)->level == OPT_2 || codegen_options(codegen)->level == OPT_3;
}

// There is one thread, so its variables are ordinary ones.
static void lower_thread_locals(LLVMModuleRef module)
{
    FOR_EACH_FUNCTION (function, module)
        if (g_str_has_prefix(ir_name(function), "llvm.threadlocal.address"))
            FOR_EACH_USE (use, function)
                ir_replace(LLVMGetUser(use), LLVMGetOperand(LLVMGetUser(use), 0));
    FOR_EACH_GLOBAL (global, module)
        LLVMSetThreadLocalMode(global, LLVMNotThreadLocal);
}

bool module_optimize(const Codegen *codegen, LLVMModuleRef module, const ModuleOptions *options,
                     Error *error)
{
    PASS_RUN(codegen_runner(codegen), PASS_SMALL_STRUCTURES, ir_module_subject(module),
             options->is_c && is_for_speed(codegen) && pass_small_structures_in_registers(module));
    lower_thread_locals(module);
    FOR_EACH_FUNCTION (function, module)
        pragmas_protect_intervals(function);
    codegen_adopt(codegen, module);
    codegen_set_loop_optimizer(codegen, loops_optimize, options->vectorizers.loops);
    loop_requests_watch(module, options->warns);
    if (!codegen_optimize(codegen, module, options->vectorizers, error))
        return false;
    loop_requests_finish(module, options->warns);
    FOR_EACH_FUNCTION (function, module)
        if (LLVMGetSubprogram(function) && !LLVMIsDeclaration(function))
            ir_list_function(codegen_runner(codegen)->settings.listings, function, AFTER_WIDENING,
                             ir_name(function), NULL);
    if (options->borrows_lines && !options->has_lines)
        LLVMStripModuleDebugInfo(module);
    return true;
}

bool module_lower(const Codegen *codegen, LLVMModuleRef module, Error *error)
{
    const ArithmeticOptions arithmetic = {&codegen_options(codegen)->machine,
                                          codegen_runner(codegen), ARITHMETIC_LOOPS};
    return !is_for_speed(codegen) || !arithmetic_lower_module(module, &arithmetic) ||
           codegen_run_passes(codegen, module, ARITHMETIC_CLEANUP_PASSES, error);
}
