// clLinkProgram's part: joining compiled programs, which are bitcode.
#pragma once

#include "support/error.h"

#include <glib.h>

// `inputs` holds at least one GBytes. Returns NULL on an error.
GBytes *link_bitcode(const GPtrArray *inputs, Error *error);
