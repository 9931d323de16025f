// Choosing the slots of units that a machine file only counts, and of all units when a machine is
// made wider or narrower.
#pragma once

#include "isa/machine/machine.h"

typedef uint32_t UnitSet; // bit n stands for unit n

// Puts `count` of the unit into the slots that hold the fewest other units, evenly over the
// clusters.
void machine_place_unit(Machine *machine, Unit unit, int count);

// Places `units` anew in a machine whose slots or clusters have changed. Each count is scaled
// and rounded up, but there is one branch unit. Of two machines made so from one original, the
// wider can issue every word that the narrower can.
void machine_scale_units(Machine *machine, int old_slots, int old_clusters, UnitSet units);
