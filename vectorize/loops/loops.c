#include "vectorize/loops/loops.h"

#include "target/ir/hints.h"
#include "target/ir/run_passes.h"
#include "target/match/match.h"
#include "target/shim/diagnostics.h"
#include "vectorize/loops/analysis/source_loop.h"
#include "vectorize/loops/plan.h"
#include "vectorize/loops/versions.h"

#include <glib.h>
#include <stdio.h>

// Parts of the work take time for the whole function, once for each loop.
enum { MAX_BLOCKS = 2000 };

static const char left_scalar[] = "left scalar";

// NULL if the branch has none. The caller frees it.
static char *remark_of(LLVMValueRef branch)
{
    ValueArray fields =
        ir_node_operands(ir_context(branch), hint_loop_property(branch, LOOP_REMARK));
    unsigned length = 0;
    const char *text = fields.count == 2 ? LLVMGetMDString(fields.items[1], &length) : NULL;
    ARRAY_FREE(&fields);
    return g_strndup(text, length);
}

static void print_remarks(const void *code)
{
    LLVMValueRef function = (LLVMValueRef)code;
    FOR_EACH_BLOCK (block, function) {
        LLVMValueRef branch = LLVMGetBasicBlockTerminator(block);
        g_autofree char *remark = remark_of(branch);
        const Location where = ir_location(branch);
        if (!remark)
            continue;
        fputs("; plan: ", stderr);
        if (where.line > 0)
            fprintf(stderr, "%s:%d: ", where.file, where.line);
        fprintf(stderr, "a loop of %s: %s\n", ir_name(function), remark);
    }
}

// A loop that a pragma asks lanes for is left for LLVM to warn about.
static void publish_decisions(const LoopJob *job)
{
    FOR_EACH_BLOCK (block, job->function) {
        LLVMValueRef branch = LLVMGetBasicBlockTerminator(block);
        g_autofree char *remark = remark_of(branch);
        if (!remark)
            continue;
        shim_remark(branch, "plan-loops", !g_str_has_prefix(remark, left_scalar), remark);
        if (job->may_vectorize && !hint_loop_property(branch, LOOP_PLANNED) &&
            !requests_lanes(branch))
            hint_set_loop_number(branch, LOOP_VECTOR_WIDTH, 1);
    }
}

void loops_optimize(const LoopJob *job)
{
    if (LLVMCountBasicBlocks(job->function) > MAX_BLOCKS)
        return;
    PassRunner *runner = job->runner;
    const PassSubject code = ir_subject(job->function);
    PassSubject decisions = code;
    decisions.print = print_remarks;
    ir_run_passes(job->function, "loop-simplify,lcssa", job->target);
    PASS_RUN(runner, PASS_VERSION_LOOPS, code, hoist_controlling_cells(job));
    PASS_RUN(runner, PASS_VERSION_LOOPS, code, separate_packed_nests(job));
    foresee_operations(job->function, &(CostModel){job->machine, pass_heuristics(runner)}, runner);

    const bool plans = pass_begin(runner, PASS_PLAN_LOOPS);
    bool has_open_loops = plans && plan_loops(job);
    has_open_loops |= PASS_RUN(runner, PASS_VERSION_LOOPS, code, separate_scalar_loops(job));
    if (plans && has_open_loops)
        plan_loops(job);
    if (plans)
        publish_decisions(job);
    pass_end(runner, decisions, plans);
}
