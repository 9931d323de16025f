// The page itself: the runs' data, with the style and script that the build embeds from browser/.
#pragma once

#include "support/error.h"

#include <jansson.h>

// `runs` holds one of run_data's objects, or several to show side by side. "-" is standard output.
bool page_write(const json_t *runs, const char *path, Error *error);
