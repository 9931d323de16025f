#include "vectorize/wfv/wfv.h"

#include "target/ir/inactive_loads.h"
#include "target/ir/run_passes.h"
#include "target/shim/shim.h"
#include "vectorize/wfv/analysis/lane_queries.h"
#include "vectorize/wfv/emit/control.h"
#include "vectorize/wfv/loops/loops.h"
#include "vectorize/wfv/prepare/obstacles.h"
#include "vectorize/wfv/prepare/prepare.h"

#include <stdio.h>

// One way of widening the function.
typedef struct Attempt {
    LLVMValueRef function;
    RemarkArray remarks;
} Attempt;

static void dump_after(const WfvRequest *request, Pass pass, LLVMValueRef function)
{
    if (!request->passes->dump_after[pass])
        return;
    char *text = LLVMPrintValueToString(function);
    fprintf(stderr, "; after %s\n%s\n", pass_info(pass)->name, text);
    LLVMDisposeMessage(text);
}

typedef struct LoopRewrite {
    Pass pass;
    bool (*run)(const Analysis *analysis);
} LoopRewrite;

static const LoopRewrite loop_rewrites[] = {
    {PASS_WFV_RUN_TOGETHER, loops_run_together},
    {PASS_WFV_INDUCTIONS, loops_split_inductions},
    {PASS_WFV_ROWS, loops_unroll_rows},
};

static Analysis rewrite_and_analyse(const WfvRequest *request, LLVMValueRef function)
{
    Analysis analysis = analysis_run(request, function);
    for (size_t i = 0; i < G_N_ELEMENTS(loop_rewrites); i++) {
        if (analysis_enabled(&analysis, loop_rewrites[i].pass) && loop_rewrites[i].run(&analysis)) {
            analysis_free(&analysis);
            prepare_again(function);
            analysis = analysis_run(request, function);
        }
        dump_after(request, loop_rewrites[i].pass, function);
    }
    return analysis;
}

static Attempt try_widening(const WfvRequest *request, bool pack, const char **reason)
{
    Attempt attempt = {0};
    LLVMValueRef copy = shim_clone_function(request->function, "prepared");
    prepare_for_widening(request, copy, pack);
    for (Pass pass = PASS_WFV_PREPARE; pass < PASS_WFV_RUN_TOGETHER; pass++)
        dump_after(request, pass, copy);
    Analysis analysis = rewrite_and_analyse(request, copy);
    *reason = obstacle_in_analysis(&analysis);
    if (!*reason) {
        attempt.function = widen_function(&analysis, request->remarks ? &attempt.remarks : NULL);
        ir_run_passes(attempt.function, "mem2reg,instsimplify,early-cse,adce,simplifycfg", NULL);
        use_inactive_loads(attempt.function); // now, so that the estimate leaves out what it saves
        if (analysis.graph.loops.count > 0)
            ir_run_passes(attempt.function, "loop-mssa(licm),instsimplify,simplifycfg", NULL);
    }
    analysis_free(&analysis);
    LLVMDeleteFunction(copy);
    lane_queries_remove_declarations(LLVMGetGlobalParent(request->function));
    return attempt;
}

static double cycles_of(const WfvRequest *request, const Attempt *attempt)
{
    return wfv_estimate(attempt->function, request->arguments,
                        (int)LLVMCountParams(request->function), request->machine)
        .cycles;
}

static Attempt keep_cheaper(const WfvRequest *request, Attempt first, Attempt second)
{
    bool second_wins = cycles_of(request, &second) < cycles_of(request, &first);
    Attempt *loser = second_wins ? &first : &second;
    LLVMDeleteFunction(loser->function);
    remarks_free(&loser->remarks);
    return second_wins ? second : first;
}

LLVMValueRef wfv_widen(const WfvRequest *request, const char **reason)
{
    *reason = obstacle_in_request(request);
    if (*reason)
        return NULL;
    Attempt best = try_widening(request, false, reason);
    if (!best.function)
        return NULL;
    if (!request->passes->disabled[PASS_WFV_PACKED_ACCESSES] &&
        has_short_vector_accesses(request->function))
        best = keep_cheaper(request, best, try_widening(request, true, reason));

    for (int i = 0; i < best.remarks.count; i++) {
        const Remark *remark = &best.remarks.items[i];
        remarks_add(request->remarks, remark->kernel, (Location){remark->file, remark->line}, "%s",
                    remark->text);
    }
    remarks_free(&best.remarks);
    for (Pass pass = PASS_WFV_ROWS + 1; pass <= PASS_WFV_WIDEN; pass++)
        dump_after(request, pass, best.function);
    return best.function;
}
