// The interface of a plug-in that assigns operations to clusters. It is one C file that defines
// slotwise_assign:
//
//     cc -O2 -shared -fPIC $(pkg-config --cflags slotwise) mine.c -o mine.so
//     slotwise run cldemo --machine vliw4 --set clusters=2 --assign ./mine.so
//
// Slotwise asks it about each loop that may be pipelined, and about each block that the slots of
// its present clusters hold up. It then adds the copies, and hands the result to the scheduler.
#pragma once

#include "slotwise_scheduler.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { SLOTWISE_CLUSTERS_VERSION = 1 };

typedef struct SlotwiseChoice {
    uint32_t clusters; // bit n is set if the op may go to cluster n
    // It is repeated in every cluster that needs its result, whatever the answer says.
    bool is_repeated;
} SlotwiseChoice;

// One copy brings it to all its readers in one other cluster.
typedef struct SlotwiseOperand {
    int op; // which writes it, or SLOTWISE_ON_ENTRY
    SlotwiseFile file;
    int home;        // the cluster that has it on entry; a loop copies it before it starts
    uint32_t wanted; // the clusters in which the code after a block needs it
} SlotwiseOperand;

typedef struct SlotwiseRead {
    int operand;
    int op;
    int distance;
} SlotwiseRead;

typedef struct SlotwiseRegion {
    int version; // of this interface; later ones only add fields at the end of this struct
    bool is_loop;
    int cluster_count;
    int slot_count; // each cluster has an equal run of them
    uint32_t copy_slots;
    int copy_latency;
    int lower_bound; // on the II of a loop or the length of a block, with no copies
    int registers[SLOTWISE_NO_RESULT]; // in each cluster

    int op_count;
    const SlotwiseOp *ops;
    const SlotwiseChoice *choices; // one for each op
    const int *order; // every op once, so that each edge of distance zero leads forward
    int edge_count;
    const SlotwiseEdge *edges;
    int operand_count;
    const SlotwiseOperand *operands;
    int read_count;
    const SlotwiseRead *reads; // in the order of their ops
} SlotwiseRegion;

// Fills in a cluster for every op and returns true; or returns false to leave the region to `auto`.
bool slotwise_assign(const SlotwiseRegion *region, int *cluster);

#ifdef __cplusplus
}
#endif
