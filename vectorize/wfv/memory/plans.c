// Chooses the cheapest way to make a group of accesses. Costs are operations for all the lanes.
#include "vectorize/wfv/analysis/operands.h"
#include "vectorize/wfv/memory/groups.h"
#include "vectorize/wfv/memory/index_patterns.h"

enum {
    STRIDE_TEST_COST = 5,     // for each register: extract, add, compare, mask to bits, branch
    SLIDING_COST = 6,         // extract, subtract, two for the mask, load, shuffle
    MASKED_SLIDING_COST = 11, // the mask has to be worked out from the active lanes
    BUTTERFLY_COST = 4,
};

static bool enabled(const Widener *widener, Pass pass)
{
    return widener->machine->lanes > 1 && analysis_enabled(widener->analysis, pass);
}

// Packed elements need no lanes for their vector accesses. Nor do the results that a part of a C
// loop stores for its caller, who is to pack them with the rest.
static bool enabled_for(const Widener *widener, Pass pass, int bytes)
{
    const bool stays_whole = may_be_packed(widener, bytes) ||
                             (widener->machine->packed && !widener->analysis->request->is_whole);
    return stays_whole ? analysis_enabled(widener->analysis, pass) : enabled(widener, pass);
}

// The longest record that is accessed as whole vectors.
static int longest_record(const Widener *widener, int bytes)
{
    const int lanes = lanes_per_register(widener);
    return may_be_packed(widener, bytes)
               ? MIN(MIN(widener->width, MAX_SPAN), lanes * (int)sizeof(uint32_t) / bytes)
               : lanes;
}

static int register_count(const Widener *widener)
{
    return widener->width / lanes_per_register(widener);
}

// The elements from one lane's record to the next, if that is or is likely to be a constant.
static bool record_stride(const Widener *widener, const AddressSum *address, const Spread *spread,
                          int bytes, int *stride)
{
    int likely = 0;
    if (spread->has_products || !shape_stride(&spread->fixed, widener->width, stride) ||
        (spread->varying_count > 0 &&
         !(enabled(widener, PASS_WFV_STRIDE_TESTS) &&
           likely_varying_stride(widener->analysis, address, &likely))))
        return false;
    int64_t total = (int64_t)*stride + likely;
    *stride = (int)(total / bytes);
    return total % bytes == 0;
}

static bool has_element_index(const Widener *widener, const Spread *spread, int bytes)
{
    return spread->index && spread->unit == bytes && !spread->has_products &&
           spread->fixed.kind == SHAPE_UNIFORM && enabled(widener, PASS_WFV_PERMUTED_ACCESSES);
}

static bool can_slide(const Widener *widener, const Spread *spread, int bytes, bool is_store)
{
    return !is_store && has_element_index(widener, spread, bytes) &&
           index_is_gentle(widener->analysis, spread->index);
}

int access_span_limit(const Widener *widener, const AddressSum *address, int bytes, bool is_store)
{
    Spread spread = address_spread(widener->analysis, address);
    int stride;
    if (!enabled_for(widener, PASS_WFV_INTERLEAVED_ACCESSES, bytes) ||
        can_slide(widener, &spread, bytes, is_store))
        return 1;
    int lanes = lanes_per_register(widener);
    if (!record_stride(widener, address, &spread, bytes, &stride))
        return lanes;
    return stride > 0 && stride <= longest_record(widener, bytes) ? stride
                                                                  : CLAMP(ABS(stride), 1, lanes);
}

int cover_with_windows(const Shape *shape, int first, int lanes, int bytes, int32_t *places,
                       int32_t *starts)
{
    const int32_t *offsets = shape->offsets + first;
    for (int lane = 0; lane < lanes; lane++)
        places[lane] = NO_ELEMENT;
    for (int count = 0;; count++) {
        int lowest = -1;
        for (int lane = 0; lane < lanes; lane++)
            if (places[lane] == NO_ELEMENT && (lowest < 0 || offsets[lane] < offsets[lowest]))
                lowest = lane;
        if (lowest < 0)
            return count;
        starts[count] = offsets[lowest];
        for (int lane = 0; lane < lanes; lane++) {
            int64_t from_start = (int64_t)offsets[lane] - starts[count];
            if (places[lane] == NO_ELEMENT && from_start < lanes * bytes && from_start % bytes == 0)
                places[lane] = count * lanes + (int32_t)(from_start / bytes);
        }
    }
}

static bool lanes_collide(const Shape *shape, int width)
{
    for (int lane = 0; lane < width; lane++)
        for (int other = 0; other < lane; other++)
            if (shape->offsets[lane] == shape->offsets[other])
                return true;
    return false;
}

static void consider(AccessPlan *best, AccessMethod method, int span, int cost)
{
    if (cost < best->cost)
        *best = (AccessPlan){method, span, cost};
}

static void consider_stride(const Widener *widener, const AccessGroup *group, int stride,
                            AccessPlan *best)
{
    if (stride == 0 && group->extent == 1)
        consider(best, ACCESS_UNIFORM, 1, 1);
    // With one element in each vector, scalar accesses need no mask, and a tile's can be
    // transposed.
    if (stride < group->extent || stride > longest_record(widener, group->bytes) ||
        (stride > 1 && stride == widener->machine->lanes && group->member_count == 1 &&
         !widener->mask && !may_be_packed(widener, group->bytes)) ||
        !enabled_for(widener, stride == 1 ? PASS_WFV_WIDE_ACCESSES : PASS_WFV_INTERLEAVED_ACCESSES,
                     group->bytes))
        return;
    int masks = widener->mask && stride > 1 ? stride : 0;
    const int density = may_be_packed(widener, group->bytes) ? 2 : 1; // at the least
    consider(best, ACCESS_DENSE, stride,
             register_count(widener) / density *
                 (stride + masks + shuffle_count(stride, group->member_count)));
}

static void consider_windows(const Widener *widener, const AccessGroup *group, const Shape *shape,
                             AccessPlan *best)
{
    if (group->extent > 1 || !enabled(widener, PASS_WFV_PERMUTED_ACCESSES) ||
        (group->is_store && lanes_collide(shape, widener->width)))
        return;
    int lanes = lanes_per_register(widener);
    int cost = 0;
    for (int first = 0; first < widener->width; first += lanes) {
        int32_t places[MAX_LANES];
        int32_t starts[MAX_LANES];
        int windows = cover_with_windows(shape, first, lanes, group->bytes, places, starts);
        cost += windows * (widener->mask ? 3 : 2);
    }
    consider(best, ACCESS_WINDOWS, 1, cost);
}

static void consider_rows(const Widener *widener, const AccessGroup *group, int lane_cost,
                          AccessPlan *best)
{
    int span = (int)(1U << g_bit_storage(group->extent - 1));
    if (group->member_count < 2 || group->extent > lanes_per_register(widener))
        return;
    int joins = group->is_store ? 0 : widener->width - span * register_count(widener);
    int gap_masks =
        widener->mask && group->member_count < lanes_per_register(widener) ? widener->width : 0;
    consider(best, ACCESS_ROWS, span,
             widener->width + lane_cost + joins + gap_masks +
                 register_count(widener) * shuffle_count(span, group->member_count));
}

static void consider_index(const Widener *widener, const AccessGroup *group, const Spread *spread,
                           AccessPlan *best)
{
    int registers = register_count(widener);
    if (widener->machine->gather && widener->machine->lanes > 1)
        consider(best, ACCESS_GATHER, 1, registers * (group->member_count + 1));
    if (group->extent > 1 || !has_element_index(widener, spread, group->bytes))
        return;
    if (can_slide(widener, spread, group->bytes, group->is_store))
        consider(best, ACCESS_SLIDING, 1,
                 registers * (widener->mask ? MASKED_SLIDING_COST : SLIDING_COST));
    if (index_is_butterfly(widener->analysis, spread->index, lanes_per_register(widener)))
        consider(best, ACCESS_BUTTERFLY, 1, registers * BUTTERFLY_COST);
}

// Two scalar branches cost less than a clamp's shuffles, unless those are shared or hoisted, or the
// branches would keep a loop from being pipelined.
static bool is_worth_testing_clamps(const Widener *widener, const Spread *spread)
{
    const Analysis *analysis = widener->analysis;
    int node = flow_node_of(&analysis->graph, LLVMGetInstructionParent(spread->index));
    return widener->machine->slots == 1 && enabled(widener, PASS_WFV_STRIDE_TESTS) &&
           analysis->graph.nodes[node].loop != NO_LOOP && ir_only_user(spread->index) &&
           index_is_clamped_count(analysis, spread->index);
}

void access_group_plan(const Widener *widener, AccessGroup *group, const AddressSum *address)
{
    Spread spread = address_spread(widener->analysis, address);
    int lane_cost = widener->width * ((spread.varying_count > 0) + (widener->mask != NULL));
    AccessPlan *best = &group->plan;
    *best = (AccessPlan){ACCESS_BY_LANE, 1, 2 * widener->width * group->member_count + lane_cost};
    int stride = 0;
    bool has_stride = record_stride(widener, address, &spread, group->bytes, &stride);
    if (spread_is_fixed(&spread)) {
        if (has_stride)
            consider_stride(widener, group, stride, best);
        consider_windows(widener, group, &spread.fixed, best);
    }
    consider_rows(widener, group, lane_cost, best);
    consider_index(widener, group, &spread, best);
    if (best->method == ACCESS_SLIDING) {
        group->has_fast_plan = is_worth_testing_clamps(widener, &spread);
        group->fast_plan = (AccessPlan){ACCESS_DENSE, 1, register_count(widener)};
        return;
    }
    if (spread_is_fixed(&spread) || !has_stride || best->method == ACCESS_BUTTERFLY)
        return;
    // The test is paid for every time, and the faster plan gains only when it passes.
    int test_cost = STRIDE_TEST_COST * register_count(widener);
    group->fast_plan = *best;
    consider_stride(widener, group, stride, &group->fast_plan);
    const double chance =
        heuristic_real(widener->analysis->costs.heuristics, HEURISTIC_STRIDE_CHANCE);
    group->has_fast_plan = chance * (best->cost - group->fast_plan.cost) > test_cost;
    group->likely_step = (stride * group->bytes - spread.fixed.offsets[1]) / spread.unit;
}
