#include "vectorize/wfv/memory/transfer.h"

#include "target/ir/access_metadata.h"
#include "target/ir/hints.h"
#include "target/ir/markers.h"
#include "vectorize/wfv/analysis/operands.h"
#include "vectorize/wfv/memory/index_patterns.h"

#include <string.h>

typedef struct GroupTransfer {
    const Widener *widener;
    LLVMBuilderRef builder;
    const AccessGroup *group;
    LaneAddresses addresses; // of the record's first element
    LaneRecord *record;
    LLVMMetadataRef lane; // that the accesses are made for, if it is just one
} GroupTransfer;

bool plan_has_memory_order(const AccessPlan *plan)
{
    return plan->method == ACCESS_DENSE || plan->method == ACCESS_ROWS;
}

static GroupTransfer for_one_lane(const GroupTransfer *transfer, int lane)
{
    GroupTransfer narrowed = *transfer;
    LLVMValueRef number = ir_i32(transfer->builder, lane);
    narrowed.lane = ir_property(ir_context(number), "lane", LLVMValueAsMetadata(number));
    return narrowed;
}

static void annotate(const GroupTransfer *transfer, LLVMValueRef access)
{
    const AccessGroup *group = transfer->group;
    ir_set_metadata(access, LANE_METADATA, transfer->lane);
    LLVMValueRef leader = group->members[group->leader];
    for (int place = 0; place < group->extent; place++)
        if (group->members[place] && !same_access_metadata(leader, group->members[place]))
            return;
    copy_access_metadata(leader, access);
    if (group->member_count == 1)
        ir_set_metadata(access, "tbaa", ir_metadata(leader, "tbaa"));
}

static LLVMValueRef masked_access(const GroupTransfer *transfer, LLVMTypeRef type,
                                  LLVMValueRef pointer, LLVMValueRef value, LLVMValueRef mask)
{
    bool scattered = ir_is_vector(LLVMTypeOf(pointer));
    LLVMTypeRef overloads[] = {type, LLVMTypeOf(pointer)};
    LLVMValueRef call =
        value ? ir_build_intrinsic(transfer->builder,
                                   scattered ? "llvm.masked.scatter" : "llvm.masked.store",
                                   overloads, 2, (LLVMValueRef[]){value, pointer, mask}, 3)
              : ir_build_intrinsic(transfer->builder,
                                   scattered ? "llvm.masked.gather" : "llvm.masked.load", overloads,
                                   2, (LLVMValueRef[]){pointer, mask, LLVMConstNull(type)}, 3);
    LLVMSetInstrParamAlignment(call, value ? 2 : 1, transfer->group->bytes);
    annotate(transfer, call);
    return call;
}

static LLVMValueRef plain_access(const GroupTransfer *transfer, LLVMTypeRef type,
                                 LLVMValueRef pointer, LLVMValueRef value)
{
    LLVMValueRef access = value ? LLVMBuildStore(transfer->builder, value, pointer)
                                : LLVMBuildLoad2(transfer->builder, type, pointer, "");
    LLVMSetAlignment(access, transfer->group->bytes);
    annotate(transfer, access);
    return access;
}

// Stores `value`, or loads if it is NULL. The mask says how many elements there are.
static LLVMValueRef vector_access(const GroupTransfer *transfer, LLVMValueRef pointer,
                                  LLVMValueRef value, LLVMValueRef mask)
{
    LLVMTypeRef type = LLVMVectorType(transfer->group->type, ir_element_count(LLVMTypeOf(mask)));
    int64_t constant;
    if (!ir_is_vector(LLVMTypeOf(pointer)) && ir_constant_value(mask, &constant) && constant != 0)
        return plain_access(transfer, type, pointer, value);
    return masked_access(transfer, type, pointer, value, mask);
}

static LLVMValueRef scalar_access(const GroupTransfer *transfer, LLVMValueRef pointer,
                                  LLVMValueRef value, LLVMValueRef condition)
{
    LLVMBuilderRef builder = transfer->builder;
    if (!condition)
        return plain_access(transfer, transfer->group->type, pointer, value);
    LLVMValueRef single = value ? ir_build_splat(builder, value, 1) : NULL;
    LLVMValueRef access = masked_access(transfer, LLVMVectorType(transfer->group->type, 1), pointer,
                                        single, ir_build_splat(builder, condition, 1));
    return value ? access : wide_extract(builder, access, transfer->group->type, 0);
}

static LLVMValueRef stored_vector(const GroupTransfer *transfer, int place)
{
    return transfer->group->is_store ? transfer->record->vectors[place] : NULL;
}

static LLVMValueRef stored_slice(const GroupTransfer *transfer, int place, int first, int count)
{
    LLVMValueRef vector = stored_vector(transfer, place);
    return vector ? shuffle_slice(transfer->builder, vector, first, count) : NULL;
}

static void set_loaded(const GroupTransfer *transfer, int place, const LLVMValueRef *parts,
                       int count)
{
    if (!transfer->group->is_store)
        transfer->record->vectors[place] = shuffle_join(transfer->builder, parts, count);
}

// Element i is on if lane lanes[i] is active, and off for NO_ELEMENT.
static LLVMValueRef element_mask(const GroupTransfer *transfer, const int32_t *lanes, int count)
{
    LLVMValueRef mask = widener_mask(transfer->widener);
    int32_t picks[WFV_MAX_WIDTH];
    for (int i = 0; i < count; i++)
        picks[i] = lanes[i] == NO_ELEMENT ? transfer->widener->width + i : lanes[i];
    return shuffle_pair(transfer->builder, mask, LLVMConstNull(LLVMTypeOf(mask)), picks, count);
}

// For `count` elements in memory order, from `first` on.
static LLVMValueRef record_mask(const GroupTransfer *transfer, int span, int first, int count)
{
    int32_t lanes[WFV_MAX_WIDTH];
    for (int i = 0; i < count; i++)
        lanes[i] = transfer->group->members[(first + i) % span] ? (first + i) / span : NO_ELEMENT;
    return element_mask(transfer, lanes, count);
}

static void transfer_dense(const GroupTransfer *transfer, int span)
{
    int width = transfer->widener->width;
    for (int place = 0; place < span; place++) {
        LLVMValueRef pointer = pointer_plus(transfer->builder, transfer->addresses.base,
                                            place * width * transfer->group->bytes);
        LLVMValueRef loaded = vector_access(transfer, pointer, stored_vector(transfer, place),
                                            record_mask(transfer, span, place * width, width));
        set_loaded(transfer, place, &loaded, 1);
    }
}

static LLVMValueRef merge_loaded(LLVMBuilderRef builder, LLVMValueRef left, LLVMValueRef right,
                                 int bytes)
{
    LLVMTypeRef type = LLVMTypeOf(left);
    LLVMTypeRef element = ir_builder_int_type(builder, 8 * bytes);
    LLVMValueRef both = LLVMBuildOr(builder, wide_reinterpret(builder, left, element),
                                    wide_reinterpret(builder, right, element), "");
    return wide_reinterpret(builder, both, ir_element_type(type));
}

// For the register that starts at element `first` in memory order. A row that is shorter than a
// register is accessed in its place there, under a mask, and the other elements load as zero.
static LLVMValueRef transfer_register_by_rows(const GroupTransfer *transfer, int span, int first,
                                              LLVMValueRef value)
{
    const AccessGroup *group = transfer->group;
    int lanes = lanes_per_register(transfer->widener);
    LLVMValueRef merged = NULL;
    for (int start = 0; start < lanes; start += span) {
        int lane = (first + start) / span;
        int32_t owners[MAX_LANES];
        for (int i = 0; i < lanes; i++)
            owners[i] = i / span == start / span && group->members[i % span] ? lane : NO_ELEMENT;
        LaneAddresses moved = transfer->addresses;
        moved.base = pointer_plus(transfer->builder, moved.base, -start * group->bytes);
        const GroupTransfer own = for_one_lane(transfer, lane);
        LLVMValueRef row = vector_access(&own, lane_address(transfer->widener, &moved, lane), value,
                                         element_mask(transfer, owners, lanes));
        merged =
            merged && !value ? merge_loaded(transfer->builder, merged, row, group->bytes) : row;
    }
    return merged;
}

static void transfer_rows(const GroupTransfer *transfer, int span)
{
    int lanes = lanes_per_register(transfer->widener);
    int count = transfer->widener->width / lanes;
    for (int place = 0; place < span; place++) {
        LLVMValueRef parts[WFV_MAX_WIDTH] = {0};
        for (int part = 0; part < count; part++)
            parts[part] =
                transfer_register_by_rows(transfer, span, (place * count + part) * lanes,
                                          stored_slice(transfer, place, part * lanes, lanes));
        set_loaded(transfer, place, parts, count);
    }
}

// Takes one lane for each element of a window out of `places`; false if there were none left.
static bool take_window_lanes(int32_t *places, int first, int lanes, int window, int32_t *owners)
{
    bool found = false;
    for (int i = 0; i < lanes; i++)
        owners[i] = NO_ELEMENT;
    for (int lane = 0; lane < lanes; lane++) {
        int element = places[lane] - window * lanes;
        if (element < 0 || element >= lanes || owners[element] != NO_ELEMENT)
            continue;
        owners[element] = first + lane;
        places[lane] = NO_ELEMENT;
        found = true;
    }
    return found;
}

static LLVMValueRef transfer_register_by_windows(const GroupTransfer *transfer, int first,
                                                 int lanes)
{
    LLVMBuilderRef builder = transfer->builder;
    int32_t places[MAX_LANES];
    int32_t starts[MAX_LANES];
    int32_t unclaimed[MAX_LANES];
    int count = cover_with_windows(&transfer->addresses.spread.fixed, first, lanes,
                                   transfer->group->bytes, places, starts);
    memcpy(unclaimed, places, lanes * sizeof *places);
    LLVMValueRef windows[MAX_LANES] = {0};
    for (int window = 0; window < count; window++) {
        int32_t owners[MAX_LANES];
        take_window_lanes(unclaimed, first, lanes, window, owners);
        LLVMValueRef mask = element_mask(transfer, owners, lanes);
        LLVMValueRef value = stored_vector(transfer, 0);
        if (value)
            value = shuffle_pair(builder, value, NULL, owners, lanes);
        while (take_window_lanes(unclaimed, first, lanes, window, owners))
            mask = LLVMBuildOr(builder, mask, element_mask(transfer, owners, lanes), "");
        windows[window] = vector_access(
            transfer, pointer_plus(builder, transfer->addresses.base, starts[window]), value, mask);
    }
    return transfer->group->is_store ? NULL
                                     : shuffle_gather(transfer->widener, windows, places, lanes);
}

// Lane i holds i * step, or with `shifts` 1 << i.
static LLVMValueRef ramp(LLVMBuilderRef builder, int lanes, int step, bool shifts)
{
    int32_t values[WFV_MAX_WIDTH];
    for (int lane = 0; lane < lanes; lane++)
        values[lane] = shifts ? (int32_t)(1U << lane) : lane * step;
    return widened_constant(ir_builder_int_type(builder, 32), values, lanes);
}

static LLVMValueRef lane_everywhere(LLVMBuilderRef builder, LLVMValueRef vector, int lane)
{
    int32_t picks[WFV_MAX_WIDTH];
    int count = ir_element_count(LLVMTypeOf(vector));
    for (int i = 0; i < count; i++)
        picks[i] = lane;
    return shuffle_pair(builder, vector, NULL, picks, count);
}

// The elements that some active lane picks, when the picks rise from zero and skip none.
static LLVMValueRef picked_elements(const GroupTransfer *transfer, LLVMValueRef picks, int first)
{
    LLVMBuilderRef builder = transfer->builder;
    LLVMTypeRef type = LLVMTypeOf(picks);
    int lanes = ir_element_count(type);
    if (!transfer->widener->mask)
        return LLVMBuildICmp(builder, LLVMIntSLE, ramp(builder, lanes, 1, false),
                             lane_everywhere(builder, picks, lanes - 1), "");
    LLVMValueRef active = shuffle_slice(builder, transfer->widener->mask, first, lanes);
    LLVMValueRef bits = LLVMBuildShl(builder, ir_constant(type, 1), picks, "");
    bits = LLVMBuildSelect(builder, active, bits, LLVMConstNull(type), "");
    for (int distance = 1; distance < lanes; distance *= 2) {
        int32_t partners[MAX_LANES];
        for (int lane = 0; lane < lanes; lane++)
            partners[lane] = lane ^ distance;
        bits = LLVMBuildOr(builder, bits, shuffle_pair(builder, bits, NULL, partners, lanes), "");
    }
    bits = LLVMBuildAnd(builder, bits, ramp(builder, lanes, 1, true), "");
    return LLVMBuildICmp(builder, LLVMIntNE, bits, LLVMConstNull(type), "");
}

static LLVMValueRef first_index(const GroupTransfer *transfer, int lane)
{
    return LLVMBuildExtractElement(transfer->builder, transfer->addresses.index,
                                   ir_i32(transfer->builder, lane), "");
}

static LLVMValueRef load_register_sliding(const GroupTransfer *transfer, int first, int lanes)
{
    LLVMBuilderRef builder = transfer->builder;
    LLVMValueRef start = first_index(transfer, first);
    LLVMValueRef indices = shuffle_slice(builder, transfer->addresses.index, first, lanes);
    LLVMValueRef picks = LLVMBuildSub(builder, indices, ir_build_splat(builder, start, lanes), "");
    LLVMValueRef pointer = lane_addresses_at(transfer->widener, &transfer->addresses, start);
    LLVMValueRef window =
        vector_access(transfer, pointer, NULL, picked_elements(transfer, picks, first));
    return wide_shuffle_by_indices(builder, window, picks);
}

// The permutation is its own inverse, so it takes lanes to elements as well as elements to lanes.
static LLVMValueRef transfer_register_butterfly(const GroupTransfer *transfer, int first, int lanes)
{
    LLVMBuilderRef builder = transfer->builder;
    LLVMValueRef start =
        LLVMBuildAnd(builder, first_index(transfer, first), ir_i32(builder, -lanes), "");
    LLVMValueRef indices = shuffle_slice(builder, transfer->addresses.index, first, lanes);
    LLVMTypeRef type = LLVMTypeOf(indices);
    LLVMValueRef picks = LLVMBuildAnd(builder, indices, ir_constant(type, lanes - 1), "");
    LLVMValueRef mask = shuffle_slice(builder, widener_mask(transfer->widener), first, lanes);
    if (transfer->widener->mask) {
        mask = wide_shuffle_by_indices(builder, LLVMBuildSExt(builder, mask, type, ""), picks);
        mask = LLVMBuildICmp(builder, LLVMIntNE, mask, LLVMConstNull(type), "");
    }
    LLVMValueRef pointer = lane_addresses_at(transfer->widener, &transfer->addresses, start);
    LLVMValueRef value = stored_slice(transfer, 0, first, lanes);
    if (value)
        return vector_access(transfer, pointer, wide_shuffle_by_indices(builder, value, picks),
                             mask);
    return wide_shuffle_by_indices(builder, vector_access(transfer, pointer, NULL, mask), picks);
}

typedef LLVMValueRef RegisterTransfer(const GroupTransfer *transfer, int first, int lanes);

static void transfer_registers(const GroupTransfer *transfer, RegisterTransfer *transfer_one)
{
    int lanes = lanes_per_register(transfer->widener);
    int count = transfer->widener->width / lanes;
    LLVMValueRef parts[WFV_MAX_WIDTH] = {0};
    for (int part = 0; part < count; part++)
        parts[part] = transfer_one(transfer, part * lanes, lanes);
    set_loaded(transfer, 0, parts, count);
}

static void transfer_gathered(const GroupTransfer *transfer)
{
    const AccessGroup *group = transfer->group;
    for (int place = 0; place < group->extent; place++) {
        if (!group->members[place])
            continue;
        LaneAddresses moved = transfer->addresses;
        moved.base = pointer_plus(transfer->builder, moved.base, place * group->bytes);
        LLVMValueRef loaded =
            vector_access(transfer, lane_addresses_vector(transfer->widener, &moved),
                          stored_vector(transfer, place), widener_mask(transfer->widener));
        set_loaded(transfer, place, &loaded, 1);
    }
}

static void transfer_by_lane(const GroupTransfer *transfer)
{
    const Widener *widener = transfer->widener;
    const AccessGroup *group = transfer->group;
    LLVMValueRef *vectors = transfer->record->vectors;
    for (int lane = 0; lane < widener->width; lane++) {
        LLVMValueRef record = lane_address(widener, &transfer->addresses, lane);
        LLVMValueRef active = widener_lane_active(widener, lane);
        const GroupTransfer own = for_one_lane(transfer, lane);
        for (int place = 0; place < group->extent; place++) {
            if (!group->members[place])
                continue;
            LLVMValueRef pointer = pointer_plus(transfer->builder, record, place * group->bytes);
            LLVMValueRef value = stored_vector(transfer, place);
            if (value)
                value = wide_extract(transfer->builder, value, group->type, lane);
            value = scalar_access(&own, pointer, value, active);
            if (!group->is_store)
                vectors[place] = wide_insert(transfer->builder, vectors[place], value, lane);
        }
    }
}

// The highest set bit of a register's mask is at 31 less its leading zeros. Any lane will do if
// there is none.
static LLVMValueRef last_active_value(const Widener *widener, LLVMValueRef vector)
{
    LLVMBuilderRef builder = widener->builder;
    if (!widener->mask)
        return LLVMBuildExtractElement(builder, vector, ir_i32(builder, widener->width - 1), "");
    int lanes = lanes_per_register(widener);
    LLVMTypeRef word = ir_builder_int_type(builder, 32);
    LLVMValueRef last = NULL;
    for (int first = 0; first < widener->width; first += lanes) {
        LLVMValueRef active = shuffle_slice(builder, widener->mask, first, lanes);
        LLVMValueRef bits = LLVMBuildZExt(
            builder, LLVMBuildBitCast(builder, active, ir_builder_int_type(builder, lanes), ""),
            word, "");
        LLVMValueRef arguments[] = {bits, LLVMConstNull(ir_builder_int_type(builder, 1))};
        LLVMValueRef zeros = ir_build_intrinsic(builder, "llvm.ctlz", &word, 1, arguments, 2);
        LLVMValueRef lane =
            LLVMBuildAnd(builder, LLVMBuildNot(builder, zeros, ""), ir_i32(builder, lanes - 1), "");
        LLVMValueRef value = LLVMBuildExtractElement(
            builder, shuffle_slice(builder, vector, first, lanes), lane, "");
        last =
            last ? LLVMBuildSelect(builder, LLVMBuildIsNotNull(builder, bits, ""), value, last, "")
                 : value;
    }
    return last;
}

// The last active lane's value is the one that stays.
static void transfer_at_one_address(const GroupTransfer *transfer)
{
    const Widener *widener = transfer->widener;
    LLVMBuilderRef builder = transfer->builder;
    LLVMValueRef stored = stored_vector(transfer, 0);
    LLVMValueRef value = stored ? last_active_value(widener, stored) : NULL;
    value = scalar_access(transfer, transfer->addresses.base, value, widener_any_lane(widener));
    if (!stored)
        transfer->record->vectors[0] = ir_build_splat(builder, value, widener->width);
}

static void follow_plan(const GroupTransfer *transfer, const AccessPlan *plan)
{
    LaneRecord *record = transfer->record;
    if (plan_has_memory_order(plan) && transfer->group->is_store && !record->in_memory_order)
        shuffle_to_memory_order(transfer->widener, record->vectors, plan->span);
    record->in_memory_order = plan_has_memory_order(plan);
    switch (plan->method) {
    case ACCESS_UNIFORM:
        transfer_at_one_address(transfer);
        break;
    case ACCESS_DENSE:
        transfer_dense(transfer, plan->span);
        break;
    case ACCESS_WINDOWS:
        transfer_registers(transfer, transfer_register_by_windows);
        break;
    case ACCESS_ROWS:
        transfer_rows(transfer, plan->span);
        break;
    case ACCESS_SLIDING:
        transfer_registers(transfer, load_register_sliding);
        break;
    case ACCESS_BUTTERFLY:
        transfer_registers(transfer, transfer_register_butterfly);
        break;
    case ACCESS_GATHER:
        transfer_gathered(transfer);
        break;
    case ACCESS_BY_LANE:
        transfer_by_lane(transfer);
        break;
    }
}

// Whether some active lane's index is not where the likely step would put it.
static LLVMValueRef strays_from_step(const GroupTransfer *transfer, LLVMValueRef start)
{
    const Widener *widener = transfer->widener;
    LLVMBuilderRef builder = transfer->builder;
    LLVMValueRef expected =
        LLVMBuildAdd(builder, ir_build_splat(builder, start, widener->width),
                     ramp(builder, widener->width, transfer->group->likely_step, false), "");
    LLVMValueRef strays =
        LLVMBuildICmp(builder, LLVMIntNE, transfer->addresses.index, expected, "");
    return widener_any(widener, widener_restrict(widener, strays));
}

static void follow_tested_plans(const GroupTransfer *transfer)
{
    const Widener *widener = transfer->widener;
    const AccessGroup *group = transfer->group;
    LLVMBuilderRef builder = transfer->builder;
    LLVMValueRef start;
    LLVMValueRef strays;
    if (group->plan.method == ACCESS_SLIDING) {
        start = clamped_count_build(widener, transfer->addresses.spread.index, &strays);
    } else {
        start = LLVMBuildFreeze(builder, first_index(transfer, 0), "");
        strays = strays_from_step(transfer, start);
    }
    LLVMBasicBlockRef join = widener_new_block(widener, "accessed");
    LLVMBasicBlockRef blocks[] = {widener_new_block(widener, "scattered"),
                                  widener_new_block(widener, "strided")};
    hint_set_chance(
        LLVMBuildCondBr(builder, strays, blocks[0], blocks[1]),
        1 - heuristic_real(widener->analysis->costs.heuristics, HEURISTIC_STRIDE_CHANCE));
    LaneRecord records[] = {*transfer->record, *transfer->record};
    for (int is_fast = 0; is_fast < 2; is_fast++) {
        const AccessPlan *plan = is_fast ? &group->fast_plan : &group->plan;
        GroupTransfer side = *transfer;
        side.record = &records[is_fast];
        LLVMPositionBuilderAtEnd(builder, blocks[is_fast]);
        if (is_fast)
            side.addresses.base = lane_addresses_at(widener, &transfer->addresses, start);
        follow_plan(&side, plan);
        if (!group->is_store && side.record->in_memory_order)
            shuffle_to_lane_order(widener, side.record->vectors, plan->span);
        LLVMBuildBr(builder, join);
    }
    LLVMPositionBuilderAtEnd(builder, join);
    for (int place = 0; place < group->extent && !group->is_store; place++) {
        if (!group->members[place])
            continue;
        LLVMValueRef phi = LLVMBuildPhi(builder, LLVMTypeOf(records[0].vectors[place]), "");
        for (int side = 0; side < 2; side++)
            ir_add_incoming(phi, records[side].vectors[place], blocks[side]);
        transfer->record->vectors[place] = phi;
    }
}

static GroupTransfer begin_transfer(const Widener *widener, const AccessGroup *group,
                                    LaneRecord *record)
{
    LLVMValueRef pointer = access_pointer(group->members[group->leader]);
    return (GroupTransfer){
        .widener = widener,
        .builder = widener->builder,
        .group = group,
        .addresses = lane_addresses_build(widener, pointer, -group->leader * group->bytes),
        .record = record};
}

void transfer_group(const Widener *widener, const AccessGroup *group, LaneRecord *record)
{
    GroupTransfer transfer = begin_transfer(widener, group, record);
    for (int place = 0; place < MAX_SPAN; place++)
        if (!record->vectors[place])
            record->vectors[place] = LLVMGetPoison(LLVMVectorType(group->type, widener->width));
    if (group->has_fast_plan)
        follow_tested_plans(&transfer);
    else
        follow_plan(&transfer, &group->plan);
}

LLVMValueRef transfer_uniform(const Widener *widener, const AccessGroup *group, LLVMValueRef value)
{
    GroupTransfer transfer = begin_transfer(widener, group, NULL);
    return scalar_access(&transfer, transfer.addresses.base, value, widener_any_lane(widener));
}
