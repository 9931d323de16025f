// The options of clBuildProgram, clCompileProgram and clLinkProgram.
#pragma once

#include "support/error.h"

// Splits them into words for the front end. Free the result with g_strfreev; it is NULL if one is
// not an OpenCL option.
char **build_options_split(const char *options, bool has_source, Error *error);
