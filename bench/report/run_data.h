// The runs as JSON inside a script element, from which the page's script builds their table a
// hundred rows at a time.
#pragma once

#include "bench/data/results.h"

#include <stdio.h>

// `path` is the report's own, from which it links to the runs' pages.
void run_data_write(const Results *results, const char *path, FILE *page);
