// The analysis behind unrolling and strength reduction: an innermost loop, its trip count if that
// is known on entry, and its accesses sorted into streams. A stream is a set of addresses that
// advance by the same step at constant distances, so that one pointer with offsets serves them all.
// In `b[i] = a[i - 1] + a[i + 1]`, the two loads are one stream and the store is another.
#pragma once

#include "isa/machine/operations.h"
#include "target/cost/model.h"
#include "target/cost/trips.h"
#include "target/ir/ir.h"
#include "target/ir/pointer_map.h"
#include "target/shim/profile.h"

// start + step * iteration, with both computed before the loop. A pointer's step is in bytes.
typedef struct Affine {
    LLVMValueRef start;
    LLVMValueRef step;
} Affine;

typedef struct Stream {
    LLVMValueRef leader; // the address that the others are measured from
    Affine address;
    bool always_accessed; // in every iteration; so it cannot wrap around, and can end the loop
    bool has_short_offsets;
    bool can_be_indexed;  // its operations have one address, and none is a conditional store
    LLVMValueRef follows; // a pointer among the header's phis with the same step, or NULL
    int64_t lead;         // its distance in bytes from that pointer
} Stream;

typedef struct StreamAccess {
    LLVMValueRef instruction;
    int operand; // its address
    int stream;
    int64_t offset;
} StreamAccess;

// A value that the next iteration or the code after the loop needs.
typedef struct LiveOut {
    LLVMValueRef phi;   // in the header or in the exit
    LLVMValueRef value; // what the latch gives it
    Affine affine;      // of that value; zeroed if it has no such form
} LiveOut;

typedef ARRAY(LiveOut) CarriedArray;

typedef struct CountedLoop {
    BlockArray blocks; // the header first, and each after those that dominate it
    LLVMBasicBlockRef preheader;
    LLVMBasicBlockRef latch;
    LLVMBasicBlockRef exit;  // the latch's, or NULL; there may be other exits
    LLVMValueRef trips;      // an i32, in which 0 stands for 2^32; NULL if it is unknown
    TripCounts likely_trips; // left to the caller of counted_loop_find
    Heat heat;               // likewise
    bool is_for_hardware;    // likewise: a hardware loop will count it, if its trips are known
    const Machine *machine;
    ARRAY(Stream) streams;
    ARRAY(StreamAccess) accesses;
    CarriedArray inductions; // the header's phis
    CarriedArray results;    // the exit's
    ValueMap first_values;   // in the preheader, what values are in the first iteration
} CountedLoop;

// Needs loop-simplify and LCSSA form. It may leave unused instructions in the preheader.
bool counted_loop_find(Analyses *analyses, const IrLoop *loop, const Machine *machine,
                       CountedLoop *counted);
// Analysing a later loop may add phis to this one's header and exit; this records them.
void counted_loop_refresh(CountedLoop *counted);
void counted_loop_free(CountedLoop *counted);

// The instructions that the loop needs for anything but its streams' addresses and what follows
// from the trip count.
PointerSet counted_loop_needed(const CountedLoop *counted);
// Whether a register for each stream leaves enough for the rest of the body.
bool counted_loop_streams_fit(const CountedLoop *counted, const CostModel *model);
// 0 for a load and 1 for a store, masked or not; -1 for any other instruction.
int counted_loop_address_operand(LLVMValueRef instruction);
bool counted_loop_contains(const CountedLoop *counted, LLVMValueRef value);
const StreamAccess *counted_loop_access(const CountedLoop *counted, LLVMValueRef instruction);
LLVMValueRef affine_at(LLVMBuilderRef builder, Affine affine, LLVMValueRef iteration);
