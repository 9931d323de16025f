// A sweep as one HTML page that needs no other file: its views, and every run with its loops and
// explanation.
#pragma once

#include "bench/views/view.h"

bool report_write(const Results *results, const Views *views, const char *path, Error *error);
