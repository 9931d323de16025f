#include "target/prepare/prepare.h"

#include "target/prepare/certain_loads.h"
#include "target/prepare/conditional_access.h"
#include "target/prepare/if_convert.h"
#include "target/prepare/independence.h"
#include "target/prepare/lane_masks.h"
#include "target/prepare/unroll.h"
#include "target/prepare/unroll_factor.h"

#include <llvm-c/Transforms/PassBuilder.h>

static void run_llvm_passes(LLVMValueRef function, const char *passes, LLVMTargetMachineRef target)
{
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMCantFail(LLVMRunPassesOnFunction(function, passes, target, options));
    LLVMDisposePassBuilderOptions(options);
}

static bool has_loops(LLVMValueRef function)
{
    Analyses *analyses = analyses_create(function);
    const bool found = shim_loop_count(analyses) > 0;
    analyses_free(analyses);
    return found;
}

static void unroll_loops(LLVMValueRef function, const CodegenOptions *options,
                         LLVMTargetMachineRef target)
{
    run_llvm_passes(function, "loop-simplify,lcssa", target);
    // All loops are read before any is changed, which would make the analyses stale.
    ARRAY(CountedLoop) loops = {0};
    Analyses *analyses = analyses_create(function);
    for (int i = 0; i < shim_loop_count(analyses); i++) {
        CountedLoop loop;
        if (counted_loop_find(analyses, shim_loop_at(analyses, i), &loop))
            ARRAY_PUSH(&loops, loop);
    }
    analyses_free(analyses);

    bool unrolled = false;
    for (int i = 0; i < loops.count; i++) {
        counted_loop_refresh(&loops.items[i]);
        const int copies = choose_unroll_factor(&loops.items[i], options);
        if (copies > 1)
            unroll_loop(&loops.items[i], copies);
        unrolled |= copies > 1;
        counted_loop_free(&loops.items[i]);
    }
    ARRAY_FREE(&loops);
    run_llvm_passes(function,
                    unrolled ? "adce,instsimplify,simplifycfg,early-cse<memssa>,adce"
                             : "instsimplify,adce",
                    target);
    unroll_protect_inductions(function);
}

static void finish_pass(LLVMValueRef function, const CodegenOptions *options, Pass pass)
{
    if (options->passes.dump_after[pass])
        LLVMDumpValue(function);
}

static void prepare_loops(LLVMValueRef function, const CodegenOptions *options,
                          LLVMTargetMachineRef target)
{
    const bool *disabled = options->passes.disabled;
    lower_masked_accesses(function, &options->machine);
    if (options->level != OPT_NONE && !disabled[PASS_IF_CONVERT] &&
        if_convert(function, &options->machine))
        run_llvm_passes(function, "simplifycfg,early-cse,adce", target);
    finish_pass(function, options, PASS_IF_CONVERT);
    if (!has_loops(function))
        return;
    independence_to_scopes(function);
    if ((options->level == OPT_2 || options->level == OPT_3) && !disabled[PASS_UNROLL_LOOPS])
        unroll_loops(function, options, target);
    finish_pass(function, options, PASS_UNROLL_LOOPS);
}

void prepare_function(LLVMValueRef function, PrepareStage stage, const CodegenOptions *options,
                      LLVMTargetMachineRef target)
{
    if (stage == PREPARE_LOOPS) {
        prepare_loops(function, options, target);
        return;
    }
    if (options->machine.lanes > 1) {
        widen_lane_masks(function);
        sink_lane_indices(function);
    }
    if (options->level != OPT_NONE && machine_needs_scheduling(&options->machine))
        mark_certain_loads(function);
}
