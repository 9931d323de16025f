// A model of an innermost loop or of straight code, which says whether replacing a cone by one
// operation saves cycles. It weighs the load on each unit against the longest chain and the longest
// recurrence. So a multiply-accumulate of three cycles does not replace the addition of a sum that
// would then hold up its loop, and operations do not crowd into a unit that has few slots.
#pragma once

#include "target/cost/frequencies.h"
#include "target/cost/workload.h"
#include "target/match/cuts.h"
#include "target/match/memory_order.h"

enum { REGION_OPERANDS = 4, NOT_IN_REGION = -1, NO_REPLACEMENT = -1 };

typedef struct RegionNode {
    LLVMValueRef instruction;
    int operand_count; // of those inside the region
    int operands[REGION_OPERANDS];
    int carried; // for a phi of a loop's header, the node whose value it gets from the latch
    int uses;
    int replacement; // the one that region_choose has put here
    bool dies_unused;
    unsigned waits; // for a load, a bit for each of the region's `stores` that it must follow
    double weight;  // how often it runs, for one run of the region
    OperationCost cost;
    double helpers; // further operations of the ALU, which a replacement needs
    double ready;   // the cycle of its result; late if it is on a recurrence
} RegionNode;

typedef struct MatchRegion {
    const CostModel *model;
    ARRAY(RegionNode) nodes; // each after its operands
    PointerIndex numbers;
    PointerSet
        invariants; // the scalars from outside, and the constants, that it needs in registers
    int invariant_count;
    bool is_loop;
    bool overlaps;     // its iterations will be pipelined
    bool counts_slots; // alone, because it is not yet known what will overlap with it
    double trips;
    double frequency; // for one call of the function
    Workload work;
    double depth;
    int stores[MAX_ORDERED_STORES]; // nodes, or NOT_IN_REGION
    double recurrence;
    bool waits_for_memory; // the longest recurrence is through it
    double cycles;
} MatchRegion;

typedef ARRAY(MatchRegion) MatchRegionArray;

// In the order of the code.
MatchRegionArray match_regions_of(LLVMValueRef function, const CostModel *model, bool count_slots);
void match_regions_free(MatchRegionArray *regions);

typedef struct Replacement {
    int root;
    Cut cut;
    OperationCost cost;
    double helpers;
} Replacement;

// The operations that would no longer run if the root were computed from the cut for nothing.
Workload region_saving(MatchRegion *region, int root, const Cut *cut);

// Makes those replacements that save cycles, in the nodes alone. The most promising come first.
void region_choose(MatchRegion *region, const Replacement *replacements, int count);

static inline bool region_node_is_dead(const RegionNode *node)
{
    return node->dies_unused && node->uses == 0;
}

// The operations that it costs to have one more value in a register, such as a constant for a
// source.
double region_register_cost(const MatchRegion *region, LLVMValueRef value);

// A result holds its register for its whole latency. This gives the operations that it costs to do
// so for longer than the instructions that are saved did together.
double region_lifetime_cost(const MatchRegion *region, const OperationCost *cost,
                            const Workload *saving);

// 0 for a value from outside.
double region_ready(const MatchRegion *region, LLVMValueRef value);

// For each node, whether it depends on what `root` was in the iteration before. Free it with
// g_free.
bool *region_fed_back(const MatchRegion *region, int root);
