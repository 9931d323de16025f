#include "sched/loop/pipeline.h"

#include "sched/block/pack.h"
#include "sched/graph/bounds.h"
#include "sched/loop/choice.h"
#include "sched/loop/expand.h"
#include "sched/loop/promotion.h"
#include "sched/schedulers/list.h"

#include <glib.h>

enum { MOST_OPS = 3000 };
static const double most_rejoin_probability = 0.3;

static void record_graph(LoopRecord *record, const Graph *graph)
{
    Bounds bounds = bounds_find(graph);
    graph_free(&record->graph);
    g_free(record->limit);
    record->graph = graph_copy(graph);
    record->limit = bounds_describe(graph, &bounds);
    record->ops = graph->ops.count;
    record->res_mii = bounds.res_mii;
    record->rec_mii = bounds.rec_mii;
    bounds_free(&bounds);
}

static void record_kernel(LoopRecord *record, const KernelChoice *best, const Scheduler *scheduler)
{
    const Kernel *kernel = &best->kernel;
    record_graph(record, &best->graph);
    record->schedule = schedule_copy(&best->graph, &kernel->schedule);
    record->ii = record->kernel_words = kernel->schedule.ii;
    record->stages = ceil_div(schedule_length(&best->graph, &kernel->schedule), record->ii);
    record->copies = kernel->copies;
    record->optimal = best->optimal;
    g_free(record->scheduler);
    record->scheduler = g_strdup(best->author == SCHEDULER_PLUGIN ? scheduler->name
                                                                  : scheduler_names[best->author]);
    record->spills = 0;
    for (int op = 0; op < kernel->body.ops.count; op++)
        record->spills += kernel->body.ops.items[op].access.spill;
    if (best->smallest_ii > 0 && record->ii > best->smallest_ii)
        record->remark = g_strdup_printf("II %d needs %s", best->smallest_ii,
                                         best->short_of_registers ? "more registers"
                                                                  : "longer ramps than it saves");
    else if (record->ii > MAX(record->res_mii, record->rec_mii))
        record->remark = g_strdup(record->optimal ? "the solver proved that no smaller II exists"
                                                  : "no schedule was found at a smaller II");
}

// The words that the path takes if it is packed as one superblock, with no iterations overlapped.
static int unpipelined_words(const Body *body, const Graph *graph)
{
    const IntArray *path = &body->blocks;
    Block joined = {.next = path->items[0]};
    for (int i = 0; i < path->count; i++) {
        const Block *block = &body->function->blocks.items[path->items[i]];
        for (int index = 0; index < block->ops.count; index++) {
            Op op = block->ops.items[index];
            if (op.kind == OP_BRANCH && op.target == path->items[(i + 1) % path->count])
                op_invert_branch(&op, block->next);
            ARRAY_PUSH(&joined.ops, op);
        }
    }
    Schedule closed = list_schedule(graph, &(ListRequest){0});
    list_close_loop(graph, &closed);
    const int words = MAX(pack_estimate(body->function, &joined), closed.ii);
    schedule_free(&closed);
    ARRAY_FREE(&joined.ops);
    return words;
}

static void simplify(Body *body)
{
    body_fold_inductions(body);
    body_remove_dead_ops(body);
}

// Returns NULL, or why the loop is left as it was.
static const char *install(Function *function, const KernelChoice *choice)
{
    if (choice->exists)
        return expand_loop(function, &choice->kernel)
                   ? NULL
                   : "its prologue and epilogues would be too large";
    if (choice->short_of_registers)
        return "no schedule that would pay was found within the registers";
    return choice->smallest_ii == 0 && choice->cycles == G_MAXDOUBLE
               ? "no schedule was found"
               : "overlapping its iterations would not pay";
}

static bool pipeline_body(Function *function, const Body *plain, const PipelineRequest *request,
                          Error *error)
{
    LoopRecord *record = &function->loops.items[plain->loop].record;
    const double cycles_to_beat =
        request->scheduler->kind != SCHEDULER_AUTO
            ? G_MAXDOUBLE
            : unpipelined_words(plain, &record->graph) + function->machine.branch_penalty + 0.25;
    PromotionArray promotions = promotions_find(plain, request->slots);
    Body body;
    body_create(function, plain->loop, &promotions, &body);
    simplify(&body);
    KernelChoice choice;
    const bool sound = kernel_choose(&body, request->scheduler, cycles_to_beat, &choice, error);
    if (sound)
        record->remark = g_strdup(install(function, &choice));
    if (sound && !record->remark)
        record_kernel(record, &choice, request->scheduler);
    kernel_choice_free(&choice);
    body_free(&body);
    ARRAY_FREE(&promotions);
    return sound;
}

bool pipeline_loop(Function *function, int loop, const PipelineRequest *request, Error *error)
{
    static const PromotionArray no_promotions;
    LoopRecord *record = &function->loops.items[loop].record;
    Body body;
    const char *obstacle = body_create(function, loop, &no_promotions, &body);
    if (!obstacle && body.ops.count > MOST_OPS)
        obstacle = "it has more than 3000 ops";
    if (!obstacle) {
        simplify(&body);
        Graph graph = body_graph(&body);
        record_graph(record, &graph);
        graph_free(&graph);
        obstacle = request->refusal;
    }
    if (!obstacle && body_rejoin_probability(&body) > most_rejoin_probability)
        obstacle = "no one path through it is likely enough";
    record->remark = g_strdup(obstacle);
    const bool sound = obstacle || pipeline_body(function, &body, request, error);
    body_free(&body);
    return sound;
}
