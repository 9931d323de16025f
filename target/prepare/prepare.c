#include "target/prepare/prepare.h"

#include "target/ir/hints.h"
#include "target/ir/inactive_loads.h"
#include "target/ir/run_passes.h"
#include "target/prepare/certain_loads.h"
#include "target/prepare/conditional_access.h"
#include "target/prepare/disambiguate.h"
#include "target/prepare/flags.h"
#include "target/prepare/if_convert.h"
#include "target/prepare/independence.h"
#include "target/prepare/lane_masks.h"
#include "target/prepare/narrow_lanes.h"
#include "target/prepare/split_selects.h"
#include "target/prepare/strength.h"
#include "target/prepare/unroll.h"
#include "target/prepare/unroll_factor.h"

static bool has_loops(LLVMValueRef function)
{
    Analyses *analyses = analyses_create(function);
    const bool found = shim_loop_count(analyses) > 0;
    analyses_free(analyses);
    return found;
}

// A rewrite says whether it has changed the loop.
typedef bool LoopRewrite(const CountedLoop *loop, const CodegenOptions *options);

static bool unroll(const CountedLoop *loop, const CodegenOptions *options)
{
    const int copies = choose_unroll_factor(loop, options);
    if (copies > 1)
        unroll_loop(loop, copies);
    return copies > 1;
}

static bool reduce(const CountedLoop *loop, const CodegenOptions *options)
{
    const bool registers_suffice = loop->streams.count <= options->machine.registers / 2;
    if (registers_suffice)
        reduce_strength(loop);
    return registers_suffice;
}

static bool is_reduced(const IrLoop *loop)
{
    return shim_loop_latch(loop) &&
           hint_loop_property(LLVMGetBasicBlockTerminator(shim_loop_latch(loop)), LOOP_REDUCED);
}

static bool rewrite_loops(LLVMValueRef function, const CodegenOptions *options,
                          LoopRewrite *rewrite)
{
    // All loops are read before any is changed, which would make the analyses stale.
    ARRAY(CountedLoop) loops = {0};
    Analyses *analyses = analyses_create(function);
    for (int i = 0; i < shim_loop_count(analyses); i++) {
        const IrLoop *found = shim_loop_at(analyses, i);
        CountedLoop loop;
        if (!is_reduced(found) && counted_loop_find(analyses, found, options->machine.lanes, &loop))
            ARRAY_PUSH(&loops, loop);
    }
    analyses_free(analyses);

    bool changed = false;
    for (int i = 0; i < loops.count; i++) {
        counted_loop_refresh(&loops.items[i]);
        changed |= rewrite(&loops.items[i], options);
        counted_loop_free(&loops.items[i]);
    }
    ARRAY_FREE(&loops);
    return changed;
}

static void finish_pass(LLVMValueRef function, const CodegenOptions *options, Pass pass)
{
    if (options->passes.dump_after[pass])
        LLVMDumpValue(function);
}

static void disambiguate(LLVMValueRef function, const CodegenOptions *options,
                         LLVMTargetMachineRef target)
{
    if ((options->level != OPT_2 && options->level != OPT_3) ||
        options->passes.disabled[PASS_DISAMBIGUATE] ||
        !machine_needs_scheduling(&options->machine) || !has_loops(function))
        return;
    ir_run_passes(function, "loop-simplify,lcssa", target);
    if (disambiguate_loops(function))
        ir_run_passes(function, "loop-mssa(licm),instsimplify,simplifycfg", target);
    finish_pass(function, options, PASS_DISAMBIGUATE);
}

static void prepare_loops(LLVMValueRef function, const CodegenOptions *options,
                          LLVMTargetMachineRef target)
{
    const bool *disabled = options->passes.disabled;
    disambiguate(function, options, target);
    lower_masked_accesses(function, &options->machine);
    if (options->level != OPT_NONE && !disabled[PASS_IF_CONVERT] &&
        if_convert(function, &options->machine))
        ir_run_passes(function, "simplifycfg,early-cse,adce", target);
    if (options->level != OPT_NONE)
        use_inactive_loads(function);
    finish_pass(function, options, PASS_IF_CONVERT);
    if (!has_loops(function))
        return;
    independence_to_scopes(function);
    if (options->level != OPT_2 && options->level != OPT_3)
        return;
    ir_run_passes(function, "loop-simplify,lcssa", target);
    if (!disabled[PASS_UNROLL_LOOPS] && rewrite_loops(function, options, unroll))
        ir_run_passes(function, "adce,instsimplify,simplifycfg,loop-simplify,lcssa", target);
    finish_pass(function, options, PASS_UNROLL_LOOPS);
    if (!disabled[PASS_REDUCE_STRENGTH])
        rewrite_loops(function, options, reduce);
    ir_run_passes(function, "adce,instsimplify,early-cse<memssa>,adce", target);
    protect_inductions(function);
    finish_pass(function, options, PASS_REDUCE_STRENGTH);
}

void prepare_function(LLVMValueRef function, PrepareStage stage, const CodegenOptions *options,
                      LLVMTargetMachineRef target)
{
    if (stage == PREPARE_LOOPS) {
        prepare_loops(function, options, target);
        if ((options->level == OPT_2 || options->level == OPT_3) &&
            !options->passes.disabled[PASS_IF_CONVERT])
            split_selects(function, &options->machine);
        return;
    }
    if (options->level != OPT_NONE)
        widen_flags(function);
    if (options->machine.lanes > 1) {
        if (options->level != OPT_NONE && extend_narrow_lanes(function))
            ir_run_passes(function, "dce", target);
        widen_lane_masks(function);
        sink_lane_indices(function);
    }
    if (options->level != OPT_NONE && machine_needs_scheduling(&options->machine))
        mark_certain_loads(function);
}
