// What `clusters` asks of the units of a machine file.
#pragma once

#include "isa/machine/units_file.h"

// A machine with clusters copies in every slot unless [copy] says otherwise. One without has no
// copy unit, whatever [copy] says, so that one file can serve for any number of clusters.
void clusters_provide_copies(UnitsReader *reader);

// `given` is where `clusters` was set.
bool clusters_check(const UnitsReader *reader, Location given, Error *error);
