#include "sched/passes/schedule_function.h"

#include "sched/block/chains.h"
#include "sched/block/cluster_spills.h"
#include "sched/block/cold_edges.h"
#include "sched/block/layout.h"
#include "sched/block/pack.h"
#include "sched/code/clusters.h"
#include "sched/code/liveness.h"
#include "sched/code/print.h"
#include "sched/code/stepping.h"
#include "sched/loop/compact.h"
#include "sched/loop/pipeline.h"
#include "sched/motion/hoist.h"
#include "sched/motion/hyperblocks.h"
#include "sched/motion/selects.h"
#include "sched/motion/tails.h"
#include "sched/passes/loop_figures.h"

static Packing packing_for(const Machine *machine, SchedulerKind kind)
{
    if (!machine_needs_scheduling(machine))
        return PACK_ONE_BY_ONE;
    if (kind == SCHEDULER_NONE)
        return PACK_IN_ORDER;
    return kind == SCHEDULER_EXACT ? PACK_EXACTLY : PACK_BY_LIST;
}

static const char *reason_not_to_pipeline(const Function *function, const ScheduleOptions *options)
{
    if (!machine_needs_scheduling(&function->machine))
        return "the machine has one slot and no latencies";
    if (options->scheduler->kind == SCHEDULER_LLVM)
        return "LLVM's pipeliner left it alone";
    if (!scheduler_pipelines(options->scheduler->kind))
        return "this scheduler does not pipeline";
    return pass_is_on(function->runner, PASS_PIPELINE) ? options->no_pipelining
                                                       : "pipelining is disabled";
}

// Pipelining a loop makes nothing live that was not, so one liveness serves all loops.
static bool pipeline_loops(Function *function, const ScheduleOptions *options, Error *error)
{
    loop_figures_start(function, options->scheduler->kind);
    liveness_compute(function);
    SpillSlotLiveness spill_slots = spill_slot_liveness_compute(function);
    const PipelineRequest request = {
        options->scheduler, reason_not_to_pipeline(function, options), &spill_slots,
        function->machine.rotating_registers ? cycles_for_each_loop(function) : 0};
    bool sound = true;
    for (int loop = 0; sound && loop < function->loops.count; loop++)
        sound = pipeline_loop(function, loop, &request, error);
    spill_slot_liveness_free(&spill_slots);
    layout_place_pipelines(function);
    layout_prune(function);
    return sound;
}

// Even with the pass off, each loop's record gets its graph and its bounds.
static bool run_pipeliner(Function *function, const ScheduleOptions *options, Error *error)
{
    const int blocks = function->blocks.count;
    pass_begin(function->runner, PASS_PIPELINE);
    const bool sound = function->loops.count == 0 || pipeline_loops(function, options, error);
    pass_end(function->runner, function_subject(function), function->blocks.count > blocks);
    return sound;
}

static bool replace_selects(Function *function)
{
    bool changed = false;
    liveness_compute(function);
    for (int i = 0; i < function->layout.count; i++)
        changed |= guard_selects(function, &function->blocks.items[function->layout.items[i]]);
    return changed;
}

static bool run_packer(Function *function, Packing packing, const Scheduler *scheduler,
                       Error *error)
{
    liveness_compute(function);
    if (!pack_blocks(function, packing, scheduler, error))
        return false;
    layout_split(function);
    return true;
}

static bool pad(Function *function, Packing packing)
{
    const int blocks = function->blocks.count;
    if (packing != PACK_ONE_BY_ONE)
        layout_pad_latencies(function);
    layout_relax_branches(function);
    return function->blocks.count > blocks;
}

static void open_clusters(Function *function, const Assigner *assigner)
{
    if (machine_working_clusters(&function->machine) == cluster_bit(0) || !assigner ||
        assigner->kind == ASSIGNER_NONE || !pass_is_on(function->runner, PASS_ASSIGN_CLUSTERS))
        return;
    function->assigner = assigner;
    function_add_clusters(function);
}

bool schedule_function(Function *function, const ScheduleOptions *options, Error *error)
{
    // Only one branch of a word may be taken, so all of them share one slot.
    SlotSet *branch_slots = &function->machine.units[UNIT_BRANCH].slots;
    *branch_slots &= -*branch_slots;
    PassRunner *runner = function->runner;
    const PassSubject subject = function_subject(function);
    const Packing packing = packing_for(&function->machine, options->scheduler->kind);
    // Elsewhere, LLVM's layout is the better one, since it counts the taken branches.
    const bool only_jumps_cost =
        options->optimizes && packing == PACK_ONE_BY_ONE && function->machine.branch_penalty == 0;

    for (int loop = 0; loop < function->loops.count; loop++)
        function->loops.items[loop].steady = function->loops.items[loop].header;
    layout_prune(function);
    const bool has_guards = options->optimizes && function->machine.predication;
    PASS_RUN(runner, PASS_PREDICATE, subject, has_guards && replace_selects(function));
    open_clusters(function, options->assigner);
    PASS_RUN(runner, PASS_SPILL_TO_CLUSTERS, subject,
             function->assigner && options->optimizes && packing >= PACK_BY_LIST &&
                 spill_to_clusters(function));
    if (!run_pipeliner(function, options, error))
        return false;
    const bool moves_code = options->optimizes && !options->for_size && packing >= PACK_BY_LIST;
    PASS_RUN(runner, PASS_DUPLICATE_TAILS, subject, moves_code && duplicate_tails(function));
    PASS_RUN(runner, PASS_HOIST, subject, moves_code && hoist_ops(function));
    // By now an arm holds only what could not move without a guard, so a trial compares fairly.
    PASS_RUN(runner, PASS_HYPERBLOCKS, subject, has_guards && form_hyperblocks(function));
    PASS_RUN(runner, PASS_SINK_COLD, subject, only_jumps_cost && sink_to_cold_edges(function));
    PASS_RUN(runner, PASS_CHAIN_BLOCKS, subject,
             (only_jumps_cost || (moves_code && function->machine.branch_penalty == 0)) &&
                 chain_blocks(function, only_jumps_cost && !options->for_size &&
                                            pass_is_on(runner, PASS_COPY_BLOCKS)));
    PASS_RUN(runner, PASS_POST_INCREMENT, subject,
             options->optimizes && function->machine.post_increment && packing == PACK_ONE_BY_ONE &&
                 step_in_accesses(function));
    layout_cut_long_blocks(function);
    layout_settle(function);
    PASS_RUN(runner, PASS_SUPERBLOCKS, subject,
             packing >= PACK_BY_LIST && layout_form_superblocks(function));
    if (!PASS_RUN(runner, PASS_SCHEDULE_BLOCKS, subject,
                  run_packer(function, packing, options->scheduler, error)))
        return false;
    PASS_RUN(runner, PASS_PAD, subject, pad(function, packing));
    if (function->loops.count > 0)
        loop_figures_finish(function);
    return true;
}
