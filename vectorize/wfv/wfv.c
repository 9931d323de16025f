#include "vectorize/wfv/wfv.h"

#include "support/ir_listings.h"
#include "target/cost/defined_cost.h"
#include "target/ir/inactive_loads.h"
#include "target/ir/run_passes.h"
#include "target/packed/pack.h"
#include "target/shim/shim.h"
#include "vectorize/wfv/analysis/lane_queries.h"
#include "vectorize/wfv/analysis/listing.h"
#include "vectorize/wfv/emit/control.h"
#include "vectorize/wfv/loops/loops.h"
#include "vectorize/wfv/prepare/obstacles.h"
#include "vectorize/wfv/prepare/prepare.h"

#include <glib.h>

// One way of widening the function.
typedef struct Attempt {
    LLVMValueRef function;
    RemarkArray remarks;
    IrListings listings;
} Attempt;

// Returns whether it changed the function.
typedef bool LoopRewrite(const Analysis *analysis);

// Keeps the analysis true of the function.
static void rewrite_loops(Analysis *analysis, LLVMValueRef function, Pass pass,
                          LoopRewrite *rewrite)
{
    const WfvRequest *request = analysis->request;
    const bool changed = pass_begin(request->runner, pass) && rewrite(analysis);
    if (changed) {
        analysis_free(analysis);
        prepare_again(function);
        *analysis = analysis_run(request, function);
    }
    pass_end(request->runner, ir_subject(function), changed);
}

static void remark_on_packing(const WfvRequest *request, LLVMValueRef widened, RemarkArray *remarks)
{
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, widened) {
        const DefinedOperation *operation = called_operation(request->machine, instruction);
        if (operation && operation->is_packed && ir_location(instruction).line > 0)
            remarks_add(remarks, request->kernel, ir_location(instruction),
                        "arithmetic packed: several elements share a lane");
    }
}

static LLVMValueRef widen_and_clean_up(Analysis *analysis, RemarkArray *remarks)
{
    LLVMValueRef widened = widen_function(analysis, remarks);
    ir_run_passes(widened, "mem2reg,instsimplify,early-cse,adce,simplifycfg", NULL);
    // Now, so that the estimate leaves out what it saves.
    PASS_RUN(analysis->request->runner, PASS_INACTIVE_LOADS, ir_subject(widened),
             use_inactive_loads(widened));
    if (analysis->graph.loops.count > 0)
        ir_run_passes(widened, "loop-mssa(licm),instsimplify,simplifycfg", NULL);
    const WfvRequest *request = analysis->request;
    if (pack_lanes(widened, request->machine, request->runner, request->is_whole)) {
        ir_run_passes(widened, PACKING_CLEAN_UP, NULL);
        if (remarks)
            remark_on_packing(request, widened, remarks);
    }
    return widened;
}

static Attempt try_widening(const WfvRequest *request, bool pack, const char **reason)
{
    PassRunner *runner = request->runner;
    LLVMValueRef copy = shim_clone_function(request->function, "prepared");
    pass_begin(runner, PASS_WFV_PREPARE);
    prepare_for_widening(request, copy, pack);
    pass_end(runner, ir_subject(copy), true);

    Analysis analysis = analysis_run(request, copy);
    // Two of these split a loop, so lanes that should meet could be in different parts.
    if (!request->in_lockstep)
        rewrite_loops(&analysis, copy, PASS_WFV_RUN_TOGETHER, loops_run_together);
    rewrite_loops(&analysis, copy, PASS_WFV_INDUCTIONS, loops_split_inductions);
    if (!request->in_lockstep)
        rewrite_loops(&analysis, copy, PASS_WFV_ROWS, loops_unroll_rows);
    *reason = runner->failed ? "a pass made invalid code" : obstacle_in_analysis(&analysis);
    Attempt attempt = {0};
    if (!*reason) {
        pass_begin(runner, PASS_WFV);
        attempt.function =
            widen_and_clean_up(&analysis, request->remarks ? &attempt.remarks : NULL);
        pass_end(runner, ir_subject(attempt.function), true);
        if (request->listings)
            list_widening(&analysis, attempt.function, &attempt.listings);
    }
    analysis_free(&analysis);
    LLVMDeleteFunction(copy);
    lane_queries_remove_declarations(LLVMGetGlobalParent(request->function));
    return attempt;
}

static double cycles_of(const WfvRequest *request, const Attempt *attempt)
{
    const CostModel model = wfv_costs(request);
    return wfv_estimate(attempt->function, request->arguments,
                        (int)LLVMCountParams(request->function), &model)
        .cycles;
}

static Attempt keep_cheaper(const WfvRequest *request, Attempt first, Attempt second)
{
    if (!second.function)
        return first;
    bool second_wins = cycles_of(request, &second) < cycles_of(request, &first);
    Attempt *loser = second_wins ? &first : &second;
    LLVMDeleteFunction(loser->function);
    remarks_free(&loser->remarks);
    ir_listings_free(&loser->listings);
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
    if (pass_is_on(request->runner, PASS_WFV_PACKED_ACCESSES) &&
        has_short_vector_accesses(request->function))
        best = keep_cheaper(request, best, try_widening(request, true, reason));

    for (int i = 0; i < best.remarks.count; i++) {
        const Remark *remark = &best.remarks.items[i];
        remarks_add(request->remarks, remark->kernel, (Location){remark->file, remark->line}, "%s",
                    remark->text);
    }
    remarks_free(&best.remarks);
    ir_listings_move(request->listings, &best.listings);
    return best.function;
}
