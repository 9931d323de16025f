// The machines that a search chooses among: some bases, values for any keys, and operations of
// one's own that each may have or lack.
#pragma once

#include "bench/experiment/experiment.h"
#include "bench/explore/design_pool.h"
#include "isa/area/area.h"

typedef enum DimensionKind { DIMENSION_BASE, DIMENSION_KEY, DIMENSION_OPERATION } DimensionKind;

typedef struct Dimension {
    DimensionKind kind;
    char *name; // of its column
    Words values;
    Words labels;  // one for each value
    char *section; // an operation's, as text
} Dimension;

typedef struct MachineSpace {
    DesignSpace space;
    ARRAY(Dimension) dimensions; // the first is the base
    char *unit_sections;         // those that the operations need
    Technology technology;
} MachineSpace;

// Takes the machines and the keys out of the experiment, and finishes what is left of it.
// `operations` is a machine file, or NULL. Free the space also on failure.
bool machine_space_make(Experiment *experiment, const char *operations, MachineSpace *space,
                        Error *error);
void machine_space_free(MachineSpace *space);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MachineSpace, machine_space_free)

bool machine_space_build(const MachineSpace *space, const Choice *choice, Machine *machine,
                         Error *error);
