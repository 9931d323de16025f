// What metadata says about branches and loops. A loop's properties are on its latch's branch.
#pragma once

#include "target/ir/ir.h"

C_LINKAGE_BEGIN

// The work-items or source iterations that one iteration covers; 1 if it is absent.
#define LOOP_ITEMS "slotwise.loop.items"
// A guess at the trip count, better than the usual one.
#define LOOP_EXPECTED_TRIPS "slotwise.loop.expected_trips"
// It covers a row of the range less its edges, so its trip count is seldom a round number.
#define LOOP_INTERIOR "slotwise.loop.interior"
// Its addresses and its counter are in their final form.
#define LOOP_REDUCED "slotwise.loop.reduced"
#define LOOP_PARALLEL "llvm.loop.parallel_accesses"
#define LOOP_NO_UNROLLING "llvm.loop.unroll.disable"
// Its iterations are work-items or groups, so a parallel access meets no other one, not even an
// atomic, in another iteration.
#define LOOP_RACE_FREE "slotwise.loop.race_free"
// An access with an alias scope of this name has no loop-carried dependence.
#define INDEPENDENT_SCOPE "slotwise.independent"

// Whether a node's first operand is this string.
bool hint_is_named(LLVMContextRef context, LLVMMetadataRef node, const char *name);

LLVMMetadataRef hint_loop_property(LLVMValueRef branch, const char *name); // NULL if it is absent
int64_t hint_loop_number(LLVMValueRef branch, const char *name, int64_t otherwise);
// Both give the loop a new id, with the property added or replaced. `value` may be NULL.
void hint_set_loop_property(LLVMValueRef branch, const char *name, LLVMMetadataRef value);
void hint_set_loop_number(LLVMValueRef branch, const char *name, int64_t value);

// The chance, by its branch weights, that a terminator goes to a successor. False if it has none.
bool hint_chance(LLVMValueRef terminator, int successor, double *chance);
void hint_set_chance(LLVMValueRef branch, double chance_of_first);

C_LINKAGE_END
