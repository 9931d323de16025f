// Who last wrote and read each byte of a buffer, and from that whether an access races.
//
// The reference run gives one work-item at a time a turn, which lasts to its next barrier or its
// end, and numbers the turns in order. Two accesses are unordered if they are in different groups,
// or in different turns between the same two barriers. So three numbers take the place of the
// vector clocks of a general race detector. A sub-group's barrier starts new turns too, which
// follow the earlier ones of that sub-group alone.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Turn {
    uint32_t item;
    uint32_t sub_group_barriers; // that it has passed since the group's last barrier
} Turn;

typedef struct AccessClock {
    uint32_t turn;        // from 1
    uint32_t phase_start; // the first turn since the group's last barrier
    uint32_t group_start;
    const Turn *turns;       // from phase_start on
    uint32_t sub_group_size; // 0 until one has passed a barrier
} AccessClock;

typedef enum AccessKind { ACCESS_KIND_READ, ACCESS_KIND_WRITE, ACCESS_KIND_ATOMIC } AccessKind;

enum { MARK_SITE_BITS = 24, MARK_OPERATION_BITS = 5 };

// An access, as it is remembered.
typedef struct Mark {
    uint32_t turn; // 0 for none
    uint32_t site : MARK_SITE_BITS;
    uint32_t kind : 2;                        // an AccessKind
    uint32_t changes : 1;                     // it left other bytes than it found
    uint32_t operation : MARK_OPERATION_BITS; // as in a CheckSite
} Mark;

typedef struct Conflicts {
    Mark race;           // an unordered access with which the result depends on the order
    bool order_shows;    // the same, but by way of atomics, where it is no fault
    bool some_unwritten; // by this group; of a read or an atomic
    bool some_written;
} Conflicts;

typedef struct History History;

// Each group has its own local memory. `budget` is the bytes that all histories together may still
// take, and must outlive this one; it goes below zero if accesses were forgotten for want of it.
History *history_new(uint32_t size, bool is_local, int64_t *budget);
void history_free(History *history);

// The access is in the clock's turn, and its bytes lie inside the buffer.
Conflicts history_add(History *history, const AccessClock *clock, Mark access, uint32_t offset,
                      uint32_t size);
