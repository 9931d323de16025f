#include "target/prepare/prepare.h"

#include "target/ir/hints.h"
#include "target/ir/inactive_loads.h"
#include "target/ir/run_passes.h"
#include "target/match/bind.h"
#include "target/match/flatten.h"
#include "target/match/match.h"
#include "target/packed/pack.h"
#include "target/prepare/balance.h"
#include "target/prepare/certain_loads.h"
#include "target/prepare/column_updates.h"
#include "target/prepare/conditional_access.h"
#include "target/prepare/disambiguate.h"
#include "target/prepare/flags.h"
#include "target/prepare/hardware_loops.h"
#include "target/prepare/if_convert.h"
#include "target/prepare/independence.h"
#include "target/prepare/integers.h"
#include "target/prepare/lane_masks.h"
#include "target/prepare/main_paths.h"
#include "target/prepare/narrow_counters.h"
#include "target/prepare/narrow_lanes.h"
#include "target/prepare/overlap_updates.h"
#include "target/prepare/split_conditions.h"
#include "target/prepare/split_selects.h"
#include "target/prepare/steered.h"
#include "target/prepare/strength.h"
#include "target/prepare/trip_counts.h"
#include "target/prepare/unroll.h"
#include "target/prepare/unroll_factor.h"

#include <glib.h>

static bool has_loops(LLVMValueRef function)
{
    Analyses *analyses = analyses_create(function);
    const bool found = shim_loop_count(analyses) > 0;
    analyses_free(analyses);
    return found;
}

static CostModel model_of(const Preparation *preparation)
{
    return (CostModel){preparation->machine, pass_heuristics(preparation->runner)};
}

// A rewrite says whether it has changed the loop.
typedef bool LoopRewrite(const CountedLoop *loop, const Preparation *preparation);

static bool unroll(const CountedLoop *loop, const Preparation *preparation)
{
    const CostModel model = model_of(preparation);
    const bool is_eager = preparation->level == OPT_3 || loop->heat == HEAT_HOT;
    const int advised = loop->heat == HEAT_COLD ? 1 : choose_unroll_factor(loop, &model, is_eager);
    const int copies = steer_unroll_factor(loop, &model, preparation->runner, advised);
    if (copies > 1)
        unroll_loop(loop, copies, model.heuristics);
    return copies > 1;
}

static bool unroll_remainder(const CountedLoop *loop, const Preparation *preparation)
{
    const int copies =
        (int)hint_loop_number(LLVMGetBasicBlockTerminator(loop->latch), LOOP_REMAINDER_COPIES, 1);
    if (copies == 1 || !loop->trips)
        return false;
    unroll_loop(loop, copies, pass_heuristics(preparation->runner));
    return true;
}

static bool reduce(const CountedLoop *loop, const Preparation *preparation)
{
    const CostModel model = model_of(preparation);
    const bool registers_suffice = counted_loop_streams_fit(loop, &model);
    if (registers_suffice)
        reduce_strength(loop);
    return registers_suffice;
}

static bool is_reduced(const IrLoop *loop)
{
    return shim_loop_latch(loop) &&
           hint_loop_property(LLVMGetBasicBlockTerminator(shim_loop_latch(loop)), LOOP_REDUCED);
}

static bool rewrite_loops(const Preparation *preparation, LoopRewrite *rewrite)
{
    // All loops are read before any is changed, which would make the analyses stale.
    ARRAY(CountedLoop) loops = {0};
    const CostModel model = model_of(preparation);
    Analyses *analyses = analyses_create(preparation->function);
    g_autofree Heat *heats = g_new(Heat, shim_loop_count(analyses));
    shim_loop_heats(analyses, preparation->function, heats);
    for (int i = 0; i < shim_loop_count(analyses); i++) {
        const IrLoop *found = shim_loop_at(analyses, i);
        CountedLoop loop;
        if (is_reduced(found) || !counted_loop_find(analyses, found, preparation->machine, &loop))
            continue;
        loop.likely_trips = likely_trips(pass_heuristics(preparation->runner), analyses, found);
        loop.heat = heats[i];
        loop.is_for_hardware = pass_is_on(preparation->runner, PASS_HARDWARE_LOOPS) &&
                               hardware_can_count(&model, found);
        ARRAY_PUSH(&loops, loop);
    }
    analyses_free(analyses);

    bool changed = false;
    for (int i = 0; i < loops.count; i++) {
        counted_loop_refresh(&loops.items[i]);
        changed |= rewrite(&loops.items[i], preparation);
        counted_loop_free(&loops.items[i]);
    }
    ARRAY_FREE(&loops);
    return changed;
}

// Gives `changed`.
static bool clean_up_if(bool changed, const Preparation *preparation, const char *passes)
{
    if (changed)
        ir_run_passes(preparation->function, passes, preparation->target);
    return changed;
}

static bool disambiguate(const Preparation *preparation)
{
    if (!machine_needs_scheduling(preparation->machine) || !has_loops(preparation->function))
        return false;
    ir_run_passes(preparation->function, "loop-simplify,lcssa", preparation->target);
    const CostModel model = model_of(preparation);
    const bool columns = clean_up_if(version_column_updates(preparation->function, &model),
                                     preparation, "loop-simplify,lcssa");
    return clean_up_if(disambiguate_loops(preparation->function, model.heuristics) || columns,
                       preparation, "loop-mssa(licm),instsimplify,simplifycfg");
}

static bool has_switch(LLVMValueRef function)
{
    FOR_EACH_BLOCK (block, function)
        if (ir_is(LLVMGetBasicBlockTerminator(block), LLVMSwitch))
            return true;
    return false;
}

// LLVM has the pass, but leaves it out of its pipelines.
static bool thread_one_switch(const Preparation *preparation)
{
    if (!has_switch(preparation->function))
        return false;
    const unsigned blocks = LLVMCountBasicBlocks(preparation->function);
    ir_run_passes(preparation->function, "dfa-jump-threading", preparation->target);
    return clean_up_if(LLVMCountBasicBlocks(preparation->function) != blocks, preparation,
                       "sccp,instsimplify,jump-threading,simplifycfg,early-cse,adce");
}

// Inlining may have put several state machines into one function.
static bool thread_states(const Preparation *preparation)
{
    enum { MAX_THREADED_SWITCHES = 6 };
    int threaded = 0;
    while (threaded < MAX_THREADED_SWITCHES && thread_one_switch(preparation))
        threaded++;
    return threaded > 0;
}

static bool convert_branches(const Preparation *preparation)
{
    const CostModel model = model_of(preparation);
    return clean_up_if(if_convert(preparation->function, &model, preparation->runner), preparation,
                       "simplifycfg,early-cse,adce");
}

static bool unroll_loops(const Preparation *preparation)
{
    static const char passes[] = "adce,instsimplify,simplifycfg,loop-simplify,lcssa";
    if (!clean_up_if(rewrite_loops(preparation, unroll), preparation, passes))
        return false;
    // With one slot a rolled loop loses only its steps.
    if (preparation->machine->slots > 1)
        clean_up_if(rewrite_loops(preparation, unroll_remainder), preparation, passes);
    return true;
}

static bool count_down(const Preparation *preparation)
{
    const CostModel model = model_of(preparation);
    ir_run_passes(preparation->function, "loop-simplify,lcssa", preparation->target);
    return clean_up_if(count_loops_down(preparation->function, &model), preparation,
                       "adce,loop-simplify,lcssa");
}

// The clean-up also serves unrolling, so it is not left out with the pass.
static void reduce_loops(const Preparation *preparation, bool applies)
{
    if (pass_begin(preparation->runner, PASS_REDUCE_STRENGTH) && applies)
        rewrite_loops(preparation, reduce);
    clean_up_if(applies, preparation, "adce,instsimplify,early-cse<memssa>,adce");
    protect_inductions(preparation->function);
    pass_end(preparation->runner, ir_subject(preparation->function), applies);
}

static void prepare_loops(const Preparation *preparation)
{
    LLVMValueRef function = preparation->function;
    const Machine *machine = preparation->machine;
    const CostModel model = model_of(preparation);
    PassRunner *runner = preparation->runner;
    const PassSubject code = ir_subject(function);
    const bool optimizes = preparation->level != OPT_NONE;
    const bool for_speed = preparation->level == OPT_2 || preparation->level == OPT_3;

    clean_up_if(pack_lanes(function, machine, runner, optimizes), preparation, PACKING_CLEAN_UP);
    PASS_RUN(runner, PASS_THREAD_STATES, code, for_speed && thread_states(preparation));
    PASS_RUN(runner, PASS_NARROW_COUNTERS, code, optimizes && narrow_counters(function));
    PASS_RUN(runner, PASS_DISAMBIGUATE, code, for_speed && disambiguate(preparation));
    PASS_RUN(runner, PASS_MASKED_ACCESSES, code, lower_masked_accesses(function, machine));
    PASS_RUN(runner, PASS_IF_CONVERT, code, optimizes && convert_branches(preparation));
    PASS_RUN(runner, PASS_FORESEE_OPERATIONS, code,
             optimizes && flatten_matched_branches(function, &model));
    PASS_RUN(runner, PASS_MAIN_PATHS, code,
             for_speed && machine_needs_scheduling(machine) && choose_main_paths(function, &model));
    PASS_RUN(runner, PASS_INACTIVE_LOADS, code, optimizes && use_inactive_loads(function));
    const bool loops = PASS_RUN(runner, PASS_ALIAS_SCOPES, code, independence_to_scopes(function));
    clean_up_if(for_speed && loops, preparation, "loop-simplify,lcssa");
    if (for_speed)
        foresee_operations(function, &model, runner);
    PASS_RUN(runner, PASS_UNROLL_LOOPS, code, for_speed && loops && unroll_loops(preparation));
    PASS_RUN(runner, PASS_OVERLAP_UPDATES, code,
             for_speed && loops && machine_needs_scheduling(machine) &&
                 overlap_updates(function, &model));
    PASS_RUN(runner, PASS_TRIP_COUNTS, code,
             optimizes && loops && machine_needs_scheduling(machine) &&
                 record_trip_counts(function, model.heuristics));
    PASS_RUN(runner, PASS_HARDWARE_LOOPS, code,
             optimizes && machine->hardware_loops > 0 && has_loops(function) &&
                 count_down(preparation));
    reduce_loops(preparation, for_speed && loops);
    PASS_RUN(runner, PASS_BALANCE, code,
             optimizes && machine->slots > 1 && balance_chains(function, &model));
    PASS_RUN(runner, PASS_SPLIT_SELECTS, code, for_speed && split_selects(function, &model));
}

static void prepare_selection(const Preparation *preparation)
{
    LLVMValueRef function = preparation->function;
    PassRunner *runner = preparation->runner;
    const PassSubject code = ir_subject(function);
    const bool optimizes = preparation->level != OPT_NONE;
    const bool has_lanes = preparation->machine->lanes > 1;
    const bool schedules = machine_needs_scheduling(preparation->machine);

    const CostModel model = model_of(preparation);

    PASS_RUN(runner, PASS_SPLIT_CONDITIONS, code, optimizes && split_conditions(function, &model));
    refuse_intervals_of_nests(runner, function);
    PASS_RUN(runner, PASS_WIDEN_FLAGS, code, optimizes && widen_flags(function));
    PASS_RUN(runner, PASS_WIDEN_INTEGERS, code, optimizes && widen_integers(function));
    PASS_RUN(runner, PASS_NARROW_LANES, code,
             optimizes && has_lanes &&
                 clean_up_if(extend_narrow_lanes(function), preparation, "dce"));
    match_operations(function, &model, runner, optimizes);
    PASS_RUN(runner, PASS_BIND_OPERATIONS, code, bind_operations(function, model.machine));
    PASS_RUN(runner, PASS_LANE_MASKS, code, has_lanes && widen_lane_masks(function));
    PASS_RUN(runner, PASS_LANE_INDICES, code, has_lanes && sink_lane_indices(function));
    PASS_RUN(runner, PASS_CERTAIN_LOADS, code,
             optimizes && schedules && mark_certain_loads(function, pass_heuristics(runner)));
}

void prepare_function(const Preparation *preparation, PrepareStage stage)
{
    if (stage == PREPARE_LOOPS)
        prepare_loops(preparation);
    else
        prepare_selection(preparation);
}
