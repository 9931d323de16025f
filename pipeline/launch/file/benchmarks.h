// The built-in benchmarks, which are launch files under share/slotwise/benchmarks.
#pragma once

#include "support/error.h"

// The path of the launch file that `name` stands for: a file of that name if there is one, and else
// a built-in benchmark. Free it with g_free; it is NULL on an error.
char *benchmark_find(const char *name, bool *is_built_in, Error *error);
