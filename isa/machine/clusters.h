// Clusters. Each takes an equal run of consecutive slots and has register files of its own, which
// are the only ones that its operations can name. A copy carries a value from one cluster to
// another, in a slot of either.
#pragma once

#include "isa/machine/machine.h"

C_LINKAGE_BEGIN

typedef uint32_t ClusterSet; // bit n stands for cluster n

// The files of cluster n follow those of cluster n - 1, in the same order. A file of cluster 0 is
// the *kind* of those like it.
enum { FILE_KINDS = FILE_VECTOR + 1 };

static inline bool machine_is_clustered(const Machine *machine)
{
    return machine->clusters > 1;
}

static inline int machine_cluster_width(const Machine *machine)
{
    return machine->slots / machine->clusters;
}

static inline int machine_cluster_of(const Machine *machine, int slot)
{
    return slot / machine_cluster_width(machine);
}

static inline ClusterSet cluster_bit(int cluster)
{
    return 1U << cluster;
}

static inline bool clusters_have(ClusterSet clusters, int cluster)
{
    return clusters >> cluster & 1;
}

// The set must not be empty.
static inline int clusters_first(ClusterSet clusters)
{
    return __builtin_ctz(clusters);
}

// NOLINTBEGIN(bugprone-macro-parentheses): `cluster` is a name to declare
#define FOR_EACH_CLUSTER(cluster, clusters)                                                        \
    for (int cluster = 0; (clusters) >> cluster; cluster++)                                        \
        if (clusters_have(clusters, cluster))
// NOLINTEND(bugprone-macro-parentheses)

static inline SlotSet machine_cluster_slots(const Machine *machine, ClusterSet clusters)
{
    const int width = machine_cluster_width(machine);
    SlotSet slots = 0;
    FOR_EACH_CLUSTER (cluster, clusters)
        slots |= ((1U << width) - 1) << cluster * width;
    return slots;
}

static inline int file_cluster(RegisterFile file)
{
    return (int)file / FILE_KINDS;
}

static inline RegisterFile file_kind(RegisterFile file)
{
    return (RegisterFile)((int)file % FILE_KINDS);
}

static inline RegisterFile file_in_cluster(RegisterFile file, int cluster)
{
    return (RegisterFile)(cluster * FILE_KINDS + (int)file_kind(file));
}

ClusterSet machine_clusters_with(const Machine *machine, Unit unit);

// Those that the compiler gives work to: every cluster with an ALU.
static inline ClusterSet machine_working_clusters(const Machine *machine)
{
    return machine_clusters_with(machine, UNIT_ALU);
}

// Whether registers of the file can be stored and loaded without leaving their cluster.
bool machine_can_spill(const Machine *machine, RegisterFile file);

// The sum over the clusters of a figure that is given for each file.
int machine_sum_of_kind(const Machine *machine, const int by_file[MAX_REGISTER_FILES],
                        RegisterFile kind);
// Leaves those sums in the places of cluster 0's files.
void machine_sum_kinds(const Machine *machine, int by_file[MAX_REGISTER_FILES]);

C_LINKAGE_END
