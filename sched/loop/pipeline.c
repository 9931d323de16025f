// Software pipelining (Rau and Glaeser, MICRO 1981; Lam, PLDI 1988). One iteration of a loop is
// mostly a chain of latencies, so the next is started before it ends, every II words:
//
//     loop: lw  a, [p]                     lw a0                           prologue
//           mul b, a, k                    lw a1 | mul b0
//           sw  b, [q]               loop: lw a2 | mul b1 | sw b0          steady state
//                                                  mul b2 | sw b1          epilogue
//                                                           sw b2
//
// The steps are: the loop's likeliest path (path.c) as values (body.c), its dependence graph
// (body_graph.c), a modulo schedule that fits the registers (choice.c, steady_state.c), and the
// code for it (ramp.c, expand.c).
#include "sched/loop/pipeline.h"

#include "sched/block/pack.h"
#include "sched/code/speculation.h"
#include "sched/graph/bounds.h"
#include "sched/loop/body_clusters.h"
#include "sched/loop/choice.h"
#include "sched/loop/compact.h"
#include "sched/loop/counted_exit.h"
#include "sched/loop/expand.h"
#include "sched/loop/promotion.h"
#include "sched/loop/steered.h"
#include "sched/schedulers/list.h"

#include <glib.h>

// Bounds on compile time. The ramp of a longer body is too small a part of it to be worth seconds.
enum { MOST_OPS = 3000, MOST_OPS_UNASKED = 2000 };

static bool is_programs_access(const Op *op)
{
    return op_is_access(op) && op->origin != NO_ORIGIN && !op->memory.spill;
}

// Of the cycle's edges through memory, one that leads to a later iteration is what closes it.
static void record_recurring_accesses(LoopRecord *record, const Trace *trace,
                                      const EdgeArray *cycle)
{
    record->recurs_through_memory = false;
    for (int i = 0; i < cycle->count; i++) {
        const Edge *edge = &cycle->items[i];
        const Op *ends[] = {trace_op(trace, edge->from), trace_op(trace, edge->to)};
        if (edge->value || !is_programs_access(ends[0]) || !is_programs_access(ends[1]) ||
            (record->recurs_through_memory && edge->distance == 0))
            continue;
        record->recurs_through_memory = true;
        for (size_t end = 0; end < G_N_ELEMENTS(ends); end++)
            record->recurring[end] = (RecurringAccess){.origin = ends[end]->origin,
                                                       .is_store = ends[end]->kind == OP_STORE};
    }
}

static void record_graph(LoopRecord *record, const Body *body, const Graph *graph)
{
    Bounds bounds = bounds_find(graph);
    record_recurring_accesses(record, &body->trace, &bounds.critical_cycle);
    graph_free(&record->graph);
    g_free(record->limit);
    record->graph = graph_copy(graph);
    record->limit = bounds_describe(graph, &bounds);
    record->ops = graph->ops.count;
    record->res_mii = bounds.res_mii;
    record->rec_mii = bounds.rec_mii;
    bounds_free(&bounds);
}

static void record_steady_state(LoopRecord *record, const SteadyChoice *best,
                                const Scheduler *scheduler)
{
    const SteadyState *steady = &best->steady;
    record_graph(record, &steady->body, &best->graph);
    record->schedule = schedule_copy(&best->graph, &steady->schedule);
    record->ii = record->steady_words = steady->schedule.ii;
    record->stages = ceil_div(schedule_length(&best->graph, &steady->schedule), record->ii);
    record->steady_time = steady->start;
    record->copies = steady->copies;
    record->is_kernel_only = steady->form == FORM_KERNEL_ONLY;
    for (RegisterFile file = 0; (int)file < ROTATING_FILES; file++)
        record->rotating[file] =
            steady->rotation.rings[file].count > 1 ? steady->rotation.rings[file].count : 0;
    record->optimal = best->optimal;
    g_free(record->scheduler);
    record->scheduler = g_strdup(best->author == SCHEDULER_PLUGIN ? scheduler->name
                                                                  : scheduler_names[best->author]);
    record->spills = 0;
    for (int op = 0; op < steady->body.trace.ops.count; op++)
        record->spills += trace_op(&steady->body.trace, op)->memory.spill;
    if (best->smallest_ii > 0 && record->ii > best->smallest_ii)
        record->remark = g_strdup_printf("II %d needs %s", best->smallest_ii,
                                         best->short_of_registers ? "more registers"
                                                                  : "longer ramps than it saves");
    else if (record->ii > MAX(record->res_mii, record->rec_mii))
        record->remark = g_strdup(record->optimal != OPTIMAL_UNPROVED
                                      ? "the solver proved that no smaller II exists"
                                      : "no schedule was found at a smaller II");
}

// The cycles that the path takes if it is packed as one superblock, with no iterations overlapped.
static double unpipelined_cycles(const Body *body, const Graph *graph,
                                 const SpillSlotLiveness *spill_slots)
{
    Schedule closed = list_schedule(graph, &(ListRequest){0});
    list_close_loop(graph, &closed);
    const double words =
        MAX(pack_estimate(body->trace.function, spill_slots, &body->path->joined), closed.ii);
    schedule_free(&closed);
    return words;
}

// Where the next iteration's loads wait for this one's exits, sched/motion can do what pipelining
// cannot: give the loads a condition.
static double words_saved_by_hoisting(const Body *body, const Graph *graph)
{
    const Function *function = body->trace.function;
    Bounds bounds = bounds_find(graph);
    bool waits = false;
    for (int i = 0; bounds.rec_mii > bounds.res_mii && i < bounds.critical_cycle.count; i++) {
        const Edge *edge = &bounds.critical_cycle.items[i];
        waits |= trace_op(&body->trace, edge->from)->kind == OP_BRANCH &&
                 load_can_be_conditional(trace_op(&body->trace, edge->to));
    }
    bounds_free(&bounds);
    return waits && pass_is_on(function->runner, PASS_HOIST)
               ? function_real(function, HEURISTIC_HOISTING_GAIN)
               : 0;
}

static double sequential_cycles(const Function *function, const Body *body)
{
    const Block *block = &body->path->joined;
    double cycles = block->ops.count - counted_exit_is_free(body) + closing_penalty(body);
    for (int op = 0; op < block->ops.count; op++)
        cycles += spill_stalls(&function->machine, &block->ops.items[op]);
    return cycles;
}

// Returns NULL, or why the loop is left as it was.
static const char *install(Function *function, const SteadyChoice *choice)
{
    if (choice->exists)
        return expand_loop(function, &choice->steady)
                   ? NULL
                   : "its prologue and epilogues would be too large";
    if (choice->short_of_registers)
        return "no schedule that would pay was found within the registers";
    return choice->smallest_ii == 0 && choice->cycles == G_MAXDOUBLE
               ? "no schedule was found"
               : "overlapping its iterations would not pay";
}

// The blocks off the path are not counted, so the figure is good only if they seldom run.
static void note_cycles(Function *function, const LoopPath *path, double cycles)
{
    if (loop_path_rejoins(function, path) <= function_real(function, HEURISTIC_DETOUR_CHANCE))
        function->loops.items[path->loop].cycles = cycles;
}

static bool pipeline_body(Function *function, const Body *plain, const Body *body,
                          const PipelineRequest *request, Error *error)
{
    LoopRecord *record = &function->loops.items[plain->path->loop].record;
    const double cycles_to_beat =
        request->scheduler->kind != SCHEDULER_AUTO
            ? G_MAXDOUBLE
            : unpipelined_cycles(plain, &record->graph, request->spill_slots) +
                  closing_penalty(plain) + 0.25 - words_saved_by_hoisting(plain, &record->graph);
    SteadyChoice choice;
    const char *steered = NULL;
    const bool sound =
        steady_choose(body, request->scheduler, cycles_to_beat, &choice, error) &&
        steady_steer(function, body, request->scheduler, cycles_to_beat, &choice, &steered, error);
    if (sound) {
        steady_compact(&choice, request->share);
        record->remark = g_strdup(install(function, &choice));
    }
    if (request->scheduler->kind == SCHEDULER_AUTO)
        note_cycles(function, plain->path, record->remark ? cycles_to_beat : choice.cycles);
    record->raw = choice.raw;
    record->short_of_registers = choice.short_of_registers;
    if (record->remark)
        record->raw.repairs = 0;
    else if (sound)
        record_steady_state(record, &choice, request->scheduler);
    if (steered && (record->ii > 0 || !choice.exists)) {
        g_free(record->remark);
        record->remark = g_strdup(steered);
    }
    steady_choice_free(&choice);
    return sound;
}

// The body without LLVM's spills is the problem that every scheduler is given.
static bool pipeline_source(Function *function, const Body *plain, const PipelineRequest *request,
                            Error *error)
{
    LoopRecord *record = &function->loops.items[plain->path->loop].record;
    PromotionArray promotions = {0};
    if (pass_is_on(function->runner, PASS_PROMOTE_SPILLS))
        promotions = promotions_find(plain, request->spill_slots);
    Body body = body_create(function, plain->path, &promotions);
    record->source_mii =
        promotions.count > 0 ? steady_bound(&body) : MAX(record->res_mii, record->rec_mii);
    if (!machine_needs_scheduling(&function->machine))
        note_cycles(function, plain->path, sequential_cycles(function, plain));
    const char *obstacle = request->refusal;
    if (!obstacle && request->scheduler->kind == SCHEDULER_AUTO &&
        plain->trace.ops.count > MOST_OPS_UNASKED)
        obstacle = "it has more than 2000 ops, so only a scheduler that is named tries";
    if (!obstacle &&
        loop_path_rejoins(function, plain->path) > function_real(function, HEURISTIC_REJOIN_CHANCE))
        obstacle = "no one path through it is likely enough";
    if (!obstacle && !body_spread(&body))
        obstacle = "a cluster has too few registers for the values that it starts with";
    if (!obstacle && function->machine.post_increment &&
        pass_is_on(function->runner, PASS_POST_INCREMENT))
        body_step_in_accesses(&body);
    record->remark = g_strdup(obstacle);
    const bool sound = obstacle || pipeline_body(function, plain, &body, request, error);
    body_free(&body);
    ARRAY_FREE(&promotions);
    return sound;
}

static bool pipeline_path(Function *function, const LoopPath *path, const PipelineRequest *request,
                          Error *error)
{
    static const PromotionArray no_promotions;
    LoopRecord *record = &function->loops.items[path->loop].record;
    Body plain = body_create(function, path, &no_promotions);
    bool sound = true;
    if (plain.trace.ops.count > MOST_OPS) {
        record->remark = g_strdup("it has more than 3000 ops");
    } else {
        Graph graph = body_graph(&plain);
        record_graph(record, &plain, &graph);
        graph_free(&graph);
        sound = pipeline_source(function, &plain, request, error);
    }
    body_free(&plain);
    return sound;
}

bool pipeline_loop(Function *function, int loop, const PipelineRequest *request, Error *error)
{
    LoopPath path;
    const char *obstacle = loop_path_find(function, loop, &path);
    function->loops.items[loop].record.remark = g_strdup(obstacle);
    const bool sound = obstacle || pipeline_path(function, &path, request, error);
    refuse_unmet_interval(function, loop);
    loop_path_free(&path);
    return sound;
}
