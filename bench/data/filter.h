// Conditions on the axes of rows, written "machine=vliw4,vliw4-simd, wg!=1".
#pragma once

#include "bench/data/results.h"

typedef struct Condition {
    char *column;
    Words values;
    bool negated;
} Condition;

typedef ARRAY(Condition) Filter;

// Adds the conditions of `text`, which may be NULL. Axes and values must occur in the results'
// runs; a set of benchmarks stands for its members.
bool filter_parse(const char *text, Location where, const Results *results, Filter *filter,
                  Error *error);

void filter_require(Filter *filter, const char *column, const char *value);
void filter_add(Filter *filter, const Condition *condition);
bool filter_mentions(const Filter *filter, const char *column);

// The rows that meet every condition, whether they have figures or not.
IntArray filter_rows(const Filter *filter, const Dataset *dataset);

// The same, but only those with figures.
IntArray filter_measured_rows(const Filter *filter, const Dataset *dataset);

// Such as "machine vliw4, 8 lanes, work-group size not 1". Free it with g_free.
char *filter_describe(const Filter *filter);

void filter_free(Filter *filter);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Filter, filter_free)
