#include "sched/passes/loop_figures.h"

#include "sched/code/liveness.h"

#include <glib.h>

void loop_figures_start(Function *function, SchedulerKind kind)
{
    for (int loop = 0; loop < function->loops.count; loop++) {
        LoopRecord *record = &function->loops.items[loop].record;
        record->scheduler =
            g_strdup(scheduler_names[scheduler_pipelines(kind) ? SCHEDULER_LIST : kind]);
        record->stages = MAX(1, record->stages);
        record->copies = 1;
    }
    for (int i = 0; i < function->layout.count; i++) {
        const Block *block = &function->blocks.items[function->layout.items[i]];
        for (int op = 0; block->loop != NO_LOOP && op < block->ops.count; op++) {
            LoopRecord *record = &function->loops.items[block->loop].record;
            record->is_hardware_loop |= op_is_counted_branch(&block->ops.items[op]);
            record->ops += !op_is_counted_branch(&block->ops.items[op]);
            record->spills += block->ops.items[op].memory.spill;
        }
    }
}

// The II that runs is the length of the steady state once it has registers and is packed. Its
// bound is that of LLVM's output, and says nothing of the source's.
static void record_foreign_schedule(Loop *loop)
{
    LoopRecord *record = &loop->record;
    record->ii = record->steady_words;
    record->raw.ii = loop->foreign_ii;
    record->source_mii = 0;
    g_free(record->remark);
    record->remark = g_strdup_printf("LLVM's pipeliner aimed at II %d", loop->foreign_ii);
}

// A pipelined loop is measured in its steady state, and another in all its blocks.
static void finish_record(const Function *function, Loop *loop, const IntArray *blocks)
{
    LoopRecord *record = &loop->record;
    int start = 0;
    while (start < blocks->count && blocks->items[start] != loop->steady)
        start++;
    IntArray repeated = {0};
    int words = 0;
    for (int i = start; i < blocks->count; i++) {
        const Block *block = &function->blocks.items[blocks->items[i]];
        ARRAY_PUSH(&repeated, blocks->items[i]);
        words += block->words;
        if (i + 1 == blocks->count || block->next != blocks->items[i + 1] ||
            (record->ii > 0 && words >= record->ii * record->copies))
            break;
    }
    liveness_peak(function, record->ii > 0 ? &repeated : blocks, record->max_live);
    machine_sum_kinds(&function->machine, record->max_live);
    if (record->ii == 0)
        record->steady_words = words;
    if (loop->foreign_ii > 0)
        record_foreign_schedule(loop);
    ARRAY_FREE(&repeated);
}

void loop_figures_finish(Function *function)
{
    liveness_compute(function);
    g_autofree IntArray *blocks = g_new0(IntArray, function->loops.count);
    for (int i = 0; i < function->layout.count; i++) {
        const int id = function->layout.items[i];
        if (function->blocks.items[id].loop != NO_LOOP)
            ARRAY_PUSH(&blocks[function->blocks.items[id].loop], id);
    }
    for (int loop = 0; loop < function->loops.count; loop++) {
        finish_record(function, &function->loops.items[loop], &blocks[loop]);
        ARRAY_FREE(&blocks[loop]);
    }
}
