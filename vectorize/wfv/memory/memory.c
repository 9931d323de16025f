#include "vectorize/wfv/memory/memory.h"

#include "vectorize/wfv/analysis/operands.h"
#include "vectorize/wfv/memory/bundles.h"
#include "vectorize/wfv/memory/transfer.h"

struct BlockMemory {
    AccessGroupArray groups;
    PointerIndex group_of_member;
    Bundles bundles;
};

BlockMemory *block_memory_plan(const Widener *widener, LLVMBasicBlockRef block)
{
    BlockMemory *memory = g_new0(BlockMemory, 1);
    memory->groups = access_groups_find(widener, block);
    for (int i = 0; i < memory->groups.count; i++)
        for (int place = 0; place < MAX_SPAN; place++)
            if (memory->groups.items[i].members[place])
                pointer_index_set(&memory->group_of_member, memory->groups.items[i].members[place],
                                  i);
    memory->bundles = bundles_find(widener, &memory->groups);
    return memory;
}

void block_memory_free(BlockMemory *memory)
{
    ARRAY_FREE(&memory->groups);
    pointer_index_free(&memory->group_of_member);
    bundles_free(&memory->bundles);
    g_free(memory);
}

static void widen_loads(BlockMemory *memory, Widener *widener, const AccessGroup *group)
{
    if (analysis_is_uniform(widener->analysis, group->members[0])) {
        widener_define(widener, group->members[0], transfer_uniform(widener, group, NULL));
        return;
    }
    LaneRecord record = {0};
    transfer_group(widener, group, &record);
    int bundle = bundle_of_values(&memory->bundles, group->members, group->extent);
    if (bundle != NO_BUNDLE) {
        for (int place = 0; place < group->extent; place++)
            memory->bundles.list.items[bundle].vectors[place] = record.vectors[place];
        bundle_define_members(widener, &memory->bundles.list.items[bundle]);
        return;
    }
    if (record.in_memory_order)
        shuffle_to_lane_order(widener, record.vectors, group->plan.span);
    for (int place = 0; place < group->extent; place++) {
        LLVMValueRef load = group->members[place];
        if (load)
            widener_define(
                widener, load,
                wide_reinterpret(widener->builder, record.vectors[place], LLVMTypeOf(load)));
    }
}

static void widen_stores(const BlockMemory *memory, const Widener *widener,
                         const AccessGroup *group)
{
    LLVMValueRef values[MAX_SPAN] = {0};
    for (int place = 0; place < group->extent; place++)
        values[place] = group->members[place] ? LLVMGetOperand(group->members[place], 0) : NULL;
    if (group->plan.method == ACCESS_UNIFORM && analysis_is_uniform(widener->analysis, values[0])) {
        transfer_uniform(widener, group, widener_base(widener, values[0]));
        return;
    }
    int bundle = group_can_be_bundled(group)
                     ? bundle_of_values(&memory->bundles, values, group->extent)
                     : NO_BUNDLE;
    LaneRecord record = {.in_memory_order = bundle != NO_BUNDLE};
    for (int place = 0; place < group->extent; place++) {
        if (bundle != NO_BUNDLE)
            record.vectors[place] = memory->bundles.list.items[bundle].vectors[place];
        else if (values[place])
            record.vectors[place] = wide_reinterpret(
                widener->builder, widener_wide(widener, values[place]), group->type);
    }
    transfer_group(widener, group, &record);
}

static const char *describe_plan(const AccessPlan *plan)
{
    switch (plan->method) {
    case ACCESS_UNIFORM:
        return "uniform: one scalar access for all lanes";
    case ACCESS_DENSE:
        return plan->span == 1 ? "widened: its addresses are consecutive"
                               : "widened: its addresses are strided, so vectors are shuffled";
    case ACCESS_WINDOWS:
        return "widened: its addresses are a fixed permutation of a few vectors";
    case ACCESS_ROWS:
        return "widened with its neighbours: one vector for each work-item, transposed";
    case ACCESS_SLIDING:
        return "widened: its index is clamped or scaled down, so one vector is shuffled";
    case ACCESS_BUTTERFLY:
        return "widened: its index is the id xor a uniform value, so one vector is shuffled";
    case ACCESS_GATHER:
        return "widened to a gather or scatter: its addresses are not consecutive";
    case ACCESS_BY_LANE:
        break;
    }
    return "left scalar: its addresses are not near each other, so it runs lane by lane";
}

static void remark_on_group(const Widener *widener, const AccessGroup *group)
{
    const char *how = group->has_fast_plan
                          ? "widened when a test at run time finds its addresses evenly spaced"
                          : describe_plan(&group->plan);
    if (widener->machine->lanes == 1 && group->plan.method > ACCESS_DENSE)
        how = "copied for each work-item: there are no lanes, or they would not pay";
    for (int place = 0; place < group->extent; place++)
        if (group->members[place])
            widener_remark(widener, group->members[place], "%s%s %s",
                           widener->mask ? "masked " : "", group->is_store ? "store" : "load", how);
}

bool block_memory_widen(BlockMemory *memory, Widener *widener, LLVMValueRef instruction)
{
    int number = pointer_index_get(&memory->group_of_member, instruction);
    if (number >= 0) {
        const AccessGroup *group = &memory->groups.items[number];
        if (instruction != group->members[group->leader])
            return true;
        if (group->is_store)
            widen_stores(memory, widener, group);
        else
            widen_loads(memory, widener, group);
        remark_on_group(widener, group);
        return true;
    }
    number = pointer_index_get(&memory->bundles.of_member, instruction);
    if (number == NO_BUNDLE)
        return false;
    Bundle *bundle = &memory->bundles.list.items[number];
    if (instruction == bundle->members[bundle->leader])
        bundle_widen(widener, &memory->bundles, bundle);
    return true;
}
