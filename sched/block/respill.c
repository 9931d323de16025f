// LLVM's allocator fills the registers with values that live across a long block, and may leave so
// few for the block's own that its ops can only issue one after another. This spills again, for the
// scheduler's sake. If r2 only passes through, and r1 is the only free register:
//
//     lw r1, [p]                    sw r2, [sp - 4]
//     sw r1, [q]                    lw r1, [p]
//     lw r1, [p + 4]                lw r2, [p + 4]        the two loads can now overlap
//     sw r1, [q + 4]                sw r1, [q]
//                                   sw r2, [q + 4]
//                                   lw r2, [sp - 4]
//
// LLVM's spills are taken back (unspill.c), and the order and the spills are then chosen together
// (sched/pressure). The packer keeps the result if it takes fewer words.
#include "sched/block/respill.h"

#include "sched/block/unspill.h"
#include "sched/code/clusters.h"
#include "sched/code/red_zone.h"
#include "sched/pressure/parallel_order.h"
#include "sched/registers/lowering.h"
#include "sched/values/dependences.h"
#include "sched/values/distribute.h"
#include "sched/values/edit.h"

#include <glib.h>

enum { SHORTEST_RUN_PARTS = 4 }; // of the longest

typedef struct OpRun {
    int first;
    int end;
} OpRun;

// The ops from `first` up to the next that none may pass.
static OpRun run_from(const Function *function, const Block *block, int first)
{
    int end = first;
    while (end < block->ops.count && !op_is_control(&block->ops.items[end]) &&
           !op_writes_any(&block->ops.items[end], &function->reserved))
        end++;
    return (OpRun){first, end};
}

static int longest_run(const Function *function, const Block *block)
{
    int longest = 0;
    for (OpRun run = {0, -1}; run.end < block->ops.count;) {
        run = run_from(function, block, run.end + 1);
        longest = MAX(longest, run.end - run.first);
    }
    return longest;
}

// A pipelined loop keeps values in the red zone from its prologue to its epilogues.
static bool red_zone_is_free(const Function *function, const Block *block)
{
    for (int i = 0; i < block->ops.count; i++) {
        const Op *op = &block->ops.items[i];
        if ((op->loop != NO_LOOP && function->loops.items[op->loop].epilogues > 0) ||
            op_uses_red_zone(op))
            return false;
    }
    return true;
}

static void spread_run(Trace *trace)
{
    Graph graph = dependences_of_run(trace);
    g_free(trace_spread(trace, &graph).of);
    trace_untie(trace, false);
    graph_free(&graph);
}

// Appends the run's new ops. False if the red zone is too small.
static bool respill_run(const Function *function, const SpillSlotLiveness *spill_slots,
                        const Block *block, OpRun run, bool spreads, OpArray *ops)
{
    Trace trace = trace_from_ops(function, block, run.first, run.end);
    trace_unspill(&trace, spill_slots, block, run.end);
    if (spreads)
        spread_run(&trace);
    SpillStepArray steps;
    trace_order_for_parallelism(&trace, &steps);
    Lowered lowered;
    const int loop = block->ops.items[run.first].loop;
    const bool fits = trace_lower(&trace, &steps, loop, &lowered) &&
                      ops_prepare_clusters(function, &lowered.ops, loop, &lowered.ops);
    for (int i = 0; fits && i < lowered.ops.count; i++)
        ARRAY_PUSH(ops, lowered.ops.items[i]);
    lowered_free(&lowered);
    ARRAY_FREE(&steps);
    trace_free(&trace);
    return fits;
}

OpArray block_respill(const Function *function, const SpillSlotLiveness *spill_slots,
                      const Block *block, bool spreads)
{
    OpArray ops = {0};
    if (!red_zone_is_free(function, block))
        return ops;
    // A short run would pay more for putting the registers back at its end than it could gain.
    const int shortest = MAX(2, longest_run(function, block) / SHORTEST_RUN_PARTS);
    bool changed = false;
    for (OpRun run = {0, -1}; run.end < block->ops.count;) {
        run = run_from(function, block, run.end + 1);
        const bool is_new = run.end - run.first >= shortest &&
                            respill_run(function, spill_slots, block, run, spreads, &ops);
        for (int i = is_new ? run.end : run.first; i <= run.end && i < block->ops.count; i++)
            ARRAY_PUSH(&ops, block->ops.items[i]);
        changed |= is_new;
    }
    if (!changed)
        ARRAY_FREE(&ops);
    return ops;
}
