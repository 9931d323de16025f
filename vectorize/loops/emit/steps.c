// What goes from one step to the next is kept in stack variables, and so are the results of the
// widened parts. LLVM then turns them into registers.
#include "vectorize/loops/emit/steps.h"

#include "target/ir/hints.h"
#include "target/ir/run_passes.h"
#include "target/packed/pack.h"
#include "vectorize/loops/emit/across_lanes.h"
#include "vectorize/loops/emit/outline.h"
#include "vectorize/wfv/lanes/widener.h"
#include "vectorize/wfv/wfv.h"

#include <llvm-c/DebugInfo.h>

typedef struct CarriedState {
    LLVMValueRef variable; // lanes; a scalar for a scan or a serial value
    LLVMValueRef times;    // of a choice; those with one condition share it
    LLVMValueRef lanes;    // its value in each iteration of this step, once that is known
} CarriedState;

typedef struct StepWriter {
    const Arrangement *arrangement;
    const SourceLoop *source;
    Outliner outliner;
    Machine machine; // as the vectorizer is to see it
    LLVMValueRef function;
    LLVMBuilderRef builder;
    ValueMap invariants;
    CarriedState *states;
    LLVMValueRef counter;   // a variable
    LLVMValueRef iteration; // of lane 0
    LLVMValueRef mask;      // or NULL
    IrListings listings;
    bool failed;
} StepWriter;

static LLVMValueRef new_variable(const StepWriter *writer, LLVMTypeRef type)
{
    LLVMBuilderRef builder =
        ir_builder_before(LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(writer->function)));
    LLVMValueRef variable = LLVMBuildAlloca(builder, type, "");
    LLVMDisposeBuilder(builder);
    return variable;
}

static LLVMValueRef variable_holding(const StepWriter *writer, LLVMValueRef value)
{
    LLVMValueRef variable = new_variable(writer, LLVMTypeOf(value));
    LLVMBuildStore(writer->builder, value, variable);
    return variable;
}

static LLVMValueRef value_in(const StepWriter *writer, LLVMValueRef variable)
{
    return LLVMBuildLoad2(writer->builder, LLVMGetAllocatedType(variable), variable, "");
}

typedef struct Call {
    ValueArray values;
    ARRAY(WfvArgument) kinds;
} Call;

static void pass(Call *call, LLVMValueRef value, WfvArgument kind)
{
    ARRAY_PUSH(&call->values, value);
    ARRAY_PUSH(&call->kinds, kind);
}

static Call begin_call(const StepWriter *writer)
{
    const Arrangement *arrangement = writer->arrangement;
    Call call = {0};
    for (int i = 0; i < writer->outliner.invariants.count; i++)
        pass(&call, LLVMGetParam(writer->function, i), (WfvArgument){.kind = WFV_UNIFORM});
    pass(&call, writer->iteration,
         (WfvArgument){.kind = WFV_STRIDED, .stride = 1, .alignment = arrangement->width});
    for (int i = 0; i < arrangement->carried.count; i++)
        if (is_passed_in_lanes(&arrangement->carried.items[i]))
            pass(&call, writer->states[i].lanes, (WfvArgument){.kind = WFV_VARYING});
    return call;
}

// Runs a part in all lanes, and gives the lanes of each of its results.
static ValueArray run_part(StepWriter *writer, const BodyPart *part)
{
    const int width = writer->arrangement->width;
    LLVMValueRef truth = LLVMConstNull(ir_builder_int_type(writer->builder, 1));
    const LLVMValueRef *wanted = part->is_probe ? &truth : part->results.items;
    Call call = begin_call(writer);
    ValueArray results = {0};
    for (int i = 0; i < (part->is_probe ? 1 : part->results.count); i++) {
        LLVMTypeRef type = result_type(wanted[i]);
        ARRAY_PUSH(&results, new_variable(writer, LLVMVectorType(type, width)));
        pass(&call, results.items[i],
             (WfvArgument){.kind = WFV_STRIDED,
                           .stride = (int)LLVMABISizeOfType(writer->source->layout, type)});
    }
    ARRAY_PUSH(&call.values, writer->mask);
    const LoopJob *job = writer->source->job;
    const WfvRequest request = {.function = outline_part(&writer->outliner, part),
                                .arguments = call.kinds.items,
                                .width = width,
                                .masked = writer->mask != NULL,
                                .keeps_order = writer->arrangement->keeps_order,
                                .machine = &writer->machine,
                                .runner = job->runner,
                                .listings =
                                    job->runner->settings.listings ? &writer->listings : NULL,
                                .kernel = ir_name(job->function)};
    const char *refusal;
    LLVMValueRef widened = wfv_widen(&request, &refusal);
    LLVMDeleteFunction(request.function);
    writer->failed |= !widened;
    if (widened)
        splice_function(writer->builder, widened, call.values.items);
    for (int i = 0; i < results.count; i++)
        results.items[i] =
            LLVMBuildTruncOrBitCast(writer->builder, value_in(writer, results.items[i]),
                                    LLVMVectorType(LLVMTypeOf(wanted[i]), width), "");
    ARRAY_FREE(&call.values);
    ARRAY_FREE(&call.kinds);
    return results;
}

static void run_probe(StepWriter *writer, LLVMBasicBlockRef done)
{
    LLVMBuilderRef builder = writer->builder;
    ValueArray leaves = run_part(
        writer, &(BodyPart){.instructions = &writer->arrangement->probe, .is_probe = true});
    LLVMValueRef bits = LLVMBuildBitCast(
        builder, leaves.items[0], ir_builder_int_type(builder, writer->arrangement->width), "");
    LLVMBasicBlockRef stays = ir_append_block(writer->function, "no.lane.leaves");
    LLVMBuildCondBr(builder, LLVMBuildIsNotNull(builder, bits, ""), done, stays);
    LLVMPositionBuilderAtEnd(builder, stays);
    ARRAY_FREE(&leaves);
}

static void run_prelude(StepWriter *writer, const Prelude *prelude)
{
    LLVMBuilderRef builder = writer->builder;
    const Carried *carried = &writer->arrangement->carried.items[prelude->carried];
    CarriedState *state = &writer->states[prelude->carried];
    if (carried->kind == CARRIED_SCAN)
        state->lanes = ir_build_splat(builder, lanes_neutral(carried), writer->arrangement->width);
    BodyPart part = {.instructions = &prelude->instructions};
    ARRAY_PUSH(&part.results, carried->next);
    ValueArray results = run_part(writer, &part);
    LLVMValueRef kept = value_in(writer, state->variable);
    if (carried->kind == CARRIED_SCAN) {
        state->lanes = lanes_scan(builder, carried, results.items[0], &kept);
    } else {
        state->lanes = lanes_shift(builder, kept, results.items[0], 1);
        kept = results.items[0];
    }
    LLVMBuildStore(builder, kept, state->variable);
    ARRAY_FREE(&results);
    ARRAY_FREE(&part.results);
}

// Counters and addresses are cheaper to work out again than to take from a lane.
static bool follows_from_inductions(const StepWriter *writer, LLVMValueRef value, int depth)
{
    enum { MAX_DEPTH = 6 };
    const CarriedArray *carried = &writer->arrangement->carried;
    if (!source_loop_defines(writer->source, value))
        return true;
    if (LLVMIsAPHINode(value))
        return carried->items[carried_number(carried, value)].kind == CARRIED_INDUCTION;
    bool follows = depth < MAX_DEPTH && !shim_may_read_memory(value) &&
                   formula_of(writer->source->analyses, value) && shim_is_safe_to_speculate(value);
    for (int i = 0; i < LLVMGetNumOperands(value) && follows; i++)
        follows = follows_from_inductions(writer, LLVMGetOperand(value, i), depth + 1);
    return follows;
}

static void want_results(const StepWriter *writer, ValueArray *results)
{
    const Arrangement *arrangement = writer->arrangement;
    ValueArray needed = {0};
    PointerSet known = {0};
    for (int i = 0; i < arrangement->carried.count; i++) {
        const Carried *carried = &arrangement->carried.items[i];
        if (carried->kind == CARRIED_SERIAL) {
            pointer_set_add(&known, carried->phi);
            ARRAY_PUSH(&needed, carried->next);
        }
        if (carried->kind == CARRIED_REDUCTION || carried->kind == CARRIED_CHOICE)
            ARRAY_PUSH(results, carried->next);
        if (carried->kind == CARRIED_CHOICE)
            ARRAY_PUSH(results, carried->condition);
    }
    for (int i = 0; i < arrangement->serial.count; i++) {
        pointer_set_add(&known, arrangement->serial.items[i]);
        for (int j = 0; j < LLVMGetNumOperands(arrangement->serial.items[i]); j++)
            ARRAY_PUSH(&needed, LLVMGetOperand(arrangement->serial.items[i], j));
    }
    for (int i = 0; i < needed.count; i++)
        if (pointer_set_add(&known, needed.items[i]) &&
            !follows_from_inductions(writer, needed.items[i], 0))
            ARRAY_PUSH(results, needed.items[i]);
    pointer_set_free(&known);
    ARRAY_FREE(&needed);
}

// One iteration of the serial part.
typedef struct Lane {
    const StepWriter *writer;
    const ValueMap *results; // of the wide part
    int number;
    ValueMap values;
} Lane;

static LLVMValueRef value_in_lane(Lane *lane, LLVMValueRef value)
{
    const StepWriter *writer = lane->writer;
    LLVMBuilderRef builder = writer->builder;
    if (!source_loop_defines(writer->source, value))
        return mapped_value(&writer->invariants, value);
    LLVMValueRef found = value_map_get(&lane->values, value);
    if (found)
        return found;
    if (value_map_get(lane->results, value)) {
        found = lanes_get(builder, value_map_get(lane->results, value), lane->number);
    } else if (LLVMIsAPHINode(value)) {
        found = outline_induction(
            &writer->outliner, builder, &writer->invariants,
            carried_number(&writer->arrangement->carried, value),
            LLVMBuildAdd(builder, writer->iteration, ir_i32(builder, lane->number), ""));
    } else {
        ValueArray operands = {0};
        for (int i = 0; i < LLVMGetNumOperands(value); i++)
            ARRAY_PUSH(&operands, value_in_lane(lane, LLVMGetOperand(value, i)));
        found = outline_copy(&writer->outliner, builder, value);
        for (int i = 0; i < operands.count; i++)
            LLVMSetOperand(found, i, operands.items[i]);
        ARRAY_FREE(&operands);
    }
    value_map_set(&lane->values, value, found);
    return found;
}

static void run_serial(const StepWriter *writer, const ValueMap *results, int number)
{
    const Arrangement *arrangement = writer->arrangement;
    const CarriedArray *carried = &arrangement->carried;
    Lane lane = {.writer = writer, .results = results, .number = number};
    for (int i = 0; i < carried->count; i++)
        if (carried->items[i].kind == CARRIED_SERIAL)
            value_map_set(&lane.values, carried->items[i].phi,
                          value_in(writer, writer->states[i].variable));
    for (int i = 0; i < arrangement->serial.count; i++)
        value_in_lane(&lane, arrangement->serial.items[i]);
    for (int i = 0; i < carried->count; i++)
        if (carried->items[i].kind == CARRIED_SERIAL)
            LLVMBuildStore(writer->builder, value_in_lane(&lane, carried->items[i].next),
                           writer->states[i].variable);
    value_map_free(&lane.values);
}

static int first_of_choice(const CarriedArray *all, const Carried *choice)
{
    const Carried *first = all->items;
    while (first->kind != CARRIED_CHOICE || first->condition != choice->condition ||
           first->takes_when != choice->takes_when)
        first++;
    return (int)(first - all->items);
}

static void keep_lanes(const StepWriter *writer, const ValueMap *results, int number)
{
    LLVMBuilderRef builder = writer->builder;
    const Carried *carried = &writer->arrangement->carried.items[number];
    const CarriedState *state = &writer->states[number];
    if (carried->kind == CARRIED_REDUCTION || carried->kind == CARRIED_CHOICE)
        LLVMBuildStore(builder, value_map_get(results, carried->next), state->variable);
    if (carried->kind != CARRIED_CHOICE ||
        first_of_choice(&writer->arrangement->carried, carried) != number)
        return;
    LLVMValueRef times[] = {
        value_in(writer, state->times),
        ir_build_splat(builder, LLVMBuildAdd(builder, writer->iteration, ir_i32(builder, 1), ""),
                       writer->arrangement->width)};
    LLVMBuildStore(builder,
                   LLVMBuildSelect(builder, value_map_get(results, carried->condition),
                                   times[carried->takes_when], times[!carried->takes_when], ""),
                   state->times);
}

static void run_body(StepWriter *writer)
{
    const Arrangement *arrangement = writer->arrangement;
    BodyPart part = {.instructions = &arrangement->wide};
    want_results(writer, &part.results);
    ValueArray lanes = run_part(writer, &part);
    ValueMap results = {0};
    for (int i = 0; i < lanes.count; i++)
        value_map_set(&results, part.results.items[i], lanes.items[i]);
    for (int i = 0; i < arrangement->carried.count; i++)
        keep_lanes(writer, &results, i);
    for (int lane = 0; lane < arrangement->width; lane++)
        run_serial(writer, &results, lane);
    value_map_free(&results);
    ARRAY_FREE(&lanes);
    ARRAY_FREE(&part.results);
}

static void create_states(StepWriter *writer)
{
    const CarriedArray *all = &writer->arrangement->carried;
    const int width = writer->arrangement->width;
    LLVMValueRef zero = ir_i32(writer->builder, 0);
    writer->counter = variable_holding(writer, zero);
    for (int i = 0; i < all->count; i++) {
        const Carried *carried = &all->items[i];
        LLVMValueRef start = mapped_value(&writer->invariants, carried->start);
        if (lanes_start_from_zero(carried, &writer->machine))
            start = LLVMConstNull(LLVMTypeOf(start));
        if (is_passed_in_lanes(carried) && carried->kind != CARRIED_SCAN)
            start = lanes_first(writer->builder, carried, start, width);
        writer->states[i].variable = variable_holding(writer, start);
        if (carried->kind == CARRIED_CHOICE)
            writer->states[i].times =
                first_of_choice(all, carried) < i
                    ? writer->states[first_of_choice(all, carried)].times
                    : variable_holding(writer, ir_build_splat(writer->builder, zero, width));
    }
}

static void begin_step(StepWriter *writer, LLVMValueRef count, bool is_masked)
{
    LLVMBuilderRef builder = writer->builder;
    const CarriedArray *all = &writer->arrangement->carried;
    const int width = writer->arrangement->width;
    writer->iteration = value_in(writer, writer->counter);
    for (int i = 0; i < all->count; i++)
        writer->states[i].lanes =
            needs_prelude(&all->items[i])
                ? LLVMGetPoison(wide_type(LLVMTypeOf(all->items[i].phi), width))
                : value_in(writer, writer->states[i].variable);
    if (!is_masked)
        return;
    int32_t numbers[WFV_MAX_WIDTH];
    for (int lane = 0; lane < width; lane++)
        numbers[lane] = lane;
    LLVMValueRef left = LLVMBuildSub(builder, count, writer->iteration, "left");
    writer->mask =
        LLVMBuildICmp(builder, LLVMIntULT, widened_constant(LLVMTypeOf(count), numbers, width),
                      ir_build_splat(builder, left, width), "active");
}

static void write_loop(StepWriter *writer, LLVMValueRef count, bool is_masked)
{
    LLVMBuilderRef builder = writer->builder;
    const Arrangement *arrangement = writer->arrangement;
    const int width = arrangement->width;
    LLVMValueRef end = count;
    if (is_masked)
        end = LLVMBuildAnd(builder, LLVMBuildAdd(builder, count, ir_i32(builder, width - 1), ""),
                           ir_i32(builder, -width), "");
    LLVMBasicBlockRef step = ir_append_block(writer->function, "step");
    LLVMBasicBlockRef done = ir_append_block(writer->function, "steps.done");
    LLVMBuildBr(builder, step);
    LLVMPositionBuilderAtEnd(builder, step);
    begin_step(writer, count, is_masked);
    if (writer->source->early_exits.count > 0)
        run_probe(writer, done);
    for (int i = 0; i < arrangement->preludes.count; i++)
        run_prelude(writer, &arrangement->preludes.items[i]);
    run_body(writer);

    LLVMValueRef next = LLVMBuildAdd(builder, writer->iteration, ir_i32(builder, width), "");
    LLVMBuildStore(builder, next, writer->counter);
    LLVMValueRef branch =
        LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntEQ, next, end, ""), done, step);
    ir_set_metadata(branch, LOOP_METADATA,
                    ir_metadata(loop_branch(writer->source->loop), LOOP_METADATA));
    hint_set_loop_number(branch, LOOP_ITEMS, width);
    if (writer->outliner.scopes.parallel_group) {
        hint_set_loop_property(branch, LOOP_PARALLEL, writer->outliner.scopes.parallel_group);
        hint_set_loop_number(
            branch, LOOP_USUAL_LENGTH,
            heuristic_whole(pass_heuristics(writer->source->job->runner), HEURISTIC_USUAL_TRIPS));
    }
    LLVMMoveBasicBlockAfter(done, LLVMGetInsertBlock(builder));
    LLVMPositionBuilderAtEnd(builder, done);
}

static LLVMValueRef final_value(const StepWriter *writer, int number, LLVMValueRef done)
{
    LLVMBuilderRef builder = writer->builder;
    const CarriedArray *all = &writer->arrangement->carried;
    const Carried *carried = &all->items[number];
    LLVMValueRef kept = value_in(writer, writer->states[number].variable);
    switch (carried->kind) {
    case CARRIED_INDUCTION:
        return outline_induction(&writer->outliner, builder, &writer->invariants, number, done);
    case CARRIED_REDUCTION:
        kept = lanes_reduce(builder, carried, kept, &writer->machine);
        return lanes_start_from_zero(carried, &writer->machine)
                   ? LLVMBuildAdd(builder, kept, mapped_value(&writer->invariants, carried->start),
                                  "")
                   : kept;
    case CARRIED_CHOICE:
        return lanes_choose(
            builder, carried, kept,
            carried->key
                ? value_in(writer, writer->states[carried_number(all, carried->key)].variable)
                : NULL,
            value_in(writer, writer->states[number].times));
    case CARRIED_PREVIOUS:
        return lanes_get(builder, kept, writer->arrangement->width - 1);
    default:
        return kept;
    }
}

static void write_return(const StepWriter *writer, LLVMValueRef done)
{
    const int count = writer->arrangement->carried.count;
    LLVMValueRef result =
        LLVMGetPoison(LLVMGetReturnType(LLVMGlobalGetValueType(writer->function)));
    for (int i = 0; i <= count; i++)
        result = LLVMBuildInsertValue(writer->builder, result,
                                      i < count ? final_value(writer, i, done) : done, i, "");
    LLVMBuildRet(writer->builder, result);
}

static void begin_function(StepWriter *writer)
{
    const CarriedArray *carried = &writer->arrangement->carried;
    LLVMContextRef context = ir_context(writer->source->job->function);
    TypeArray results = {0}, parameters = {0};
    for (int i = 0; i < carried->count; i++)
        ARRAY_PUSH(&results, LLVMTypeOf(carried->items[i].phi));
    ARRAY_PUSH(&results, LLVMInt32TypeInContext(context));
    ARRAY_PUSH(&parameters, LLVMInt32TypeInContext(context));
    writer->function = outline_function(
        &writer->outliner, LLVMStructTypeInContext(context, results.items, results.count, false),
        &parameters, &writer->invariants);
    ARRAY_FREE(&results);
    ARRAY_FREE(&parameters);
    writer->builder = LLVMCreateBuilderInContext(context);
    LLVMPositionBuilderAtEnd(writer->builder, ir_append_block(writer->function, "steps"));
    LLVMSetCurrentDebugLocation2(writer->builder,
                                 LLVMInstructionGetDebugLoc(loop_branch(writer->source->loop)));
    writer->outliner.scopes =
        class_scopes_declare(&writer->arrangement->dependences, writer->builder);
}

// False if a variable stays in memory.
static bool clean_up(const StepWriter *writer, StepStyle style)
{
    LLVMTargetMachineRef target = writer->source->job->target;
    ir_run_passes(writer->function,
                  style == STEPS_JAMMED
                      ? "sroa,instsimplify,scalarizer<load-store>,instsimplify,simplifycfg,"
                        "early-cse<memssa>,loop-mssa(licm),adce,loop-simplify"
                      : "sroa,instsimplify,simplifycfg,early-cse<memssa>,loop-mssa(licm),adce,"
                        "loop-simplify",
                  target);
    if (pack_lanes(writer->function, &writer->machine, writer->source->job->runner, true))
        ir_run_passes(writer->function, PACKING_CLEAN_UP ",loop-simplify", target);
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, writer->function)
        if (ir_is(instruction, LLVMAlloca))
            return false;
    return true;
}

Steps steps_build(const Arrangement *arrangement, StepStyle style)
{
    StepWriter writer = {.arrangement = arrangement,
                         .source = &arrangement->source,
                         .outliner = outliner_create(arrangement),
                         .machine = *arrangement->source.job->machine,
                         .states = g_new0(CarriedState, arrangement->carried.count + 1)};
    if (style == STEPS_JAMMED) {
        writer.machine.lanes = 1;
        writer.machine.packed = false;
    }
    begin_function(&writer);
    LLVMValueRef count = LLVMGetLastParam(writer.function);
    create_states(&writer);
    write_loop(&writer, count, style == STEPS_MASKED);
    write_return(&writer, style == STEPS_MASKED ? count : value_in(&writer, writer.counter));
    LLVMDisposeBuilder(writer.builder);

    Steps steps = {writer.function, writer.outliner.invariants, style, writer.listings};
    writer.outliner.invariants = (ValueArray){0};
    if (writer.failed || !clean_up(&writer, style))
        steps_free(&steps);
    outliner_free(&writer.outliner);
    value_map_free(&writer.invariants);
    g_free(writer.states);
    return steps;
}

void steps_free(Steps *steps)
{
    if (steps->function)
        LLVMDeleteFunction(g_steal_pointer(&steps->function));
    ARRAY_FREE(&steps->invariants);
    ir_listings_free(&steps->listings);
}
