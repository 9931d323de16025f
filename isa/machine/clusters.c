#include "isa/machine/clusters.h"

ClusterSet machine_clusters_with(const Machine *machine, Unit unit)
{
    ClusterSet clusters = 0;
    for (int slot = 0; slot < machine->slots; slot++)
        if (machine->units[unit].slots >> slot & 1)
            clusters |= cluster_bit(machine_cluster_of(machine, slot));
    return clusters;
}

bool machine_can_spill(const Machine *machine, RegisterFile file)
{
    return !machine_is_clustered(machine) ||
           clusters_have(machine_clusters_with(machine, UNIT_LOAD) &
                             machine_clusters_with(machine, UNIT_STORE),
                         file_cluster(file));
}

int machine_sum_of_kind(const Machine *machine, const int by_file[MAX_REGISTER_FILES],
                        RegisterFile kind)
{
    int sum = 0;
    for (int cluster = 0; cluster < machine->clusters; cluster++)
        sum += by_file[file_in_cluster(kind, cluster)];
    return sum;
}

void machine_sum_kinds(const Machine *machine, int by_file[MAX_REGISTER_FILES])
{
    by_file[FILE_SCALAR] = machine_sum_of_kind(machine, by_file, FILE_SCALAR);
    by_file[FILE_VECTOR] = machine_sum_of_kind(machine, by_file, FILE_VECTOR);
}
