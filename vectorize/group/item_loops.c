#include "vectorize/group/item_loops.h"

#include "vectorize/group/independence.h"
#include "vectorize/group/plan_cost.h"
#include "vectorize/kernel/accesses.h"

enum { MAX_FORCED_WIDTH = 64 };

typedef struct Items {
    Emitter *emitter;
    const ItemRun *run;
    const ItemPlan *plan;
    Independence independence;
    int next_copy;
} Items;

typedef struct ItemRange {
    LLVMValueRef begin;
    LLVMValueRef end;
} ItemRange;

static LLVMValueRef constant(const Items *items, int value)
{
    return ir_i32(items->emitter->builder, value);
}

static LLVMValueRef build_mask(const Items *items, int width, LLVMValueRef position,
                               LLVMValueRef end)
{
    LLVMBuilderRef builder = items->emitter->builder;
    LLVMValueRef lanes[WFV_MAX_WIDTH];
    for (int lane = 0; lane < width; lane++)
        lanes[lane] = constant(items, lane);
    LLVMValueRef left = LLVMBuildNSWSub(builder, end, position, "");
    return LLVMBuildICmp(builder, LLVMIntSLT, LLVMConstVector(lanes, width),
                         ir_build_splat(builder, left, width), "lanes");
}

static void emit_step(Items *items, const RowBody *body, LLVMValueRef position, LLVMValueRef end)
{
    Emitter *emitter = items->emitter;
    emitter->arguments.items[emitter->arguments.count - 1] = position;
    LLVMBasicBlockRef first;
    emitter_inline(emitter, body->function,
                   body->masked ? build_mask(items, body->width, position, end) : NULL, &first);
    independence_mark(emitter, &items->independence, first, items->next_copy++);
}

static int forced_width(const Items *items)
{
    const Compilation *compilation = items->emitter->compilation;
    if (compilation->options->method != METHOD_LOOPS)
        return 0;
    // LLVM takes only powers of two.
    int size = compilation_group_size(compilation, 0);
    int width = size > 0 ? MIN(size, MAX_FORCED_WIDTH) : compilation->options->machine->lanes;
    return width > 1 ? 1 << g_bit_nth_msf(width, -1) : 0;
}

// Without a mask, the range must hold a whole number of steps.
static void emit_loop(Items *items, const RowBody *body, ItemRange range, bool may_be_empty)
{
    Emitter *emitter = items->emitter;
    LLVMValueRef any = LLVMBuildICmp(emitter->builder, LLVMIntSLT, range.begin, range.end, "");
    LLVMBasicBlockRef after = may_be_empty ? emitter_begin_if(emitter, any) : NULL;
    OpenLoop loop = emitter_begin_loop(emitter, range.begin, "position");
    emit_step(items, body, loop.counter, range.end);
    const bool runs_the_rest = body == &items->plan->rest && items->plan->main.function;
    const int rest_trips =
        heuristic_whole(compilation_heuristics(emitter->compilation), HEURISTIC_REST_TRIPS);
    emitter_end_loop(emitter, loop, body->width, body->masked ? LLVMIntSLT : LLVMIntNE, range.end,
                     (LoopFacts){.independent = items->independence.between_items,
                                 .items = body->width,
                                 .over_items = true,
                                 .forced_width = forced_width(items),
                                 .usual_length = items->plan->usual_length,
                                 .trial_tag = body->trial_tag,
                                 .expected_trips = runs_the_rest ? rest_trips : 0,
                                 .interior = items->plan->split && !runs_the_rest});
    if (after)
        emitter_end_if(emitter, after);
}

// What is left after whole steps of the same width is one masked step at most.
static void emit_tail(Items *items, ItemRange range)
{
    const ItemPlan *plan = items->plan;
    Emitter *emitter = items->emitter;
    if (plan->rest.width < plan->main.width) {
        emit_loop(items, &plan->rest, range, true);
        return;
    }
    LLVMBasicBlockRef after = emitter_begin_if(
        emitter, LLVMBuildICmp(emitter->builder, LLVMIntSLT, range.begin, range.end, ""));
    emit_step(items, &plan->rest, range.begin, range.end);
    emitter_end_if(emitter, after);
}

// How many of the positions first + k * step lie below `position`, which is not negative.
static LLVMValueRef count_steps(const Items *items, LLVMValueRef bounds, LLVMValueRef position)
{
    if (position == constant(items, 0))
        return position;
    LLVMBuilderRef builder = items->emitter->builder;
    LLVMValueRef step = LLVMBuildExtractValue(builder, bounds, SPAN_STEP, "");
    LLVMValueRef to_next =
        LLVMBuildSub(builder, LLVMBuildSub(builder, step, constant(items, 1), ""),
                     LLVMBuildExtractValue(builder, bounds, SPAN_FIRST, ""), "");
    return LLVMBuildUDiv(builder, LLVMBuildAdd(builder, position, to_next, ""), step, "");
}

// The result may end before it begins.
static ItemRange narrow(const Items *items, ItemRange range, const Span *span)
{
    Emitter *emitter = items->emitter;
    if (span->low > 0)
        range.begin = emitter_max(emitter, range.begin, constant(items, span->low));
    if (span->high < row_position_end(emitter->compilation, items->plan->row))
        range.end = emitter_min(emitter, range.end, constant(items, span->high));
    if (!span->bounds)
        return range;
    LLVMValueRef bounds = emitter_inline(emitter, span->bounds, NULL, NULL);
    if (span->moving_low)
        range.begin = emitter_max(emitter, range.begin,
                                  LLVMBuildExtractValue(emitter->builder, bounds, SPAN_LOW, ""));
    range.end = emitter_min(emitter, range.end,
                            LLVMBuildExtractValue(emitter->builder, bounds, SPAN_HIGH, ""));
    if (span->steps_at_run_time)
        range = (ItemRange){
            count_steps(items, bounds, range.begin),
            count_steps(items, bounds, emitter_max(emitter, range.end, constant(items, 0)))};
    return range;
}

static LLVMValueRef round_down(const Items *items, LLVMValueRef value, int multiple)
{
    return multiple > 1
               ? LLVMBuildAnd(items->emitter->builder, value, constant(items, -multiple), "")
               : value;
}

// The part of a row that is not empty which the main body runs.
static ItemRange main_range(const Items *items, ItemRange row)
{
    const ItemPlan *plan = items->plan;
    Emitter *emitter = items->emitter;
    ItemRange inner = plan->split ? narrow(items, row, &plan->interior) : row;
    if (plan->alignment > 1)
        inner.begin = round_down(
            items, emitter_add(emitter, inner.begin, constant(items, plan->alignment - 1)),
            plan->alignment);
    if (inner.begin != row.begin)
        inner.begin = emitter_min(emitter, inner.begin, row.end);
    if (plan->split)
        inner.end = emitter_max(emitter, inner.end, inner.begin);
    if (plan->main.width > 1) {
        LLVMValueRef length = LLVMBuildNSWSub(emitter->builder, inner.end, inner.begin, "");
        inner.end = emitter_add(emitter, inner.begin, round_down(items, length, plan->main.width));
    }
    return inner;
}

// One copy of the general code serves both ends: the loop around it runs twice.
static void emit_three_parts(Items *items, ItemRange row, ItemRange inner)
{
    Emitter *emitter = items->emitter;
    LLVMBuilderRef builder = emitter->builder;
    LLVMBasicBlockRef before = LLVMGetInsertBlock(builder);
    LLVMBasicBlockRef edge = ir_append_block(emitter->function, "edge");
    LLVMBuildBr(builder, edge);
    LLVMPositionBuilderAtEnd(builder, edge);
    ItemRange part = {LLVMBuildPhi(builder, LLVMTypeOf(row.begin), "edge_begin"),
                      LLVMBuildPhi(builder, LLVMTypeOf(row.begin), "edge_end")};
    ir_add_incoming(part.begin, row.begin, before);
    ir_add_incoming(part.end, inner.begin, before);
    emit_loop(items, &items->plan->rest, part, true);

    LLVMBasicBlockRef done =
        emitter_begin_if(emitter, LLVMBuildICmp(builder, LLVMIntNE, part.end, row.end, ""));
    emit_loop(items, &items->plan->main, inner, true);
    ir_add_incoming(part.begin, inner.end, LLVMGetInsertBlock(builder));
    ir_add_incoming(part.end, row.end, LLVMGetInsertBlock(builder));
    LLVMBuildBr(builder, edge);
    LLVMMoveBasicBlockAfter(done, LLVMGetLastBasicBlock(emitter->function));
    LLVMPositionBuilderAtEnd(builder, done);
}

static void emit_copies(Items *items, const RowBody *body, ItemRange range)
{
    int end = (int)LLVMConstIntGetSExtValue(range.end);
    for (int position = (int)LLVMConstIntGetSExtValue(range.begin); position < end;
         position += body->width)
        emit_step(items, body, constant(items, position), range.end);
}

// At a constant position, the tests of an edge fold away too.
static void emit_peeled_row(Items *items, ItemRange row, ItemRange inner)
{
    emit_copies(items, &items->plan->rest, (ItemRange){row.begin, inner.begin});
    emit_loop(items, &items->plan->main, inner, true);
    emit_copies(items, &items->plan->rest, (ItemRange){inner.end, row.end});
}

static void emit_looped_row(Items *items, ItemRange row)
{
    const ItemPlan *plan = items->plan;
    Emitter *emitter = items->emitter;
    LLVMBasicBlockRef after = NULL;
    if (plan->clipped) {
        row = narrow(items, row, &plan->live);
        after = emitter_begin_if(
            emitter, LLVMBuildICmp(emitter->builder, LLVMIntSLT, row.begin, row.end, ""));
    }
    if (!plan->main.function || !plan->rest.function) {
        emit_loop(items, plan_body(plan), row, false);
    } else {
        ItemRange inner = main_range(items, row);
        if (plan_peels_edges(emitter->compilation, plan)) {
            emit_peeled_row(items, row, inner);
        } else if (inner.begin != row.begin) {
            emit_three_parts(items, row, inner);
        } else {
            emit_loop(items, &plan->main, inner, true);
            if (plan->split)
                emit_loop(items, &plan->rest, (ItemRange){inner.end, row.end}, true);
            else
                emit_tail(items, (ItemRange){inner.end, row.end});
        }
    }
    if (after)
        emitter_end_if(emitter, after);
}

static void emit_unrolled_row(Items *items)
{
    const ItemPlan *plan = items->plan;
    for (int position = plan->live.low; position < plan->live.high;) {
        bool fits = plan->main.function && position + plan->main.width <= plan->live.high;
        const RowBody *body = fits ? &plan->main : &plan->rest;
        emit_step(items, body, constant(items, position), constant(items, plan->live.high));
        position += body->width;
    }
}

// In a group, its local ids; otherwise the global ids less the offset.
static ItemRange range_of(const Items *items, int dimension)
{
    Emitter *emitter = items->emitter;
    LLVMValueRef size = *emitter_query(emitter, QUERY_LOCAL_SIZE, dimension);
    if (items->plan->row.numbering == NUMBER_LINEARLY)
        size = emitter_group_items(emitter);
    if (!plan_is_merged(items->plan))
        return (ItemRange){constant(items, 0), size};
    ItemRange groups;
    emitter_load_group_range(emitter, dimension, &groups.begin, &groups.end);
    return (ItemRange){emitter_multiply(emitter, groups.begin, size),
                       emitter_multiply(emitter, groups.end, size)};
}

static void set_ids(const Items *items, int dimension, LLVMValueRef first_global_id,
                    LLVMValueRef index)
{
    Emitter *emitter = items->emitter;
    *emitter_query(emitter, QUERY_GLOBAL_ID, dimension) =
        emitter_add(emitter, first_global_id, index);
    *emitter_query(emitter, QUERY_LOCAL_ID, dimension) = index;
    if (plan_is_merged(items->plan)) {
        LLVMValueRef size = *emitter_query(emitter, QUERY_LOCAL_SIZE, dimension);
        *emitter_query(emitter, QUERY_GROUP_ID, dimension) =
            LLVMBuildUDiv(emitter->builder, index, size, "");
        *emitter_query(emitter, QUERY_LOCAL_ID, dimension) =
            LLVMBuildURem(emitter->builder, index, size, "");
    }
}

static void emit_row(Items *items)
{
    const ItemPlan *plan = items->plan;
    Emitter *emitter = items->emitter;
    if (plan->unrolling != UNROLL_NOTHING) {
        emit_unrolled_row(items);
        return;
    }
    ItemRange row = range_of(items, plan->row.dimension);
    if (plan->row.numbering == NUMBER_GLOBALLY) {
        LLVMValueRef offset = *emitter_query(emitter, QUERY_GLOBAL_OFFSET, plan->row.dimension);
        row = (ItemRange){emitter_add(emitter, row.begin, offset),
                          emitter_add(emitter, row.end, offset)};
    }
    emit_looped_row(items, row);
}

// Covers `dimension` and those below it, with the row innermost.
static void emit_dimensions(Items *items, int dimension)
{
    const ItemPlan *plan = items->plan;
    Emitter *emitter = items->emitter;
    if (dimension == plan->row.dimension)
        dimension--;
    if (dimension < 0 || plan->row.numbering == NUMBER_LINEARLY) {
        emit_row(items);
        return;
    }
    bool merged = plan_is_merged(plan);
    LLVMValueRef first =
        *emitter_query(emitter, merged ? QUERY_GLOBAL_OFFSET : QUERY_GLOBAL_ID, dimension);
    int size = merged ? 0 : compilation_group_size(emitter->compilation, dimension);
    if (size == 1 || plan->unrolling == UNROLL_GROUP) {
        for (int index = 0; index < size; index++) {
            set_ids(items, dimension, first, constant(items, index));
            emit_dimensions(items, dimension - 1);
        }
    } else {
        ItemRange range = range_of(items, dimension);
        OpenLoop loop = emitter_begin_loop(emitter, range.begin, "row");
        set_ids(items, dimension, first, loop.counter);
        emit_dimensions(items, dimension - 1);
        emitter_end_loop(emitter, loop, 1, LLVMIntNE, range.end,
                         (LoopFacts){.independent = items->independence.between_items,
                                     .items = plan_fixed_length(emitter->compilation, plan),
                                     .over_items = true});
    }
    *emitter_query(emitter, QUERY_GLOBAL_ID, dimension) = first;
    *emitter_query(emitter, QUERY_LOCAL_ID, dimension) = constant(items, 0);
}

void item_loops_emit(Emitter *emitter, const ItemRun *run)
{
    const ItemPlan *plan = run->plan;
    const Compilation *compilation = emitter->compilation;
    int copies = 1;
    if (plan->unrolling != UNROLL_NOTHING && !run->repeats)
        copies = plan_fixed_length(compilation, plan) *
                 (plan->unrolling == UNROLL_GROUP ? plan_fixed_rows(compilation, plan) : 1);
    // Only in a kernel's own loops is the order among the lanes' accesses a recurrence.
    const bool parts_lanes = plan_body(plan)->cost.has_loops && !run->repeats && !plan->in_lockstep;
    const int lanes = parts_lanes ? plan_body(plan)->width : 1;
    Items items = {emitter, run, plan, independence_create(compilation, copies, lanes), 0};
    // Inlining would give each copy scopes of its own; the launcher gets them anew as a whole.
    if (plan->main.function)
        accesses_forget_scopes(plan->main.function);
    if (plan->rest.function)
        accesses_forget_scopes(plan->rest.function);
    emitter_take_line(emitter, plan_body(plan)->function);
    emit_dimensions(&items, LAUNCH_DIMENSIONS - 1);
    emitter_take_line(emitter, NULL);
    emitter->arguments.items[emitter->arguments.count - 1] = constant(&items, 0);
}
