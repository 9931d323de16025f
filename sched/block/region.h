// A superblock as values and a dependence graph.
//
// A value is pinned to its register if it comes from outside the block or is live on some way out.
// The others take no part in anti-dependences, and get their registers once they are scheduled.
#pragma once

#include "sched/block/landing.h"
#include "sched/schedulers/list.h"

enum { NO_VALUE = -1, FROM_OUTSIDE = -1 };

typedef struct Use {
    int op;
    bool held; // not read by the op, but live in the code behind it
} Use;

typedef struct Value {
    int definer; // an op, or FROM_OUTSIDE
    int reg;
    bool pinned;
    bool live_at_end;
    ARRAY(Use) uses; // in the order of their ops
} Value;

// What the blocks around it ask for, as far as they are packed.
typedef struct Surroundings {
    Landing pending;
    const Landing *deadlines; // for every block; NULL if there are none
} Surroundings;

// Value n is register n on entry, and value REGISTER_COUNT + n the result of op n.
typedef struct Region {
    const Function *function;
    const Block *block;
    const Surroundings *surroundings;
    int value_count;
    Value *values;
    int (*operands)[MAX_SOURCES];
    Graph graph;
    int *release; // the first word for each op
    int *tail;    // the words from each op to the first one after the block
} Region;

Region region_create(const Function *function, const Block *block, const Surroundings *surroundings,
                     bool rename);
void region_free(Region *region);

// Keeps a list scheduler from needing more registers than there are, less `margin`. Free it with
// region_guard_free.
IssueGuard *region_guard_create(const Region *region, int margin);
void region_guard_free(IssueGuard *guard);

// Fills in a register for every value. False if they run out.
bool region_assign_registers(const Region *region, const Schedule *schedule, int *registers);
