// The numbers of --stats that have no fixed column. They follow the fixed ones in results.csv, and
// which there are depends on the runs: memories.dram.cache_misses, operations.mul.
#pragma once

#include "bench/common/words.h"

#include <jansson.h>

enum { MAX_FURTHER_FIGURES = 900 };

// As NAME=VALUE, with spaces between. Free it with g_free.
char *further_figures_from_stats(const json_t *stats);

// Adds the names in such a text, which may be NULL, to a set that owns its keys.
void further_figures_gather(const char *figures, GHashTable *names);

// The columns for a set of names.
Words further_figures_columns(GHashTable *names);

// A run's cells in those columns, each followed by a comma.
void further_figures_append_cells(const char *figures, const Words *columns, GString *line);
