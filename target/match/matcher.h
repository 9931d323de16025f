// What the parts of target/match share while they look at one function.
#pragma once

#include "target/match/recognize.h"
#include "target/match/region.h"

// It is stale once an instruction is deleted.
typedef struct Matcher {
    const CostModel *model;
    CutFinder cuts;
    FactCache facts;
    MatchRegionArray regions;
} Matcher;

// The depth of the cones that the machine's operations may come from; 0 if none can be recognized.
int matching_depth(const Machine *machine);

Matcher matcher_create(LLVMValueRef function, const CostModel *model, int depth, bool count_slots);
void matcher_free(Matcher *matcher);

// Whether one operation for each register could give the value.
bool can_be_root(const Machine *machine, LLVMValueRef value);

// The operations that a saving comes to for each of the root's registers.
double saving_per_register(const Machine *machine, const Workload *saving, LLVMValueRef root);

// Deletes these instructions, and those of their cones that nothing else uses.
void delete_cones(const Machine *machine, const ValueArray *roots);
