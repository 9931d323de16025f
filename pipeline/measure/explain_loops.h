// What the scheduler made of a program's loops, as text and as graph files.
#pragma once

#include "pipeline/measure/figures_json.h"

// Adds each loop's bounds, limit and words to `text`. `figures` is the program's loops with their
// accounts, from a run that took `total_cycles`: then the busiest come first, and those that never
// ran are only counted. It may be NULL.
void explain_loops(const Core *core, const json_t *figures, uint64_t total_cycles, GString *text);

typedef enum GraphFormat { GRAPH_JSON, GRAPH_DOT } GraphFormat;

// Writes each loop's dependence graph to FOLDER/ID.json or .dot. The ids are those of `figures`, if
// it is not NULL.
bool export_loop_graphs(const Core *core, const json_t *figures, GraphFormat format,
                        const char *folder, Error *error);
