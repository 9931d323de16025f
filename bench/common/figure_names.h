// What is known of a figure from its name, which is its key in --stats and its column in
// results.csv. A figure inside an object has a dotted name, such as unit_ops.mul.
#pragma once

#include "bench/common/columns.h"
#include "bench/common/words.h"

// For a reader: "Cache misses in dram" for memories.dram.cache_misses. Free it with g_free.
char *figure_title(const char *name);

// Whether Slotwise has a title for it. Any other number in --stats is a figure too.
bool figure_is_known(const char *name);
Words figure_known_names(void);

// COLUMN_TEXT for a column of results.csv that is no figure.
ColumnType figure_type(const char *name);

bool figure_is_better_higher(const char *name);
