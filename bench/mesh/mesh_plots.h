// Pictures of one run on a manycore, from the file that --stats wrote: a timeline of each node, and
// a heat map of the mesh.
#pragma once

#include "bench/render/chart.h"

// Writes PREFIXtimeline and PREFIXmesh, each as a script, its data and an image.
bool mesh_plots_write(const char *stats_path, const char *folder, const char *prefix,
                      ImageFormat format, Error *error);
