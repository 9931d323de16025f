// What an assignment asks of the slots and the registers, kept up to date as ops change cluster.
// It counts over a whole iteration or block, and so knows nothing of when ops issue.
#pragma once

#include "sched/assign/problem.h"

// Some slots, which the ops that can go nowhere else compete for.
typedef struct Resource {
    SlotSet slots;
    Unit unit; // a unit that is not pipelined, whose ops alone count; else UNIT_NONE
    int load;  // in words of one slot
} Resource;

typedef ARRAY(Resource) ResourceArray;

// The resources that may limit the problem, with no load.
ResourceArray resources_find(const AssignProblem *problem);
// What one op of the unit adds to the load, if it may issue in the clusters given.
int resource_share(const Resource *resource, const Machine *machine, Unit unit,
                   ClusterSet clusters);

typedef struct Tally {
    const AssignProblem *problem;
    int words; // the II or the length that is aimed at
    int *cluster;
    ResourceArray resources;
    SlotSet slots_of[1 << MAX_CLUSTERS]; // by set of clusters
    int (*readers)[MAX_CLUSTERS];        // by value
    double *registers;                   // by value, how many it takes on average
    double live[MAX_REGISTER_FILES];
    const double *delay_prices; // by read, if it has to wait for a copy; may be NULL
    double copy_price;
    double register_price;
    double prices; // of the copies and the delays
} Tally;

Tally tally_create(const AssignProblem *problem, const int *cluster, int words,
                   const double *delay_prices);
void tally_free(Tally *tally);

// The op is not repeatable, and is allowed there.
void tally_move(Tally *tally, int op, int cluster);

// In words: the prices, and what does not fit the slots and the registers.
double tally_cost(const Tally *tally);
