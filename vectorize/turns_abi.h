// Between a launcher whose work-items take turns (regions/turns.h) and the scheduler on the core
// that says whose turn it is. Both include this file.
#pragma once

#include <stdint.h>

// Why a work-item ends its turn.
typedef enum TurnWait {
    WAIT_FOR_LANES,            // those of its sub-group that are still to come this way
    WAIT_AT_SUB_GROUP_BARRIER, // likewise
    WAIT_FOR_OTHER_SUB_GROUPS, // it polls memory, so they get their turns first
    WAIT_AT_BARRIER,
} TurnWait;

// Is told of each turn that starts elsewhere than at the kernel's entry or after a barrier.
typedef void TurnObserver(uint32_t item, uint32_t sub_group_size, TurnWait waited);

#define TURNS_BEGIN_FUNCTION "__slotwise_turns_begin"
#define TURNS_NEXT_FUNCTION "__slotwise_turns_next"
#define TURNS_PLACE_FUNCTION "__slotwise_turns_place"
#define TURNS_WAIT_FUNCTION "__slotwise_turns_wait"
#define TURNS_LANE_FUNCTION "__slotwise_turns_lane"
#define TURNS_READ_FUNCTION "__slotwise_turns_read"
#define TURNS_BALLOT_FUNCTION "__slotwise_turns_ballot"

// For the launcher. A place is a region's number: 0 is both the kernel's entry and its end.

// Starts a group. The observer may be NULL.
void turns_begin(uint32_t item_count, uint32_t sub_group_size,
                 TurnObserver *observer) __asm__(TURNS_BEGIN_FUNCTION);
// Takes the place at which the last turn ended. Gives the work-item that is next, or -1.
int32_t turns_next(uint32_t place) __asm__(TURNS_NEXT_FUNCTION);
// Where that work-item goes on.
uint32_t turns_place(void) __asm__(TURNS_PLACE_FUNCTION);

// For the work-item.

// The last thing in its turn. The lanes that go on with it may read `value`.
void turns_wait(TurnWait wait, uint32_t value) __asm__(TURNS_WAIT_FUNCTION);
uint32_t turns_lane(void) __asm__(TURNS_LANE_FUNCTION);
// Gives `otherwise` unless the lane exists and has gone on from the same place.
uint32_t turns_read(uint32_t lane, uint32_t otherwise) __asm__(TURNS_READ_FUNCTION);
// A bit for each of those lanes whose value is not zero.
uint64_t turns_ballot(void) __asm__(TURNS_BALLOT_FUNCTION);
