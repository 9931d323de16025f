#include "vectorize/wfv/cost/likelihood.h"

#include "target/ir/hints.h"
#include "target/ir/pointer_map.h"
#include "vectorize/wfv/analysis/operands.h"

#include <glib.h>

enum { USUAL_TRIPS = 32, MAX_VALUES_EXAMINED = 48, SHORT_PERIOD = 16 };
enum { MAX_BLOCKS_EXAMINED = 32 };
enum { MAX_COUNTED_BLOCKS = 128 }; // LLVM's time to count trips grows with the square of the exits

static const double inside_bounds = 0.95;
static const double inside_part_of_group = 0.4;
static const double at_one_position = 0.05;
static const double equal_data = 0.25;
static const double even_odds = 0.5;

// What a condition is computed from.
typedef struct Sources {
    const WfvArgument *arguments;
    int examined;
    bool data; // or anything else that changes from one work-item to the next
    bool local_id;
} Sources;

static int parameter_number(LLVMValueRef parameter)
{
    int number = 0;
    while ((parameter = LLVMGetPreviousParam(parameter)))
        number++;
    return number;
}

static bool has_short_period(LLVMValueRef value)
{
    int64_t constant;
    return (ir_is(value, LLVMAnd) || ir_is(value, LLVMURem) || ir_is(value, LLVMSRem)) &&
           ir_constant_value(LLVMGetOperand(value, 1), &constant) && constant > 0 &&
           constant < SHORT_PERIOD;
}

static void find_sources(Sources *sources, LLVMValueRef value)
{
    if (LLVMIsAArgument(value)) {
        const WfvArgument *argument = &sources->arguments[parameter_number(value)];
        sources->local_id |= argument->is_local_id;
        sources->data |= argument->kind == WFV_VARYING;
    } else if (ir_is(value, LLVMLoad) || has_short_period(value) ||
               ++sources->examined > MAX_VALUES_EXAMINED) {
        sources->data = true;
    } else if (LLVMIsAInstruction(value) && !LLVMIsAPHINode(value)) {
        for (int i = 0; i < LLVMGetNumOperands(value) && !sources->data; i++)
            find_sources(sources, LLVMGetOperand(value, i));
    } else if (LLVMIsAPHINode(value)) {
        // A loop's counter is as regular as what it starts from; its step would lead back here.
        for (unsigned i = 0; i < LLVMCountIncoming(value); i++) {
            LLVMValueRef incoming = LLVMGetIncomingValue(value, i);
            if (!LLVMIsABinaryOperator(incoming) || LLVMGetOperand(incoming, 0) != value)
                find_sources(sources, incoming);
        }
    }
}

// 1 if the condition holds only where two values are equal, -1 if it fails only there, else 0.
static int equality_sense(LLVMValueRef condition, int depth)
{
    if (ir_is(condition, LLVMICmp)) {
        LLVMIntPredicate predicate = LLVMGetICmpPredicate(condition);
        return (predicate == LLVMIntEQ) - (predicate == LLVMIntNE);
    }
    int sense = ir_is(condition, LLVMAnd) - ir_is(condition, LLVMOr);
    for (int i = 0; sense != 0 && depth > 0 && i < 2; i++)
        if (equality_sense(LLVMGetOperand(condition, i), depth - 1) == sense)
            return sense;
    return 0;
}

// The first few blocks that follow one way out of a branch, short of the branch itself.
static BlockArray blocks_after(LLVMValueRef branch, int successor, PointerSet *found)
{
    BlockArray blocks = {0};
    pointer_set_add(found, LLVMGetInstructionParent(branch));
    if (pointer_set_add(found, LLVMGetSuccessor(branch, successor)))
        ARRAY_PUSH(&blocks, LLVMGetSuccessor(branch, successor));
    for (int i = 0; i < blocks.count; i++)
        for (int j = 0; j < ir_successor_count(blocks.items[i]); j++)
            if (blocks.count < MAX_BLOCKS_EXAMINED &&
                pointer_set_add(found, ir_successor(blocks.items[i], j)))
                ARRAY_PUSH(&blocks, ir_successor(blocks.items[i], j));
    return blocks;
}

// Whether at least as much work lies only on a branch's first way as only on its second.
static bool first_way_has_more_work(LLVMValueRef branch)
{
    PointerSet found[2] = {0};
    BlockArray blocks[] = {blocks_after(branch, 0, &found[0]), blocks_after(branch, 1, &found[1])};
    int work[2] = {0};
    for (int way = 0; way < 2; way++)
        for (int i = 0; i < blocks[way].count; i++)
            if (!pointer_set_has(&found[1 - way], blocks[way].items[i]))
                FOR_EACH_INSTRUCTION (instruction, blocks[way].items[i])
                    work[way] += !ir_is(instruction, LLVMRet);
    for (int way = 0; way < 2; way++) {
        ARRAY_FREE(&blocks[way]);
        pointer_set_free(&found[way]);
    }
    return work[0] >= work[1];
}

static Likelihood likely_true(LLVMValueRef branch, const WfvArgument *arguments)
{
    Sources sources = {.arguments = arguments};
    find_sources(&sources, LLVMGetCondition(branch));
    int sense = equality_sense(LLVMGetCondition(branch), 3);
    Likelihood likely = {.chance = even_odds, .by_position = !sources.data};
    if (sense != 0) {
        double equal = sources.data ? equal_data : at_one_position;
        likely.chance = sense > 0 ? equal : 1 - equal;
    } else if (!sources.data) {
        double inside = sources.local_id ? inside_part_of_group : inside_bounds;
        likely.chance = first_way_has_more_work(branch) ? inside : 1 - inside;
    }
    return likely;
}

Likelihood likely_edge(LLVMBasicBlockRef from, LLVMBasicBlockRef to, const WfvArgument *arguments)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(from);
    int count = ir_successor_count(from);
    int edges = 0;
    for (int i = 0; i < count; i++)
        edges += ir_successor(from, i) == to;
    if (edges == count || !ir_is(terminator, LLVMBr))
        return (Likelihood){.chance = (double)edges / MAX(count, 1)};
    Likelihood likely = likely_true(terminator, arguments);
    hint_chance(terminator, 0, &likely.chance);
    if (ir_successor(from, 0) != to)
        likely.chance = 1 - likely.chance;
    return likely;
}

static LLVMMetadataRef trips_node(LLVMContextRef context, double trips)
{
    return LLVMValueAsMetadata(
        ir_constant(LLVMInt64TypeInContext(context), (int64_t)(trips + 0.5)));
}

LLVMMetadataRef trips_property(LLVMContextRef context, double trips)
{
    return ir_property(context, LOOP_EXPECTED_TRIPS, trips_node(context, trips));
}

void record_trips(LLVMValueRef latch_branch, double trips)
{
    hint_set_loop_property(latch_branch, LOOP_EXPECTED_TRIPS,
                           trips_node(ir_context(latch_branch), trips));
}

double likely_trips(Analyses *analyses, const IrLoop *loop)
{
    LLVMBasicBlockRef latch = shim_loop_latch(loop);
    int64_t recorded =
        latch ? hint_loop_number(LLVMGetBasicBlockTerminator(latch), LOOP_EXPECTED_TRIPS, 0) : 0;
    if (recorded > 0)
        return (double)recorded;
    if (shim_loop_block_count(loop) > MAX_COUNTED_BLOCKS)
        return USUAL_TRIPS;
    unsigned exact = shim_loop_trip_count(analyses, loop);
    unsigned most = exact ? exact : shim_loop_max_trip_count(analyses, loop);
    return exact || (most > 0 && most < USUAL_TRIPS) ? most : USUAL_TRIPS;
}
