// The names by which passes leave facts in IR for later ones: all of the project's own, and those
// of LLVM's that it reads or writes. hints.h has the accessors for loop properties.
#pragma once

// Properties of a loop, in the LOOP_METADATA of its latch's branch.

#define LOOP_METADATA "llvm.loop"
// The work-items or source iterations that one iteration covers; 1 if it is absent.
#define LOOP_ITEMS "slotwise.loop.items"
// A guess at the trip count, better than the usual one.
#define LOOP_EXPECTED_TRIPS "slotwise.loop.expected_trips"
// The work-items that a loop over them usually covers in all.
#define LOOP_USUAL_LENGTH "slotwise.loop.usual_length"
// The back end reports what it costs under this number (target/cost/loop_costs.h).
#define LOOP_TRIAL_TAG "slotwise.loop.trial_tag"
// It covers a row of the range less its edges, so its trip count is seldom a round number.
#define LOOP_INTERIOR "slotwise.loop.interior"
// It runs what an unrolled loop leaves over, and is to be unrolled by this factor itself.
#define LOOP_REMAINDER_COPIES "slotwise.loop.remainder_copies"
// Its addresses and its counter are in their final form.
#define LOOP_REDUCED "slotwise.loop.reduced"
// Its latch tests only a counter that runs down to zero, for a hardware loop to take over.
#define LOOP_COUNTED "slotwise.loop.counted"
// Its iterations are work-items or groups, so a parallel access meets no other one, not even an
// atomic, in another iteration.
#define LOOP_RACE_FREE "slotwise.loop.race_free"
// vectorize/loops has decided how it runs.
#define LOOP_PLANNED "slotwise.loop.planned"
// What it decided and why, as a phrase for the user.
#define LOOP_REMARK "slotwise.loop.remark"
// Its number in a copy of its function on which LLVM's loop vectorizer is tried.
#define LOOP_ON_TRIAL "slotwise.loop.on_trial"
#define LOOP_PARALLEL "llvm.loop.parallel_accesses"
#define LOOP_NO_UNROLLING "llvm.loop.unroll.disable"
#define LOOP_UNROLL "llvm.loop.unroll.enable"
#define LOOP_UNROLL_FULLY "llvm.loop.unroll.full"
#define LOOP_UNROLL_COUNT "llvm.loop.unroll.count"
#define LOOP_AFTER_UNROLLING "llvm.loop.unroll.followup_unrolled"
#define LOOP_UNROLLING_REMAINDER "llvm.loop.unroll.followup_remainder"
#define LOOP_VECTORIZE "llvm.loop.vectorize.enable"
#define LOOP_VECTOR_WIDTH "llvm.loop.vectorize.width"
#define LOOP_PREDICATE "llvm.loop.vectorize.predicate.enable"
#define LOOP_FOLLOW_UP "llvm.loop.vectorize.followup_all"
#define LOOP_INTERLEAVE_COUNT "llvm.loop.interleave.count"
#define LOOP_IS_VECTORIZED "llvm.loop.isvectorized"
#define LOOP_NO_PIPELINING "llvm.loop.pipeline.disable"
#define LOOP_INTERVAL "llvm.loop.pipeline.initiationinterval"
#define LOOP_DISTRIBUTE "llvm.loop.distribute.enable"
#define LOOP_JAM "llvm.loop.unroll_and_jam.enable"
#define LOOP_JAM_COUNT "llvm.loop.unroll_and_jam.count"

// Names of alias scopes, which are the only metadata of an access that reaches machine code.

// The access has no loop-carried dependence.
#define INDEPENDENT_SCOPE "slotwise.independent"
// The load runs, at the same address, whether or not its loop takes a detour (certain_loads.h).
#define CERTAIN_SCOPE "slotwise.certain"

// Kinds of metadata on an instruction.

// The jump that ends a detour.
#define DETOUR_METADATA "slotwise.detour"
// A rare branch out of a loop, to a copy that runs the remaining iterations with the same loads.
#define HANDOVER_METADATA "slotwise.handover"
// A branch whose weights are only a guess about data.
#define GUESSED_METADATA "slotwise.guessed"
// A conversion to float, with "signed" or "unsigned" and the largest magnitude of its integer.
#define MAGNITUDE_METADATA "slotwise.magnitude"
// A pointer to an object that no other pointer reaches. On a parameter it is an attribute.
#define DISTINCT_MARK "slotwise.distinct"
// An instruction that will become part of a defined operation. On the last of them, it holds that
// operation's index.
#define FUSED_METADATA "slotwise.fused"
// The number of the one lane that an access of a widened function is made for.
#define LANE_METADATA "slotwise.lane"
// A pointer that is one of the kernel's arguments.
#define ARGUMENT_MARK "slotwise.argument"
// Holds a loop's own properties while the unroller of kernels has replaced them.
#define SAVED_LOOP_METADATA "slotwise.own.loop"
// A private array that is laid out by lane, with the size of its elements.
#define ELEMENT_BYTES_METADATA "slotwise.lane.bytes"

// An attribute of a function with a loop that is jammed in scalar registers since lanes would lose.
// The SLP vectorizer would pack the copies again, so it skips the function.
#define JAMMED_MARK "slotwise.jammed"
// An attribute of a kernel's launchers and group functions.
#define LAUNCHER_MARK "slotwise.launcher"
// Attributes with which `explain --what-if` measures what aliasing costs; the code may be wrong.
// Accesses that start from different pointers are taken to be apart,
#define ASSUME_DISTINCT_MARK "slotwise.assume.distinct"
// and so are those of different iterations.
#define ASSUME_INDEPENDENT_MARK "slotwise.assume.independent"

// Functions, or the starts of their names.

// A defined operation (operation_calls.h). To LLVM it is an intrinsic that it does not know.
#define OPERATION_PREFIX "llvm.slotwise.op."
// A call of it keeps an array in memory.
#define PIN_FUNCTION "slotwise.pin"
// The outlined form of a vector operation of software arithmetic.
#define HELPER_PREFIX "slotwise.lanes."
// A value in lane 0, and its least over the active lanes (lane_queries.h).
#define LANE_BASE_PREFIX "slotwise.lanes.base."
#define LANE_LEAST_PREFIX "slotwise.lanes.least."

// The named metadata in which a module records its machine's text.
#define MACHINE_METADATA "slotwise.machine"
// Named metadata of a member of a library.
#define LIBRARY_METADATA "slotwise.library"
// Named metadata of a module that was built with -cl-opt-disable.
#define UNOPTIMIZED_METADATA "slotwise.unoptimized"
