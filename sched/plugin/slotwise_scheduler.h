// The interface of a scheduler plug-in for Slotwise. A plug-in is one C file that defines
// slotwise_schedule for loops, slotwise_schedule_block for all other code, or both:
//
//     cc -O2 -shared -fPIC $(pkg-config --cflags slotwise) mine.c -o mine.so
//     slotwise run cldemo --sched ./mine.so
//
// Slotwise calls the first for each loop with rising initiation intervals (II), from the loop's
// lower bound, until it succeeds. It checks the schedule, assigns the registers, and writes the
// prologue, steady state and epilogues. A schedule that needs too many registers is repaired, or
// under
// `--disable repair` refused.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { SLOTWISE_SCHEDULER_VERSION = 4, SLOTWISE_MAX_CLUSTERS = 4 };

typedef enum SlotwiseFile { SLOTWISE_SCALAR, SLOTWISE_VECTOR, SLOTWISE_NO_RESULT } SlotwiseFile;

typedef struct SlotwiseOp {
    const char *name;
    const char *unit_name;
    int unit;       // from 0 to unit_count - 1
    uint32_t slots; // bit n is set if it may issue in slot n
    int latency;
    int busy; // words until its slot takes another op of this unit; 1 if the unit is pipelined
    SlotwiseFile writes;
} SlotwiseOp;

// Asks for time[to] + distance * ii >= time[from] + latency.
typedef struct SlotwiseEdge {
    int from;
    int to;
    int latency;
    int distance;
    bool value; // `to` reads the register that `from` writes
} SlotwiseEdge;

// The result of `op` stays live until `branch` has issued, `distance` iterations later.
typedef struct SlotwiseHold {
    int op;
    int branch;
    int distance;
} SlotwiseHold;

typedef enum SlotwiseRefusal {
    SLOTWISE_NOT_REFUSED,
    SLOTWISE_TOO_MANY_LIVE, // its MaxLive exceeded `registers`
    SLOTWISE_NOT_ALLOCATED, // its MaxLive fitted, but its lifetimes could not all be given
                            // registers
} SlotwiseRefusal;

// From version 4. Ops have their clusters before they are scheduled, the copies between clusters
// are among them, and each op's `slots` are only those that it can reach its registers from. So a
// plug-in may ignore all this. Its other counts of registers are sums over the clusters.
typedef struct SlotwiseClusters {
    int count;        // each has an equal run of the slots
    const int *of_op; // where each op's result is, or else its operands
    int registers[SLOTWISE_MAX_CLUSTERS][SLOTWISE_NO_RESULT];
} SlotwiseClusters;

typedef struct SlotwiseLoop {
    int version; // of this interface; later ones only add fields at the end of this struct
    int slot_count;
    int unit_count;
    int res_mii;
    int rec_mii;
    int op_count;
    const SlotwiseOp *ops;
    const int *order; // every op once, so that each edge of distance zero leads forward
    int edge_count;
    const SlotwiseEdge *edges;

    // From version 2. A result is live from its op's time until its last reader's, and at least
    // for the op's latency. The arrays are indexed by SlotwiseFile.
    int registers[SLOTWISE_NO_RESULT]; // for the results; INT_MAX if there is no limit
    int hold_count;
    const SlotwiseHold *holds;
    SlotwiseRefusal refusal; // why the latest answer for this loop was of no use
    int refused_ii;
    int refused_max_live[SLOTWISE_NO_RESULT];

    SlotwiseClusters clusters;
} SlotwiseLoop;

// Fills in a time from 0 up and a slot for every op, and returns true; or returns false to be asked
// again with a larger II. No two ops may have the same slot and the same time modulo `ii`.
bool slotwise_schedule(const SlotwiseLoop *loop, int ii, int *time, int *slot);

// From version 3: straight-line code, which may have exits in its middle. An op's time is the
// number of its word, so one answer both schedules and packs.

enum { SLOTWISE_ON_ENTRY = -1 };

typedef struct SlotwiseTiming {
    int release; // the op's first possible time, since earlier blocks leave results in flight
    int tail;    // the next block should start no sooner than this many words after the op
    double exit_chance; // that the op, if it is reached, branches out of the block
} SlotwiseTiming;

// It has a register from the time of `op` until that op's latency and all its uses have passed.
typedef struct SlotwiseValue {
    int op; // which writes it, or SLOTWISE_ON_ENTRY
    SlotwiseFile file;
} SlotwiseValue;

// The value's register may be written again from time[op] + lag.
typedef struct SlotwiseUse {
    int value;
    int op; // op_count if the value outlives the block
    int lag;
} SlotwiseUse;

typedef struct SlotwiseBlock {
    int version; // later ones only add fields at the end of this struct
    int slot_count;
    int unit_count;
    int op_count;
    const SlotwiseOp *ops;
    const SlotwiseTiming *timings; // one for each op
    const int *order;              // every op once, so that each edge leads forward
    int edge_count;
    const SlotwiseEdge *edges; // only `from`, `to` and `latency` are set
    int latest_time;           // that an answer may hold; one op after another needs no more

    int registers[SLOTWISE_NO_RESULT]; // for the values; INT_MAX if there is no limit
    int value_count;
    const SlotwiseValue *values;
    int use_count;
    const SlotwiseUse *uses;
    // Every value has its register already, and the edges protect it: any valid answer fits.
    bool is_allocated;

    SlotwiseClusters clusters;
} SlotwiseBlock;

// Fills in a time and a slot for every op, and returns true; or returns false to leave the block to
// Slotwise's list scheduler. If the answer does not fit the registers, it is asked once more, with
// `is_allocated`.
bool slotwise_schedule_block(const SlotwiseBlock *block, int *time, int *slot);

#ifdef __cplusplus
}
#endif
