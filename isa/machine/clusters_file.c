#include "isa/machine/clusters_file.h"

#include "isa/machine/clusters.h"

void clusters_provide_copies(UnitsReader *reader)
{
    Machine *machine = reader->machine;
    UnitTiming *copy = &machine->units[UNIT_COPY];
    if (!machine_is_clustered(machine)) {
        *copy = (UnitTiming){.latency = 1, .busy = 1};
        reader->section_given[UNIT_COPY] = (Location){0};
    } else if (!reader->slots_given[UNIT_COPY].file) {
        copy->slots = (1U << machine->slots) - 1;
    }
}

// Code that is not spread, such as that of -O0 and sequential assembly, runs in cluster 0 alone.
static bool check_unit(const UnitsReader *reader, Unit unit, Location clusters_given, Error *error)
{
    const Machine *machine = reader->machine;
    const ClusterSet clusters = machine_clusters_with(machine, unit);
    // A unit that comes from a base was right there, so the fault is with the line for the
    // clusters.
    const Location own = reader->slots_given[unit];
    const Location where =
        own.line && clusters_given.line && !g_str_equal(own.file, clusters_given.file)
            ? clusters_given
            : own;
    const int last = machine_cluster_width(machine) - 1;
    if (unit == UNIT_COPY)
        return __builtin_popcount(clusters) >= machine->clusters - 1 ||
               error_at(error, EXIT_BAD_INPUT, where,
                        "a copy takes a slot in one of its two clusters, so all clusters but one "
                        "need a slot of [copy]");
    if (unit == UNIT_BRANCH && clusters != cluster_bit(0))
        return error_at(error, EXIT_BAD_INPUT, where,
                        "[branch] must be in cluster 0 alone, whose slots are 0 to %d", last);
    return clusters == 0 || clusters_have(clusters, 0) ||
           error_at(error, EXIT_BAD_INPUT, where,
                    "cluster 0 needs every unit, but [%s] is in none of its slots, 0 to %d; give "
                    "it one of those, or a 'count' for its 'slots'",
                    machine->unit_names[unit], last);
}

bool clusters_check(const UnitsReader *reader, Location given, Error *error)
{
    const Machine *machine = reader->machine;
    if (machine->slots % machine->clusters != 0)
        return error_at(error, EXIT_BAD_INPUT, given,
                        "%d clusters cannot take equal shares of %d slot%s", machine->clusters,
                        machine->slots, machine->slots == 1 ? "" : "s");
    for (Unit unit = 0; machine_is_clustered(machine) && unit < machine_units_end(machine); unit++)
        if (!check_unit(reader, unit, given, error))
            return false;
    return true;
}
