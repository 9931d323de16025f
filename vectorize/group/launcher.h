// Builds a kernel's launcher: it reads the launch block, loops over the groups, and takes each
// group from region to region.
#pragma once

#include "vectorize/regions/regions.h"

void launcher_build(Compilation *compilation, const Regions *regions);
