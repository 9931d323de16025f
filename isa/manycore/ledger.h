// Where a manycore's cycles went. Node 0 is the master, and the workers follow row by row.
#pragma once

#include "isa/manycore/network/mesh.h"

// In every cycle, each core does one of these.
typedef enum Activity {
    ACTIVITY_COMPUTE,
    ACTIVITY_TRANSFER, // its task waits for the network, or it has none while its node's data moves
    ACTIVITY_BARRIER,  // its task waits for others in the node
    ACTIVITY_IDLE,
    ACTIVITY_COUNT
} Activity;

extern const char *const activity_names[ACTIVITY_COUNT];

enum { TIMELINE_STEPS = 128 };

typedef struct CoreLedger {
    uint64_t cycles[ACTIVITY_COUNT];
    uint64_t tasks;
} CoreLedger;

typedef struct NodeLedger {
    int place;
    int core_count;
    CoreLedger *cores;
    uint64_t off_cycles; // in which its cores count as idle
    uint64_t interrupts; // that it sent
    uint64_t overheats;
    uint64_t timeline[ACTIVITY_COUNT][TIMELINE_STEPS]; // in core-cycles
    uint64_t off_timeline[TIMELINE_STEPS];
} NodeLedger;

typedef struct Ledger {
    MeshShape mesh;
    uint64_t cycles;
    int step_bits; // a step of the timelines is 1 << step_bits cycles
    int node_count;
    NodeLedger *nodes;
    PlaceTraffic *traffic;
} Ledger;

Ledger ledger_start(const Platform *platform);
void ledger_clear(Ledger *ledger);

void ledger_add_activity(Ledger *ledger, int node, int core, Activity activity, uint64_t begin,
                         uint64_t end);
void ledger_add_off(Ledger *ledger, int node, uint64_t begin, uint64_t end);
